import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { counted, hotbout, site, withPage } from "./chromium.js";

const games = hotbout("--json", "games").split("\n").map(JSON.parse);
const game = games.find(({ turned_at }) => turned_at);
const tuned = JSON.parse(hotbout("--json", "tune", "harkonnen", "--only", "edge,shelter", "--games", "8", "--html", "plots.html"));

await withPage(async (page) => {
  await page.goto(`${site}#/game/${game.id}`);
  await page.getByRole("button", { name: `The scores turn at move ${game.turned_at}:` }).click();
  await page.locator(".ply", { hasText: `Move ${game.turned_at} of` }).waitFor();
  assert.equal(await page.getByLabel("Each seat's score").locator("polyline").count(), 2);
  await page.locator(".said").getByText(game.reports[game.turned_at - 1].pv.join(" ")).first().waitFor();

  for (const address of [`${site}#/tuning`, `${pathToFileURL("plots.html")}`]) {
    await page.goto(address);
    await page.getByLabel(`edge has gone from 0 to ${tuned.params.edge}`).waitFor();
    await counted(page, ".plots figure", 2);
  }
});
