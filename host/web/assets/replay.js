// One game, played back: from the store, or from a log that the reader has.

import { scoreGraph } from "./charts.js";
import { archive, loadReplay, request } from "./data.js";
import { download, fill, h } from "./dom.js";
import { opinions } from "./opinions.js";
import { alarm, badge, captionText, card, field, moveList, outcome, player, seatName } from "./parts.js";
import { Projector } from "./projector.js";

/** @param {Visit} visit */
export async function replayPage(visit) {
  const game = await loadReplay(Number(visit.subject));
  const link = (/** @type {number} */ ply) => `#/game/${game.id}?ply=${ply}`;
  const projector = theatre(visit.root, game, visit.signal, link, (ply) => `#/play?from=${game.id}&ply=${ply}`);
  projector.show(Number(visit.query.get("ply") ?? openingPly(game)));
  visit.refresh = () => projector.show(projector.ply);
}

/** @param {Visit} visit */
export async function logPage(visit) {
  const [{ element: trouble, attempt }, screen] = [alarm(), h("div", { class: "stack" })];
  let showing = new AbortController();
  const read = async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    const query = new URLSearchParams({ name: chosen.name, index: `${Math.max(0, +number.value - 1)}` });
    const { game, count } = await request(`logs?${query}`, { method: "POST", body: chosen });
    [number.max, number.disabled] = [count, count < 2];
    showing.abort();
    showing = new AbortController();
    sessionStorage.setItem("log", game.log);
    const signal = AbortSignal.any([visit.signal, showing.signal]);
    theatre(screen, game, signal, undefined, (ply) => `#/play?log&ply=${ply}`).show(openingPly(game));
  };
  const number = h("input", { type: "number", min: 1, value: 1, disabled: true, change: () => attempt(read) });
  const file = h("input", { type: "file", change: () => ((number.value = "1"), attempt(read)) });
  const fields = h("div", { class: "row" }, field("A game log or a PGN file", file), field("Which of its games", number));
  fill(visit.root, card("Open a log", "", fields, trouble), screen);
}

/** A replay opens at the first fault, if there is one. @param {Replay} game */
function openingPly(game) {
  return game.forfeits[0]?.ply ?? 0;
}

/** For each position, each seat's time: what is left of a clock, or else what it has used. @param {Replay} game */
function clocks({ frames, times_us, clocks_us }) {
  let times = clocks_us.map((clock) => clock?.[0] ?? 0);
  return frames.map(({ seat: mover }, ply) => {
    const used = times_us[ply - 1];
    const after = (/** @type {number} */ time, /** @type {Point | null} */ clock) => (clock ? Math.max(0, time - used) + clock[1] : time + used);
    return (times = times.map((time, seat) => (seat === mover ? after(time, clocks_us[seat]) : time)));
  });
}

/** @param {number} micros */
function duration(micros) {
  return micros < 1e5 ? `${(micros / 1e3).toFixed(1)} ms` : `${(micros / 1e6).toFixed(2)} s`;
}

/** @param {Replay} game */
function logs({ names, logs: texts, private: hidden }) {
  const log = (/** @type {string} */ text, /** @type {number} */ seat) =>
    text && h("details", { open: true }, h("summary", {}, names[seat]), h("pre", {}, text));
  const note = hidden.includes(true) ? "An agent's log needs its team's token." : !texts.some(Boolean) && "The agents printed nothing.";
  return !archive && card("Logs", "", texts.map(log).filter(Boolean), note && h("p", { class: "faint" }, note));
}

/**
 * @param {HTMLElement} root @param {Replay} game @param {AbortSignal} signal
 * @param {((ply: number) => string) | undefined} link The address of a position, if it has one.
 * @param {(ply: number) => string} takeOver The address at which a position is played on.
 */
function theatre(root, game, signal, link, takeOver) {
  const { frames, seats, names } = game;
  const projector = new Projector(frames, seats.map(({ agent }) => agent), signal);
  const [graph, times] = [scoreGraph(frames.map(({ leads }) => leads), (ply) => projector.seek(ply)), clocks(game)];
  const scores = opinions(game, (ply) => projector.seek(ply));
  const [players, position] = [h("div"), h("code", { class: "position" })];
  const moves = game.captions.map((caption, at) => {
    const click = (/** @type {Event} */ event) => (event.preventDefault(), projector.seek(at + 1));
    const href = link?.(at + 1) ?? "#/log";
    return h("a", { class: `seat-${caption.seat}${game.turned_at === at + 1 ? " turn" : ""}`, href, title: caption.notation, tabindex: -1, click }, captionText(caption, names));
  });
  const list = moveList(game.captions, moves);
  const resume = h("a", { class: "button" }, "Play from here");
  const save = h("button", { click: () => download(`game-${game.id}.txt`, game.log) }, "Save log");
  let linking = 0;
  projector.onShow = (ply) => {
    const time = (/** @type {number} */ seat) => h("span", { class: "clock" }, duration(times[ply][seat]), h("small", {}, game.clocks_us[seat] ? " left" : " used"));
    const mover = (game.forfeits.find((forfeit) => forfeit.ply === ply) ?? frames[ply + 1])?.seat;
    fill(players, seats.map((_, seat) => player(seat, seat === mover, seatName(game, seat, Boolean(link)), time(seat))));
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    moves[ply - 1]?.setAttribute("aria-current", "step");
    list.scrollTop = (moves[ply - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
    [position.textContent, resume.href] = [frames[ply].position, takeOver(ply)];
    graph.mark(ply);
    scores?.mark(ply);
    // Browsers limit how often the address may change. A click on a link changes it before the page is left.
    clearTimeout(linking);
    const address = location.hash;
    const isHere = () => !signal.aborted && location.hash === address;
    linking = setTimeout(() => link && isHere() && history.replaceState(null, "", link(ply)), 120);
  };
  const forfeits = game.forfeits.map(({ seat, kind, ply, detail }) =>
    h("p", {}, badge(kind, "bad"), ` ${names[seat]} forfeits on move ${ply + 1}${detail && ": "}${detail}`),
  );
  const side = [
    h("section", { class: "card" }, players, h("p", { class: "outcome" }, h("b", {}, outcome(game, names))), forfeits, graph.element),
    scores?.element,
    card("Moves", "", list, position, h("div", { class: "row" }, !archive && resume, save)),
    logs(game),
  ];
  const title = h("h1", {}, `Game ${game.id}`, " ", h("small", {}, `${game.game}, ${[...new Set(game.limits)].join(" against ")}`));
  root.replaceChildren(title, h("div", { class: "stage" }, projector.element, h("div", { class: "stack" }, side)));
  return projector;
}
