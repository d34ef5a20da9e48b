// Tuning runs: how far each has come, and a plot of each parameter.

import { scale } from "./charts.js";
import { archive, load } from "./data.js";
import { fill, h, svg } from "./dom.js";
import { badge, card, moment } from "./parts.js";

const REFRESH_MS = 3000;

/** @param {Visit} visit */
export async function tuningPage(visit) {
  const show = async () => {
    const runs = /** @type {Tuning[]} */ (await load("tunings"));
    fill(visit.root, h("h1", {}, "Tuning"), runs.map(describe), !runs.length && h("p", { class: "card" }, "`hotbout tune` has not run here."));
    return runs;
  };
  const runs = await show();
  // A run tells the daemon nothing, and a page on disk changes only by being written again.
  const isOver = runs.every(({ games, planned_games }) => games === planned_games);
  if (archive && (archive.kind !== "tuning" || isOver)) return;
  const timer = setInterval(() => (archive ? location.reload() : document.hidden || show().catch(() => {})), REFRESH_MS);
  visit.signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {Tuning} run */
function describe(run) {
  const { agent, build, game, limit, games, planned_games: planned, forfeits } = run;
  const count = `${games.toLocaleString()} of ${planned.toLocaleString()} games`;
  return card(
    agent,
    `build ${build.slice(0, 8)}, ${game}, ${limit}`,
    h("div", { class: "row" }, h("progress", { value: games, max: planned, "aria-label": count }), count, games === planned && badge("finished", "good"), forfeits > 0 && badge(`${forfeits} forfeited`, "bad"), h("small", {}, "begun ", moment(run.started_ms))),
    h("div", { class: "plots" }, run.parameters.map((parameter) => plot(parameter, run))),
  );
}

/** @param {number} value */
function figure(value) {
  return `${Number(value.toPrecision(4))}`.replace("-", "−");
}

/** The scale spans at least a step each way, so that a value which only jitters looks flat. @param {TunedParameter} parameter @param {Tuning} run */
function plot({ name, start, value, min, max, c_end: step, trace }, { plotted_games: games, planned_games: planned }) {
  const low = Math.max(min, Math.min(start - step, ...trace));
  const high = Math.min(max, Math.max(start + step, ...trace));
  const y = scale([low, high], 100, 0);
  const points = trace.map((at, index) => [(100 * games[index]) / planned, parseFloat(y(at))]);
  const words = `${name} has gone from ${start} to ${value}`;
  return h(
    "figure",
    {},
    h("figcaption", { class: "row ends" }, h("b", {}, name), h("span", {}, h("small", {}, `${figure(start)} → `), figure(value))),
    svg(
      "svg",
      { class: "chart", height: "7rem", role: "img", "aria-label": words },
      svg("line", { class: "axis", x1: 0, x2: "100%", y1: y(start), y2: y(start) }),
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", overflow: "visible" }, svg("polyline", { class: "trace", points: points.join(" ") })),
      svg("text", { x: -6, y: 9, "text-anchor": "end" }, figure(high)),
      svg("text", { x: -6, y: "100%", "text-anchor": "end" }, figure(low)),
    ),
  );
}
