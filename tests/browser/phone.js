import assert from "node:assert/strict";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { counted, hotbout, press, site, withPage } from "./chromium.js";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** Checks that the page fits the screen, and that a finger can press whatever is off the board. */
async function checkFit(page) {
  const small = await page.locator("a[href], button, select, input, textarea, summary").evaluateAll((controls) => {
    const side = (control) => Math.min(control.offsetWidth, control.offsetHeight);
    return controls.filter((control) => control.checkVisibility() && side(control) < 44).map((control) => control.outerHTML);
  });
  assert.deepEqual(small, []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
}

/** An agent's page and the Games page are opened before the agent's first drop. */
async function followDrops(page) {
  const games = await page.context().newPage();
  await games.goto(`${site}#/games`);
  await games.getByLabel("Ending").selectOption("Forfeits");
  await page.goto(`${site}#/agent/ana`);
  await page.getByRole("alert").getByText("no agent").waitFor();
  writeFileSync("watch/ana.txt", "");
  await page.getByRole("alert").getByText("ana.txt").waitFor();
  rmSync("watch/ana.txt");
  copyFileSync("sound.so", "watch/ana.so");
  await page.getByRole("link", { name: "Play against it" }).waitFor();
  await counted(page, "[role=alert]:not(:empty)", 0);
  await page.getByLabel("Game", { exact: true }).selectOption("tictactoe");
  await games.getByRole("option", { name: "ana" }).waitFor({ state: "attached" });
  assert.deepEqual(await games.locator("option:checked").allTextContents(), ["Every agent", "Every game", "Forfeits"]);
  await checkFit(games);
  await games.close();
}

/** A second build crashes in its test against the first. */
async function followRegression(page) {
  copyFileSync("faulty.so", "watch/ana.so");
  await page.locator(".card", { hasText: "Builds" }).getByText("regression").waitFor();
  assert.doesNotMatch(await page.locator("main").textContent(), /pass|fail/);
  await page.locator("td .name code").first().waitFor();
  await checkFit(page);

  const games = hotbout("--json", "games").split("\n").map(JSON.parse);
  const { id, seats, forfeits } = games.find((game) => game.purpose.startsWith("test") && game.forfeits[0]?.ply > 0);
  const [{ seat, ply }] = forfeits;
  const names = seats.map(({ build }) => `ana@${build.slice(0, 8)}`);
  assert.ok(hotbout("replay", `${id}`).startsWith(`Game ${id}: ${names.join(" against ")}`));
  await page.goto(`${site}#/game/${id}`);
  await page.getByText(`Move ${ply} of`).waitFor();
  await page.getByText(`${names[seat]} forfeits`).waitFor();
  assert.deepEqual(await page.locator(".player .name").allTextContents(), names);
  await checkFit(page);
  await page.goto(`${site}#/game/${id}?ply=0`);
  await page.getByText("Move 0 of").waitFor();
}

async function playTsuro(page) {
  await page.goto(`${site}#/play`);
  await page.getByLabel("Game", { exact: true }).selectOption("tsuro");
  await page.getByLabel("Seat 1").selectOption("random");
  await checkFit(page);
  await press(page, "Start");
  // The finger lands outside the board, beside the mark.
  const mark = await page.getByRole("button", { name: /^Play m4:/ }).boundingBox();
  await page.touchscreen.tap(mark.x + mark.width / 2, mark.y + mark.height / 2 - 14);
  await counted(page, ".moves > *", 8);
  const told = await page.locator(".moves > *").allTextContents();
  assert.equal(told[0], "Seat 0 starts at mark 4 on the top edge");
  assert.match(told[2], /^Seat 0 draws tile \d+$/);
  assert.equal(told[3], "random draws a tile");
  assert.equal(await page.getByLabel("Choose a move").inputValue(), "");
  await page.getByLabel("Choose a move").selectOption({ index: 1 });
  await press(page, "Move");
  await page.locator(".moves").getByText(/^Seat 0 lays tile \d+ at row 1, column 3$/).waitFor();
  await checkFit(page);
}

async function replaySettlers(page) {
  hotbout("play", "random", "greedy", "--game", "settlers:goal=3", "--seed", "1", "--log", "settlers.txt");
  await page.goto(`${site}#/log`);
  await page.getByLabel("A game log").setInputFiles("settlers.txt");
  await page.locator(".moves").getByText(/^greedy rolls \d+$/).first().click();
  await page.getByText("Move 6 of").waitFor();
  await checkFit(page);
}

await withPage(async (page) => {
  await followDrops(page);
  await followRegression(page);
  await playTsuro(page);
  await replaySettlers(page);
  for (const [path, heading] of [["", "Standings"], ["upload", "Upload"]]) {
    await page.goto(`${site}#/${path}`);
    await page.getByRole("heading", { name: heading }).waitFor();
    await checkFit(page);
  }
}, PHONE);
