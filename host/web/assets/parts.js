// The pieces that several pages are made of.

import { gauge, signed } from "./charts.js";
import { archive, hasReplay, skinOf } from "./data.js";
import { h } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {string} agent @param {boolean} [linked] */
export function name(agent, linked = true) {
  const [skin, link] = [skinOf(agent), linked && archive?.kind !== "replay"];
  const picture = skin && h("img", { src: skin, alt: "", error: (event) => event.target.remove() });
  const href = link && `#/agent/${encodeURIComponent(agent)}`;
  return h(link ? "a" : "span", { class: "name", href, title: agent }, picture, h("bdi", {}, agent));
}

/** @param {number} seat */
export function dot(seat) {
  return h("span", { class: `dot seat-${seat}` });
}

/** @param {number} seat @param {boolean} moving @param {Child[]} children */
export function player(seat, moving, ...children) {
  return h("div", { class: moving ? "player moving" : "player" }, dot(seat), ...children);
}

/** @param {string} text @param {string} [tone] */
export function badge(text, tone = "") {
  return h("span", { class: `badge ${tone}` }, text);
}

/** @param {string} verdict */
export function verdictBadge(verdict) {
  return badge(verdict, { pass: "good", fail: "bad" }[verdict]);
}

/** @param {number} id */
export function gameLink(id) {
  return hasReplay(id) ? h("a", { href: `#/game/${id}` }, `#${id}`) : `#${id}`;
}

/** @param {string} title @param {Child} note @param {Child[]} children */
export function card(title, note, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title, " ", h("small", {}, note)), ...children);
}

/** @param {string} title @param {Child} control */
export function field(title, control) {
  return h("label", { class: "field" }, h("span", {}, title), control);
}

/** @param {string} label @param {[string, string][]} options Each a value and its text. @param {string | null} chosen */
export function select(label, options, chosen) {
  const option = (/** @type {string[]} */ [value, text]) => h("option", { value, selected: value === chosen }, text);
  return h("select", { "aria-label": label }, options.map(option));
}

/**
 * @template T
 * @param {T[]} rows
 * @param {[heading: string, classes: string, cell: (row: T, index: number) => Child][]} columns
 */
export function table(rows, columns) {
  const headings = columns.map(([heading, kind]) => h("th", { class: kind, scope: "col" }, heading));
  const lines = rows.map((row, at) => h("tr", {}, columns.map(([, kind, cell]) => h("td", { class: kind }, cell(row, at)))));
  return h("div", { class: "scroll" }, h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, lines)));
}

/** @param {number} time Milliseconds since 1970. */
export function moment(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {Rating} rating */
export function rating({ elo, elo_error }) {
  return [h("b", {}, signed(elo)), elo_error !== null && h("small", {}, ` ±${Math.round(elo_error)}`)];
}

/** @param {Test} test @param {Child} [who] */
export function testProgress(test, who) {
  const builds = h("code", {}, `${test.build.slice(0, 8)} against ${test.old_build.slice(0, 8)}`);
  const reason = test.reason && test.reason !== "threshold" && h("small", {}, test.reason.replaceAll("_", " "));
  const lost = test.lost_games.flatMap((id) => [" ", gameLink(id)]);
  return h(
    "div",
    { class: "test" },
    h("div", { class: "row" }, who, h("b", {}, test.game), builds, verdictBadge(test.verdict), reason),
    gauge(test),
    h(
      "p",
      { class: "faint" },
      `${test.games} games (+${test.wins} =${test.draws} −${test.losses}), ${signed(test.elo)} ±${Math.round(test.elo_error)} Elo`,
      test.flagged !== null && ["; a new forfeit in ", gameLink(test.flagged)],
      lost.length > 0 && ["; lost", lost],
    ),
  );
}

/** Who won, in words. @param {{ seats: { agent: string }[], places: number[], scores: number[], ending: string }} game */
export function outcome({ seats, places, scores, ending }) {
  if (!scores.length) return "Not finished";
  const firsts = [...seats.keys()].filter((seat) => places[seat] === 0);
  const { agent } = seats[firsts[0]];
  const who = seats.filter((seat) => seat.agent === agent).length > 1 ? `${agent} in seat ${firsts[0]}` : agent;
  return `${firsts.length > 1 ? "Drawn" : `${who} wins`} ${scores.join("–")} (${ending})`;
}

/** @param {Guide} guide */
export function rules(guide) {
  const options = guide.options.map(([key, meaning]) => h("p", {}, h("code", {}, key), `: ${meaning}`));
  const paragraphs = [...guide.rules, guide.position, guide.moves].map((text) => h("p", {}, text));
  return h("details", {}, h("summary", {}, "Rules and notation"), paragraphs, options);
}

/** A place for an error, and a way to run something that may end in one. */
export function alarm() {
  const element = h("p", { role: "alert" });
  const attempt = async (/** @type {() => Promise<unknown>} */ work) => {
    try {
      await work();
      element.textContent = "";
    } catch (error) {
      element.textContent = error instanceof Error ? error.message : `${error}`;
    }
  };
  return { element, attempt };
}
