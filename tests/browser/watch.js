import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { counted, hotbout, press, site, withPage } from "./chromium.js";

const HOSTILE = `<img src=x onerror=alert(1)>"'&#?%`;
const skin = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" onload="alert(2)"><script>alert(3)</script><rect width="9" height="9" fill="${colour}"/></svg>`;

await withPage(async (page) => {
  const row = (agent) => page.locator(".front .card > .scroll tbody tr", { hasText: agent });
  await page.goto(site);
  await row("random").waitFor();
  await page.evaluate(() => (window.neverReloaded = true));

  copyFileSync("slow.so", "watch/alice.so");
  await page.locator(".gallery .card", { hasText: "alice" }).locator(".piece").first().waitFor();
  await row("alice").locator("td:nth-child(5)", { hasText: /^4$/ }).waitFor();
  await page.getByText("Crosstable").click();
  await page.locator(".cross td", { hasText: "%" }).first().waitFor();

  writeFileSync("watch/alice.svg", skin("red"));
  const first = await row("alice").locator("img").getAttribute("src");
  writeFileSync("watch/alice.svg", skin("blue"));
  await row("alice").locator(`img:not([src="${first}"])`).waitFor();

  copyFileSync("faulty.so", `watch/${HOSTILE}.so`);
  await row(HOSTILE).getByRole("link").click();
  await page.getByText("index out of bounds").first().waitFor();
  assert.equal(await page.locator("h1 bdi").textContent(), HOSTILE);
  await page.locator(".card", { hasText: "Faults" }).getByRole("link").first().click();
  await page.getByText(`${HOSTILE} forfeits`).waitFor();
  await counted(page, "img[src=x]", 0);

  await page.getByRole("link", { name: "Upload" }).click();
  await page.getByLabel("Token").fill(hotbout("token", "alice"));
  await page.keyboard.press("Enter");
  await page.getByLabel("A build").setInputFiles("loud.so");
  await press(page, "Upload");
  await page.getByText("loud.so has arrived").waitFor();
  await page.getByRole("link", { name: "alice" }).click();
  await page.locator(".gauge").waitFor();
  await counted(page, ".history circle", 2);
  await page.getByLabel("Ending").selectOption("Forfeits");
  await page.getByText("No games.").waitFor();
  assert.ok(await page.evaluate(() => window.neverReloaded));

  writeFileSync("course.toml", 'game = "tictactoe"\nopponents = ["random"]\nteacher = ""\nqualification_games = 2\nleague_games = 2\n');
  await page.goto(`${site}#/course`);
  hotbout("course", "run");
  await page.locator(".card", { hasText: "Qualification" }).getByText(HOSTILE).waitFor();

  const games = hotbout("--json", "games").split("\n").map(JSON.parse);
  const loud = games.find(({ purpose, logs }) => purpose === "league" && logs.join().includes("aloud"));
  await page.goto(`${site}#/game/${loud.id}?ply=${loud.moves.length}`);
  await page.getByText("thinking aloud").waitFor();
  const mark = "XO"[loud.seats.findIndex(({ agent }) => agent === "alice")];
  await counted(page, ".piece image", (await page.locator(".position").textContent()).split(mark).length - 1);
});
