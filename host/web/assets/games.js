// Stored games, filtered and paged.

import { archive, load, loadGames } from "./data.js";
import { fill, h } from "./dom.js";
import { alarm, badge, card, gameLink, moment, seatName, select, setOptions, table } from "./parts.js";

/** What a list can be filtered by. One with no `agents` keeps to one agent. @typedef {{ games: string[], agents?: string[] }} Choices */

const PAGE = 20;

/** @param {Visit} visit */
export async function gamesPage(visit) {
  const list = await gameList(visit.query, await loadChoices());
  const opener = !archive && h("a", { class: "button", href: "#/log" }, "Open a log");
  fill(visit.root, h("div", { class: "row ends" }, h("h1", {}, "Games"), opener), list.element);
  visit.refresh = async () => list.refresh(await loadChoices());
}

/** @returns {Promise<Choices>} */
async function loadChoices() {
  const { tables, agents } = /** @type {Overview} */ (await load("overview"));
  return { games: tables.map(({ game }) => game), agents: agents.map((agent) => agent.name) };
}

/** @param {Game[]} games */
function rows(games) {
  const seats = (/** @type {Game} */ game) =>
    game.seats.map((_, seat) => {
      const score = h(game.places[seat] === 0 ? "b" : "small", {}, game.scores[seat]);
      const fault = game.forfeits.find((forfeit) => forfeit.seat === seat);
      return h("span", {}, seatName(game, seat), " ", score, fault && badge(fault.kind, "bad"));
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
 * A menu lists the filter that is in force, even if the arena no longer does.
 * @param {string} all @param {string[]} names @param {string | null} chosen @returns {[string, string][]}
 */
function menuOptions(all, names, chosen) {
  const listed = chosen && !names.includes(chosen) ? [...names, chosen] : names;
  return [["", all], ...listed.map((it) => /** @type {[string, string]} */ ([it, it]))];
}

/**
 * @param {URLSearchParams} filter
 * @param {Choices} choices
 */
export async function gameList(filter, { games, agents }) {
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
  const agentMenu = agents && choice("agent", "Agent", menuOptions("Every agent", agents, filter.get("agent")));
  const gameMenu = choice("game", "Game", menuOptions("Every game", games, filter.get("game")));
  const filters = [agentMenu, gameMenu, choice("forfeits", "Ending", [["", "Any ending"], ["true", "Forfeits"]])];
  await show();
  const controls = h("div", { class: "row ends" }, h("div", { class: "row" }, filters), h("div", { class: "row" }, newer, older));
  const refresh = async (/** @type {Choices} */ choices) => {
    setOptions(gameMenu, menuOptions("Every game", choices.games, filter.get("game")));
    if (agentMenu) setOptions(agentMenu, menuOptions("Every agent", choices.agents ?? [], filter.get("agent")));
    // The list holds still under a mouse or the focus, so that a link stays where it was seen.
    const isPointedAt = body.matches(":hover") && matchMedia("(hover: hover)").matches;
    if (!pages.length && !isPointedAt && !body.matches(":focus-within")) await show();
  };
  return { element: card(agents ? "Stored games" : "Games", "newest first", controls, trouble, body), refresh };
}
