import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { counted, hotbout, press, site, withPage } from "./chromium.js";

const games = hotbout("--json", "games").split("\n").map(JSON.parse);
const oneOfEach = [...new Map(games.map((game) => [game.game, game])).values()];
assert.ok(oneOfEach.length >= 6);

await withPage(async (page) => {
  const at = (ply) => page.locator(".ply", { hasText: `Move ${ply} of` }).waitFor();
  const walk = async ({ id, moves }) => {
    await page.getByRole("heading", { name: `Game ${id} ` }).waitFor();
    const first = await page.locator(".board").innerHTML();
    await page.keyboard.press("End");
    await at(moves.length);
    assert.notEqual(await page.locator(".board").innerHTML(), first);
    await page.keyboard.press("ArrowLeft");
    const wanted = JSON.parse(hotbout("--json", "replay", `${id}`, "--ply", `${moves.length - 1}`)).position;
    assert.equal(await page.locator(".position").textContent(), wanted);
  };
  const solve = async () => {
    await page.getByRole("link", { name: "Rush Hour" }).click();
    await page.getByRole("link", { name: "ada" }).click();
    await page.getByRole("heading", { name: "ada" }).waitFor();
    await press(page, "Step forward");
    await at(1);
    assert.ok((await page.locator(".board polygon").count()) > 1);
  };

  for (const game of oneOfEach) {
    await page.goto(`${site}#/game/${game.id}`);
    await walk(game);
    await page.waitForURL(`${site}#/game/${game.id}?ply=${game.moves.length - 1}`);
  }
  const short = oneOfEach.find(({ game }) => game === "tictactoe");
  await page.goto(`${site}#/game/${short.id}?ply=1`);
  await at(1);
  await counted(page, ".piece", short.start.replaceAll("_", "").length + 1);
  await page.getByLabel("Speed").selectOption("16");
  await press(page, "Run");
  await at(short.moves.length);
  await solve();

  hotbout("export", "site", "--games", `${games.length}`);
  await page.goto(`${pathToFileURL("site/index.html")}`);
  await page.getByRole("link", { name: "greedy" }).first().click();
  await page.getByLabel("Game", { exact: true }).selectOption("tictactoe");
  await page.getByRole("link", { name: `#${short.id}`, exact: true }).click();
  await walk(short);
  await solve();

  const hostile = "</script><script>alert(1)</script><!--";
  writeFileSync("typed.txt", `game: tictactoe\nplayer: ${hostile}\nmoves: 4 0 8\n`);
  hotbout("replay", "typed.txt", "--html", "one.html");
  await page.goto(`${pathToFileURL("one.html")}`);
  await press(page, "Last position");
  await counted(page, ".piece", 3);
  assert.equal(await page.locator(".player bdi").first().textContent(), hostile);

  await page.goto(`${site}#/log`);
  await page.getByLabel("A game log").setInputFiles("typed.txt");
  await press(page, "Last position");
  await counted(page, ".piece", 3);
});
