// Small graphs. They are laid out in percentages, so their text and dots keep their size.

import { svg } from "./dom.js";

/** A number with its sign. @param {number} value */
export function signed(value) {
  const whole = Math.round(value);
  return whole ? `${whole > 0 ? "+" : "−"}${Math.abs(whole).toLocaleString()}` : "0";
}

/** Maps a range to the percentages from `from` to `to`. @param {Point} range */
export function scale([low, high], from = 0, to = 100) {
  return (/** @type {number} */ value) =>
    `${from + (to - from) * Math.min(1, Math.max(0, (value - low) / (high - low || 1)))}%`;
}

/** The range that holds 0 and every interval. @param {Rating[]} ratings @returns {Point} */
export function span(ratings) {
  const ends = ratings.flatMap(({ elo, elo_error }) => [elo - (elo_error ?? 0), elo + (elo_error ?? 0)]);
  return [Math.min(0, ...ends), Math.max(1, ...ends)];
}

/** A rating and its 95% interval. @param {Rating} rating @param {Point} range */
export function interval({ elo, elo_error }, range) {
  const [x, error] = [scale(range, 3, 97), elo_error ?? 0];
  return svg(
    "svg",
    { class: "chart", height: 18, "aria-hidden": "true" },
    svg("line", { class: "axis", x1: x(0), x2: x(0), y1: -6, y2: 24 }),
    svg("line", { class: "range", x1: x(elo - error), x2: x(elo + error), y1: 9, y2: 9 }),
    svg("circle", { cx: x(elo), cy: 9, r: 4 }),
  );
}

/** A test's log-likelihood ratio, between the bounds at which it fails and passes. @param {Test} test */
export function gauge({ llr, llr_bounds: [fail, pass], bounds }) {
  const x = scale([fail, pass], 1, 99);
  const words = `Log-likelihood ratio ${llr.toFixed(2)}, between ${fail.toFixed(2)} and ${pass.toFixed(2)}`;
  return svg(
    "svg",
    { class: "chart gauge", height: "2.2rem", role: "img", "aria-label": words },
    svg("line", { class: "axis", x1: x(fail), x2: x(pass), y1: 8, y2: 8 }),
    [fail, 0, pass].map((at) => svg("line", { class: "axis", x1: x(at), x2: x(at), y1: 1, y2: 15 })),
    svg("line", { class: "range", x1: x(0), x2: x(llr), y1: 8, y2: 8 }),
    svg("circle", { cx: x(llr), cy: 8, r: 6 }),
    svg("text", { x: 0, y: "95%" }, `${bounds[0] < 0 ? "regression" : "no better"} ${fail.toFixed(2)}`),
    svg("text", { x: "50%", y: "95%", "text-anchor": "middle" }, `LLR ${llr.toFixed(2)}`),
    svg("text", { x: "100%", y: "95%", "text-anchor": "end" }, `${bounds[1] > 0 ? "better" : "no worse"} ${pass.toFixed(2)}`),
  );
}

/** An agent's rating with each build, oldest first. @param {Rated[]} builds */
export function history(builds) {
  const [x, y] = [scale([-0.5, builds.length - 0.5], 4, 100), scale(span(builds), 84, 8)];
  const labelled = (/** @type {number} */ at) => (builds.length - 1 - at) % Math.ceil(builds.length / 4) === 0;
  const point = (/** @type {Rated} */ { elo, elo_error, build, arrived_ms }, /** @type {number} */ at) => {
    const [error, came] = [elo_error ?? 0, new Date(arrived_ms)];
    const when = came.toLocaleString([], { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hour12: false });
    return [
      at > 0 && svg("line", { class: "trace", x1: x(at - 1), y1: y(builds[at - 1].elo), x2: x(at), y2: y(elo) }),
      svg("line", { class: "range", x1: x(at), x2: x(at), y1: y(elo - error), y2: y(elo + error) }),
      svg("circle", { cx: x(at), cy: y(elo), r: 5 }, svg("title", {}, `${build.slice(0, 8)}: ${signed(elo)}`)),
      labelled(at) && svg("text", { x: x(at), y: y(elo), dx: -9, dy: -7, "text-anchor": "end" }, signed(elo)),
      labelled(at) && svg("text", { x: x(at), y: "99%", "text-anchor": "middle" }, when),
    ];
  };
  const words = `Rating by build: ${builds.map(({ elo }) => signed(elo)).join(", ")}`;
  return svg(
    "svg",
    { class: "chart history", height: "10rem", role: "img", "aria-label": words },
    svg("line", { class: "axis", x1: "4%", x2: "100%", y1: y(0), y2: y(0) }),
    svg("text", { x: 0, y: y(0), dy: 4 }, "0"),
    builds.map(point),
  );
}

/**
 * Each seat's lead over a game. A click goes to that move.
 * @param {(number | null)[][]} leads By move, then by seat; null where a seat has none.
 * @param {(ply: number) => void} seek
 * @param {string} measure What a lead is called.
 */
export function scoreGraph(leads, seek, measure = "lead") {
  const last = Math.max(1, leads.length - 1);
  // A won game's lead can dwarf all before it, so the last one does not set the scale.
  const sizes = leads.slice(0, last).flat().map((lead) => Math.abs(lead ?? 0));
  const most = Math.max(1, ...sizes.filter(Number.isFinite));
  const trace = (/** @type {number} */ seat) => {
    const point = (/** @type {number | null} */ lead, /** @type {number} */ ply) => (lead === null ? [] : [[ply, -Math.max(-1, Math.min(1, lead / most))]]);
    const points = leads.flatMap((all, ply) => point(all[seat], ply));
    return svg("polyline", { class: `trace seat-${seat}`, points: points.join(" ") });
  };
  const cursor = svg("line", { class: "cursor", y1: 0, y2: "100%" });
  const click = (/** @type {MouseEvent} */ event) => {
    const { left, width } = element.getBoundingClientRect();
    seek(Math.round(((event.clientX - left) / width) * last));
  };
  const element = svg(
    "svg",
    { class: "chart score", height: "6rem", role: "img", "aria-label": `Each seat's ${measure}, move by move`, click },
    svg("line", { class: "axis", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    svg("svg", { viewBox: `0 -1.05 ${last} 2.1`, preserveAspectRatio: "none" }, [...leads[0].keys()].map(trace)),
    svg("text", { x: 4, y: 10 }, `${measure} ${signed(most)}`),
    cursor,
  );
  const mark = (/** @type {number} */ ply) => ["x1", "x2"].forEach((end) => cursor.setAttribute(end, scale([0, last])(ply)));
  return { element, mark };
}
