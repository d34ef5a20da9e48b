// What the agents thought of a game: their scores on one plot, and each move's report in words.

import { scale, scoreGraph, signed } from "./charts.js";
import { fill, h, svg } from "./dom.js";
import { card, dot } from "./parts.js";

/** A score, with a forced end beyond every other. @param {SearchReport | null} report */
function lead(report) {
  if (report?.mate != null) return report.mate > 0 ? Infinity : -Infinity;
  return report?.score ?? null;
}

/** @param {SearchReport} report */
function inWords({ score, mate, depth, nodes }) {
  const verdict = mate !== null ? `${mate > 0 ? "wins" : "loses"} in ${Math.abs(mate)}` : score !== null && signed(score);
  return [verdict, depth !== null && `depth ${depth}`, nodes !== null && `${nodes.toLocaleString()} nodes`].filter(Boolean).join(", ");
}

/**
 * None if no agent reported anything. Of two seats, both scores are from the first's side.
 * @param {Replay} game @param {(ply: number) => void} seek
 */
export function opinions({ reports, frames, names, moves, turned_at: turned }, seek) {
  if (!reports.some(Boolean)) return undefined;
  const isPair = names.length === 2;
  const leadsAt = (/** @type {number} */ ply) => {
    const own = ply > 0 ? lead(reports[ply - 1]) : null;
    return names.map((_, seat) => (own === null || frames[ply].seat !== seat ? null : isPair && seat === 1 ? -own : own));
  };
  const leads = frames.map((_, ply) => leadsAt(ply));
  const graph = scoreGraph(leads, seek, "score");
  const x = scale([0, reports.length])(turned ?? 0);
  if (turned) graph.element.append(svg("line", { class: "turn", x1: x, x2: x, y1: 0, y2: "100%" }));
  const said = h("div", { class: "said" });
  const lastSaid = (/** @type {number} */ seat, /** @type {number} */ ply) => {
    let at = ply;
    while (at > 0 && frames[at].seat !== seat) at -= 1;
    const report = reports[at - 1];
    return h("p", {}, dot(seat), " ", report ? [inWords(report), " ", h("code", { class: "faint" }, report.pv.join(" "))] : h("small", {}, "no report"));
  };
  const mark = (/** @type {number} */ ply) => {
    graph.mark(ply);
    fill(said, names.map((_, seat) => lastSaid(seat, ply)));
  };
  const turn = turned && h("div", {}, h("button", { class: "turn", click: () => seek(turned) }, `The scores turn at move ${turned}: ${moves[turned - 1]}`));
  const hasScores = leads.flat().some((it) => it !== null);
  return { element: card("Scores", isPair && hasScores ? `up is good for ${names[0]}` : "", hasScores && graph.element, turn, said), mark };
}
