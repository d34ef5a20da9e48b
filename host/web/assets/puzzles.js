// The Rush Hour heuristics, ranked, with the solutions that each has found.

import { load, loadSolutions } from "./data.js";
import { fill, h } from "./dom.js";
import { badge, card, field, select, table } from "./parts.js";
import { Projector } from "./projector.js";

/** @param {Visit} visit */
export async function puzzlesPage(visit) {
  const [ranking, screen] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  visit.refresh = async () => {
    const { heuristics } = /** @type {Overview} */ (await load("overview"));
    fill(ranking, card("Heuristics", "by the nodes that A* expands", heuristics.length ? rows(heuristics) : h("p", {}, "None has been dropped.")));
    if (!heuristics.length || screen.hasChildNodes()) return;
    const row = Math.max(0, heuristics.findIndex((heuristic) => key(heuristic) === visit.subject));
    play(screen, heuristics[row].agent, await loadSolutions(row), visit.signal);
  };
  await visit.refresh();
  fill(visit.root, h("h1", {}, "Rush Hour"), h("div", { class: "pair" }, ranking, screen));
}

/** A dropped heuristic may have a bundled one's name. @param {Heuristic} heuristic */
function key({ agent, build }) {
  return build ? agent : `bundled:${agent}`;
}

/** @param {Heuristic[]} heuristics */
function rows(heuristics) {
  const link = (/** @type {Heuristic} */ it) => h("a", { class: "name", href: `#/puzzles/${encodeURIComponent(key(it))}` }, h("bdi", {}, it.agent));
  const flaw = (/** @type {Heuristic} */ it) => (it.admissible ? !it.consistent && badge("inconsistent") : badge("inadmissible", "bad"));
  return table(heuristics, [
    ["#", "number faint", ({ rank }) => rank ?? "–"],
    ["Heuristic", "", (it) => [link(it), !it.build && badge("bundled"), flaw(it)]],
    ["Expanded", "number", ({ expanded }) => expanded.toLocaleString()],
    ["Branching", "number wide", ({ ebf }) => ebf.mean.toFixed(3)],
  ]);
}

/** @param {HTMLElement} screen @param {string} agent @param {Solution[]} solutions @param {AbortSignal} signal */
function play(screen, agent, solutions, signal) {
  const [puzzle, figures, board] = [select("Puzzle", solutions.map(({ name }, at) => [`${at}`, name]), null), h("p"), h("div")];
  let showing = new AbortController();
  const show = () => {
    const { frames, moves, shortest, expanded } = solutions[+puzzle.value];
    showing.abort();
    showing = new AbortController();
    const projector = new Projector(frames, [], AbortSignal.any([signal, showing.signal]));
    projector.show(0);
    figures.textContent = `${moves.length} moves (the fewest are ${shortest}), ${expanded.toLocaleString()} nodes expanded: ${moves.join(" ")}`;
    board.replaceChildren(projector.element);
  };
  puzzle.addEventListener("change", show);
  show();
  screen.append(board, card(agent, "its solutions", field("Puzzle", puzzle), figures));
}
