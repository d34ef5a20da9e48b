import assert from "node:assert/strict";
import { counted, hotbout, press, site, withPage } from "./chromium.js";

await withPage(async (page) => {
  const start = async (game) => {
    await page.goto(`${site}#/play`);
    await page.getByLabel("Game", { exact: true }).selectOption(game);
    await page.getByLabel("Seat 1").selectOption("random");
    await press(page, "Start");
    await page.getByText("Your move").waitFor();
  };

  await start("four");
  await counted(page, ".target", 7);
  const box = await page.locator(".cell").nth(38).boundingBox();
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await page.locator(".position", { hasText: /moves 4 \d/ }).waitFor();
  await counted(page, ".piece.seat-0", 1);
  await counted(page, ".piece.seat-1", 1);

  await start("kuhn");
  assert.match(await page.locator(".board .typed").textContent(), /^\{"bets":\[\],"card":"[JQK]"\}$/);
  await press(page, "Play bet");
  await page.getByText(/ wins /).first().waitFor();

  const [first] = hotbout("--json", "games", "--game", "four").split("\n");
  const { id, moves } = JSON.parse(first);
  hotbout("replay", `${id}`, "--html", "one.html");
  await page.goto(`file://${process.cwd()}/one.html`);
  await page.getByText(`of ${moves.length}`).waitFor();
  await counted(page, ".cell", 42);
});
