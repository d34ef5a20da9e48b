// Stored games, filtered and paged.

import { archive, load, loadGames } from "./data.js";
import { fill, h } from "./dom.js";
import { alarm, badge, card, gameLink, moment, name, select, table } from "./parts.js";

const PAGE = 20;

/** @param {Visit} visit */
export async function gamesPage(visit) {
  const { tables, agents } = /** @type {Overview} */ (await load("overview"));
  const list = await gameList(visit.query, tables.map(({ game }) => game), agents.map((agent) => agent.name));
  const opener = !archive && h("a", { class: "button", href: "#/log" }, "Open a log");
  fill(visit.root, h("div", { class: "row ends" }, h("h1", {}, "Games"), opener), list.element);
  visit.refresh = list.refresh;
}

/** @param {Game[]} games */
function rows(games) {
  const seats = (/** @type {Game} */ game) =>
    game.seats.map(({ agent }, seat) => {
      const score = h(game.places[seat] === 0 ? "b" : "small", {}, game.scores[seat]);
      const fault = game.forfeits.find((forfeit) => forfeit.seat === seat);
      return h("span", {}, name(agent), " ", score, fault && badge(fault.kind, "bad"));
    });
  return table(games, [
    ["Replay", "", ({ id }) => gameLink(id)],
    ["Game", "", ({ game }) => game],
    ["Players and scores", "", (game) => h("div", { class: "row" }, seats(game))],
    ["Moves", "number wide", ({ moves }) => moves.length],
    ["Ending", "wide", ({ ending }) => ending],
    ["For", "wide faint", ({ purpose }) => purpose.split(":")[0]],
    ["Finished", "wide faint", (game) => moment(game.finished_ms)],
  ]);
}

/**
 * @param {URLSearchParams} filter
 * @param {string[]} games The kinds to choose from.
 * @param {string[]} [agents] The agents to choose from, if the reader may.
 */
export async function gameList(filter, games, agents) {
  // `pages` has where each page up to the present one starts.
  let [pages, next, asked] = [/** @type {number[]} */ ([]), /** @type {number | null} */ (null), 0];
  const [body, { element: trouble, attempt }] = [h("div"), alarm()];
  const turn = (/** @type {number[]} */ to) => attempt(() => show(to));
  const newer = h("button", { click: () => turn(pages.slice(0, -1)) }, "Newer");
  const older = h("button", { click: () => next !== null && turn([...pages, next]) }, "Older");
  const show = async (to = pages) => {
    const [query, ticket] = [new URLSearchParams(filter), ++asked];
    pages = to;
    if (to.length) query.set("after", `${to.at(-1)}`);
    const page = await loadGames(query, PAGE);
    if (ticket !== asked) return;
    next = page.next;
    [newer.disabled, older.disabled] = [!to.length, next === null];
    fill(body, page.games.length ? rows(page.games) : h("p", { class: "faint" }, "No games."));
  };
  const choice = (/** @type {string} */ key, /** @type {string} */ label, /** @type {[string, string][]} */ options) => {
    const control = select(label, options, filter.get(key));
    control.addEventListener("change", () => {
      if (control.value) filter.set(key, control.value);
      else filter.delete(key);
      if (agents) history.replaceState(null, "", `#/games?${filter}`);
      turn([]);
    });
    return control;
  };
  const named = (/** @type {string[]} */ names) => names.map((it) => /** @type {[string, string]} */ ([it, it]));
  const filters = [
    agents && choice("agent", "Agent", [["", "Every agent"], ...named(agents)]),
    choice("game", "Game", [["", "Every game"], ...named(games)]),
    choice("forfeits", "Ending", [["", "Any ending"], ["true", "Forfeits"]]),
  ];
  await show();
  const controls = h("div", { class: "row ends" }, h("div", { class: "row" }, filters), h("div", { class: "row" }, newer, older));
  // The list holds still under a pointer or the focus, so that a link stays where it was seen.
  const refresh = async () => pages.length || body.matches(":hover, :focus-within") || show();
  return { element: card(agents ? "Stored games" : "Games", "newest first", controls, trouble, body), refresh };
}
