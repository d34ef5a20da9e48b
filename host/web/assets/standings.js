// The first page: the tables, the tests that are running, and the games in progress.

import { Board } from "./board.js";
import { interval, signed, span } from "./charts.js";
import { load } from "./data.js";
import { fill, h } from "./dom.js";
import { badge, card, name, player, rating, table, testProgress } from "./parts.js";

/** @param {Visit} visit */
export async function standingsPage(visit) {
  const [count, tables, gallery] = [h("small"), h("div", { class: "stack" }), h("div", { class: "gallery" })];
  visit.root.append(h("h1", {}, "Standings", " ", count), h("div", { class: "front" }, gallery, tables));
  visit.boards = showBoards(gallery);
  visit.refresh = async () => {
    const overview = /** @type {Overview} */ (await load("overview"));
    const playing = overview.agents.filter((agent) => agent.playing).length;
    count.textContent = `${playing} agents, ${overview.games.toLocaleString()} games`;
    const tests = overview.tests.map((test) => testProgress(test, name(test.agent)));
    fill(
      tables,
      overview.agents.every((agent) => agent.house) && h("p", { class: "card" }, "Drop a build in watch/, and it plays here."),
      overview.tables.map((one) => league(one, overview)),
      tests.length > 0 && card("Tests", "each new build against the one before", tests),
      overview.workers.length > 0 && workers(overview.workers),
      others(overview),
    );
  };
  await visit.refresh();
}

/** @param {Table} standings @param {Overview} overview */
function league({ game, limit, anchor, rows, crosstable }, overview) {
  const [range, agents] = [span(rows), new Map(overview.agents.map((agent) => [agent.name, agent]))];
  const flags = (/** @type {Row} */ { agent }) => [
    agents.get(agent)?.regression && badge("regression", "bad"),
    agents.get(agent)?.rejected && badge("rejected", "bad"),
  ];
  const forfeits = (/** @type {Row} */ row) => Object.values(row.forfeits).reduce((sum, count) => sum + count, 0);
  if (rows.some((row) => row.mean_score !== undefined)) {
    const scores = table(rows, [
      ["#", "number faint", (_, rank) => rank + 1],
      ["Agent", "", (row) => [name(row.agent), flags(row)]],
      ["Mean score", "number", (row) => row.mean_score?.toFixed(2) ?? "–"],
      ["Games", "number", (row) => row.games.toLocaleString()],
      ["Forfeits", "number wide bad", (row) => forfeits(row) || ""],
    ]);
    return card(game, limit, scores);
  }
  return card(
    game,
    `${limit}${anchor ? `; ${anchor} is rated 0` : ""}`,
    table(rows, [
      ["#", "number faint", (_, rank) => rank + 1],
      ["Agent", "", (row) => [name(row.agent), flags(row)]],
      ["Elo", "number", (row) => (row.games ? rating(row) : "–")],
      ["95% interval", "spread wide", (row) => row.games > 0 && interval(row, range)],
      ["Games", "number wide", (row) => [row.games.toLocaleString(), row.repeats > 0 && h("small", {}, ` (${row.repeats.toLocaleString()} repeats)`)]],
      ["Won", "number", (row) => row.wins.toLocaleString()],
      ["Drawn", "number wide", (row) => row.draws.toLocaleString()],
      ["Lost", "number", (row) => row.losses.toLocaleString()],
      ["Goals", "number wide", (row) => signed(row.goal_average)],
      ["Forfeits", "number wide bad", (row) => forfeits(row) || ""],
    ]),
    rows.some((row) => row.repeats > 0) && h("p", { class: "faint" }, "A repeat is an earlier game again, move for move. No rating counts it."),
    rows.length > 1 && cross(rows, crosstable),
  );
}

/** @param {Row[]} rows @param {Point[][]} crosstable */
function cross(rows, crosstable) {
  const cell = (/** @type {Point} */ [points, games]) => {
    if (!games) return h("td", { class: "faint" }, "·");
    const [share, element] = [points / games, h("td", { title: `${points} of ${games}` })];
    element.append(`${Math.round(100 * share)}%`);
    element.style.background = `rgb(${share > 0.5 ? "0 114 178" : "230 159 0"} / ${Math.abs(share - 0.5)})`;
    return element;
  };
  const head = h("tr", {}, h("th"), crosstable.map((_, rank) => h("th", { scope: "col", title: rows[rank].agent }, rank + 1)));
  const lines = crosstable.map((line, rank) =>
    h("tr", {}, h("th", { scope: "row" }, h("small", {}, `${rank + 1} `), name(rows[rank].agent)), line.map(cell)),
  );
  const grid = h("table", { class: "cross" }, h("thead", {}, head), h("tbody", {}, lines));
  const title = crosstable.length < rows.length ? `Crosstable of the best ${crosstable.length}` : "Crosstable";
  return h("details", {}, h("summary", {}, title), h("div", { class: "scroll" }, grid));
}

/** @param {Machine[]} machines */
function workers(machines) {
  const list = table(machines, [
    ["Worker", "", (machine) => h("bdi", {}, machine.name)],
    ["Busy", "number", ({ busy, jobs }) => `${busy} of ${jobs}`],
    ["Games", "number", ({ games }) => games.toLocaleString()],
    ["A minute", "number", (machine) => machine.games_per_minute.toFixed(1)],
  ]);
  const troubles = machines.map(({ name: worker, trouble }) => trouble && h("p", { class: "bad" }, `${worker} ${trouble}`));
  return card("Workers", "the other machines that play", list, troubles);
}

/** The agents that are in no table. @param {Overview} overview */
function others({ agents, tables, heuristics }) {
  const listed = new Set([...tables.flatMap(({ rows }) => rows), ...heuristics].map((row) => row.agent));
  const rest = agents.filter((agent) => !listed.has(agent.name) && (agent.playing || agent.rejected));
  const entries = rest.map((agent) => [name(agent.name), agent.rejected && badge("rejected", "bad")]);
  return rest.length > 0 && card("Not in the league", "", h("div", { class: "row" }, entries));
}

/** @param {HTMLElement} gallery @returns {(games: LiveGame[]) => void} */
function showBoards(gallery) {
  /** @type {{ board: Board, caption: HTMLElement, plies: number }[]} */
  const screens = [];
  return (games) => {
    screens.splice(games.length).forEach(() => gallery.lastChild?.remove());
    games.forEach(({ game, seats, plies, mover, drawing }, at) => {
      if (!screens[at]) {
        screens[at] = { board: new Board(), caption: h("div"), plies: 0 };
        gallery.append(h("section", { class: "card", "aria-label": "A game in progress" }, screens[at].board.element, screens[at].caption));
      }
      const [{ board, caption }, steps] = [screens[at], plies - screens[at].plies];
      screens[at].plies = plies;
      board.show(drawing, seats.map(({ agent }) => agent), steps > 0 && steps < 4 ? 250 : 0);
      const players = seats.map(({ agent, earlier }, seat) =>
        player(seat, seat === mover, name(agent), earlier && h("small", {}, "earlier build")),
      );
      fill(caption, players, h("small", {}, `${game}, move ${plies}`));
    });
  };
}
