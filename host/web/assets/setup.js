// Setting a game up: which game, from where, and who takes each seat.

import { Board } from "./board.js";
import { load, post, request } from "./data.js";
import { fill, h } from "./dom.js";
import { alarm, card, dot, field, rules, select, setOptions } from "./parts.js";

/** @typedef {{ games: string[], bundled: string[], agents: string[] }} Choices */

/** @type {[string, string][]} */
const THINKING = [["100", "0.1 s a move"], ["1000", "1 s a move"], ["5000", "5 s a move"]];

/** @param {Visit} visit */
export async function setupPage(visit) {
  const { root, query } = visit;
  /** @type {Choices} */
  const choices = await load("play");
  let players = playerOptions(choices);
  const [board, seats, guide] = [new Board(), h("div", { class: "stack" }), h("div")];
  const [{ element: trouble, attempt }, origin] = [alarm(), h("p", { class: "faint" })];
  /** A stored game or a log to go on from. @type {{ from?: number, log?: string, ply?: number } | undefined} */
  let source = earlierGame(query);
  let asked = 0;

  const wanted = () => source ?? { game: `${game.value}:${options.value}`, position: position.value.trim() || undefined };
  const seatChoices = () => [...seats.querySelectorAll("select")];
  const preview = async () => {
    const [ticket, shown] = [++asked, await post("preview", wanted())];
    if (ticket !== asked) return;
    board.show(shown.drawing, []);
    fill(guide, h("p", {}, shown.guide.summary), rules(shown.guide));
    position.placeholder = shown.position;
    options.placeholder = shown.guide.options.map((/** @type {string[]} */ [key]) => `${key}=…`).join(",");
    if (source) [game.value, options.value, position.value] = [...`${shown.game}:`.split(":").slice(0, 2), ""];
    origin.textContent = source ? `Going on from ${source.from ? `game ${source.from}` : "the log"}.` : "";
    const chosen = seatChoices().map(({ value }) => value);
    const seat = (/** @type {unknown} */ _, /** @type {number} */ at) => {
      const usual = at === 0 ? "" : (query.get("agent") ?? "greedy");
      return h("label", { class: "field" }, h("span", {}, dot(at), ` Seat ${at}`), select(`Seat ${at}`, players, chosen[at] ?? usual));
    };
    if (chosen.length !== shown.seats) seats.replaceChildren(...Array.from({ length: shown.seats }, seat));
  };
  const edit = () => ((source = undefined), attempt(preview));
  const readFile = async () => {
    const [chosen] = file.files ?? [];
    const read = await request(`logs?name=${encodeURIComponent(chosen.name)}`, { method: "POST", body: chosen });
    source = { log: read.game.log };
    await preview();
    if (read.count > 1) origin.append(` This is the first of ${read.count} games; `, h("a", { href: "#/log" }, "pick another"), ".");
  };
  const start = async () => {
    const setting = { seats: seatChoices().map(({ value }) => value || null), thinking_ms: +thinking.value };
    location.hash = `#/seat/${(await post("play", { ...wanted(), ...setting })).key}`;
  };

  const game = select("Game", choices.games.map((name) => [name, name]), null);
  game.addEventListener("change", () => (([options.value, position.value] = ["", ""]), edit()));
  const options = h("input", { autocapitalize: "off", change: edit });
  const position = h("textarea", { rows: 2, spellcheck: "false", autocapitalize: "off", input: edit });
  const file = h("input", { type: "file", change: () => attempt(readFile) });
  const thinking = select("Agents think for", THINKING, "1000");
  const copy = () => ((position.value ||= position.placeholder), position.focus(), edit());
  const form = h(
    "form",
    { class: "stack", submit: (event) => (event.preventDefault(), attempt(start)) },
    h("div", { class: "pair" }, field("Game", game), field("Options", options)),
    seats,
    field("Agents think for", thinking),
    field("Position", position),
    field("Or load a log", file),
    origin,
    trouble,
    h("div", { class: "row" }, h("button", { class: "main" }, "Start"), h("button", { type: "button", click: copy }, "Edit this position")),
  );
  await attempt(preview);
  const stage = h("div", { class: "pair" }, card("A new game", "", form), h("section", { class: "card" }, board.element, guide));
  fill(root, h("h1", {}, "Play"), stage);
  visit.refresh = async () => {
    players = playerOptions(await load("play"));
    seatChoices().forEach((menu) => setOptions(menu, players));
  };
}

/** @param {Choices} choices @returns {[string, string][]} */
function playerOptions({ agents, bundled }) {
  return [["", "A person"], ...[...agents, ...bundled].map((agent) => /** @type {[string, string]} */ ([agent, agent]))];
}

/** @param {URLSearchParams} query */
function earlierGame(query) {
  const [ply, log] = [query.has("ply") ? Number(query.get("ply")) : undefined, sessionStorage.getItem("log")];
  if (query.has("from")) return { from: Number(query.get("from")), ply };
  return query.has("log") && log ? { log, ply } : undefined;
}
