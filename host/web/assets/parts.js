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

/** A seat's name, whose `@` and build stay in sight when the rest is cut short. @param {Game} game @param {number} seat @param {boolean} [linked] */
export function seatName({ seats, names }, seat, linked) {
  const { agent } = seats[seat];
  const element = name(agent, linked);
  const suffix = names[seat].slice(agent.length);
  if (suffix) element.append(h("code", {}, suffix));
  return element;
}

/** An entry of a list of moves: a sentence if the game has words, or else the notation. @param {Caption} caption @param {string[]} titles */
export function captionText({ seat, notation, words }, titles) {
  return words !== null && seat !== null ? `${titles[seat]} ${words}` : notation;
}

/** @param {Caption[]} captions @param {HTMLElement[]} entries */
export function moveList(captions, entries) {
  return h("div", { class: captions.some(({ words }) => words) ? "moves worded" : "moves" }, entries);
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

/** @param {Test} test */
export function verdictBadge({ headline, verdict }) {
  return badge(headline, { pass: "good", fail: "bad" }[verdict]);
}

/** @param {number} id @param {number} [ply] The position to open at. */
export function gameLink(id, ply) {
  const query = ply === undefined ? "" : `?ply=${ply}`;
  return hasReplay(id) ? h("a", { href: `#/game/${id}${query}` }, `#${id}`) : `#${id}`;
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

/** Gives a menu new options, and keeps the choice if it is among them. @param {HTMLSelectElement} menu @param {[string, string][]} options */
export function setOptions(menu, options) {
  const present = [...menu.options].map(({ value, text }) => [value, text]);
  if (JSON.stringify(present) === JSON.stringify(options)) return;
  const chosen = options.findIndex(([value]) => value === menu.value);
  menu.replaceChildren(...options.map(([value, text]) => h("option", { value }, text)));
  menu.selectedIndex = Math.max(0, chosen);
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
    h("div", { class: "row" }, who, h("b", {}, test.game), builds, verdictBadge(test), reason),
    gauge(test),
    h(
      "p",
      { class: "faint" },
      `${test.games} games (+${test.wins} =${test.draws} −${test.losses}), ${signed(test.elo)} ±${Math.round(test.elo_error)} Elo`,
      test.repeats > 0 && `; ${test.repeats} repeats do not count`,
      test.flagged !== null && ["; a new forfeit in ", gameLink(test.flagged)],
      lost.length > 0 && ["; lost", lost],
    ),
    searches(test),
  );
}

/** How deep and how fast each build of a test searches, if both say. @param {Test} test */
function searches({ search: { new: fresh, old } }) {
  const depths = fresh.depth !== null && old.depth !== null && `depth ${fresh.depth.toFixed(2)} against ${old.depth.toFixed(2)}`;
  const speeds = fresh.nps && old.nps && `${fresh.nps.toLocaleString()} nodes/s against ${old.nps.toLocaleString()}`;
  return Boolean(depths || speeds) && h("p", { class: "faint" }, [depths, speeds].filter(Boolean).join("; "));
}

/** Who won, in words. @param {{ places: number[], scores: number[], ending: string }} game @param {string[]} titles What each seat is called. */
export function outcome({ places, scores, ending }, titles) {
  if (!scores.length) return "Not finished";
  const firsts = [...titles.keys()].filter((seat) => places[seat] === 0);
  const title = titles[firsts[0]];
  const winner = titles.filter((other) => other === title).length > 1 ? `${title} in seat ${firsts[0]}` : title;
  return `${firsts.length > 1 ? "Drawn" : `${winner} wins`} ${scores.join("–")} (${ending})`;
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
