import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { counted, hotbout, press, site, withPage } from "./chromium.js";

await withPage(async (page) => {
  const position = (text) => page.locator(".position", { hasText: text }).waitFor();
  const moves = (count) => counted(page, ".moves > *", count);
  const setUp = async (rival) => {
    await page.goto(`${site}#/play`);
    await page.getByLabel("Seat 1").selectOption(rival);
  };
  /** Clicks the board where a square is, whatever is drawn there. */
  const square = async ([file, rank]) => {
    const box = await page.locator(".cell").nth((rank - 1) * 7 + "abcdefg".indexOf(file)).boundingBox();
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  };

  await setUp("A person");
  await press(page, "Start");
  await position("x5o/7/7/7/7/7/o5x x");
  await square("a7");
  await counted(page, ".target.final", 8);
  await square("c5");
  await position("6o/7/2x4/7/7/7/o5x o");
  await square("b2");
  await position("6o/7/2x4/7/7/1o5/o5x x");
  await press(page, "Undo");
  await moves(1);
  await press(page, "Redo");
  await moves(2);

  const [saving] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  await saving.saveAs("saved.txt");
  assert.deepEqual(JSON.parse(hotbout("--json", "replay", "saved.txt")).moves, ["a7c5", "b2"]);
  writeFileSync("wrong.txt", readFileSync("saved.txt", "utf8").replace("b2", "\n  d4"));
  await setUp("random");
  await page.getByLabel("Or load a log").setInputFiles("wrong.txt");
  await page.getByRole("alert").getByText(/wrong.txt:10: move 2/).waitFor();
  await page.getByLabel("Or load a log").setInputFiles("saved.txt");
  await page.getByText("Going on from the log").waitFor();
  await press(page, "Start");
  await position("6o/7/2x4/7/7/1o5/o5x x");

  await page.getByRole("link", { name: "Upload" }).focus();
  for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await moves(4);
  await page.keyboard.press("u");
  await moves(2);

  await setUp("greedy");
  await page.getByLabel("Position").fill("7/7/7/3o3/7/3x3/7 x 0 1");
  await press(page, "Start");
  await position("7/7/7/3o3");
  await square("d3");
  await page.getByText(/Seat 0 wins/).waitFor();

  await page.goto(`${site}#/game/1?ply=5`);
  await page.getByText("Move 5 of").waitFor();
  const fifth = await page.locator(".position").textContent();
  await page.getByRole("link", { name: "Play from here" }).click();
  await page.getByLabel("Seat 0").selectOption("random");
  await page.getByLabel("Seat 1").selectOption("A person");
  await press(page, "Start");
  await position(fifth);

  for (const game of ["tictactoe", "nim", "hoppers", "tsuro", "settlers", "connect4", "othello", "hex", "kalah"]) {
    await setUp("A person");
    await page.getByLabel("Game", { exact: true }).selectOption(game);
    await press(page, "Start");
    await page.getByRole("heading", { name: game }).waitFor();
    const before = await page.locator(".position").textContent();
    await page.getByRole("button", { name: /^Play / }).first().click();
    await page.waitForFunction((text) => document.querySelector(".position").textContent !== text, before);
  }

  await setUp("A person");
  await page.getByLabel("Game", { exact: true }).selectOption("chess");
  await page.getByLabel("Position").fill("7k/P7/7p/8/8/8/8/K7 w");
  await press(page, "Start");
  await page.getByRole("button", { name: /^Piece for a7a8/ }).click();
  await page.locator(".target:not(.chosen)[aria-label^='Piece for a7a8']").click();
  await page.getByRole("button", { name: /^Play a7a8n/ }).click();
  await position("N6k/8/7p");

  await setUp("A person");
  await page.getByLabel("Game", { exact: true }).selectOption("checkers");
  await page.getByLabel("Position").fill("B:W18,32:B14,1");
  await press(page, "Start");
  await page.getByRole("button", { name: /^Piece for 14x23/ }).click();
  await page.getByRole("button", { name: /^Play 14x23/ }).click();
  await position("W:W32:B1,23");

  await setUp("random");
  await page.getByLabel("Game", { exact: true }).selectOption("nim");
  await page.getByLabel("Position").fill("5");
  await page.getByLabel("Seat 0").selectOption("greedy");
  await press(page, "Start");
  await page.getByText(/ wins /).first().waitFor();
});
