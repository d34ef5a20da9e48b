// Playing a list of frames back: run, pause, step, jump and speed.

import { Board } from "./board.js";
import { h, shortcuts } from "./dom.js";
import { select } from "./parts.js";

const SPEEDS = [0.5, 1, 2, 4, 8, 16];
/** The milliseconds that a move takes at speed 1. */
const PACE = 800;

/** Each frame holds only how it differs from the one before. @param {Frame[]} frames @returns {Drawing[]} */
function unpack(frames) {
  let shapes = /** @type {Shape[]} */ ([]);
  return frames.map(({ size: [width, height], head, tail, shapes: fresh }) => {
    shapes = [...shapes.slice(0, head), ...fresh, ...shapes.slice(shapes.length - tail)];
    return { width, height, shapes };
  });
}

export class Projector {
  ply = 0;
  /** @type {(ply: number) => void} */
  onShow = () => {};
  #board = new Board();
  #timer = 0;
  #run = h("button", { class: "main", click: () => this.toggle() }, "Run");
  #speed = select("Speed", SPEEDS.map((speed) => [`${speed}`, `${speed}×`]), "1");
  #count = h("span", { class: "faint ply" });
  #slider;
  #frames;
  #drawings;
  #agents;

  /** @param {Frame[]} frames @param {string[]} agents @param {AbortSignal} signal */
  constructor(frames, agents, signal) {
    this.#frames = frames;
    this.#drawings = unpack(frames);
    this.#agents = agents;
    const max = frames.length - 1;
    this.#slider = h("input", { type: "range", max, "aria-label": "Move", input: (event) => this.seek(+event.target.value) });
    const keys = {
      Home: () => this.seek(0),
      ArrowLeft: () => this.seek(this.ply - 1),
      ArrowRight: () => this.seek(this.ply + 1),
      End: () => this.seek(max),
      " ": () => this.toggle(),
    };
    shortcuts(keys, signal);
    signal.addEventListener("abort", () => this.#pause());
    const button = (/** @type {string} */ sign, /** @type {string} */ title, /** @type {() => void} */ click) =>
      h("button", { title, "aria-label": title, click }, sign);
    const buttons = [
      button("«", "First position", keys.Home),
      button("‹", "Step back", keys.ArrowLeft),
      this.#run,
      button("›", "Step forward", keys.ArrowRight),
      button("»", "Last position", keys.End),
    ];
    const controls = h("div", { class: "row ends" }, h("div", { class: "row" }, buttons), h("div", { class: "row" }, this.#speed, this.#count));
    this.element = h("section", { class: "card" }, this.#board.element, this.#slider, controls);
  }

  /** Stops at a position. @param {number} ply */
  seek(ply) {
    this.#pause();
    this.show(ply);
  }

  /** @param {number} wanted */
  show(wanted) {
    const ply = Math.max(0, Math.min(this.#frames.length - 1, Math.trunc(wanted) || 0));
    const duration = ply === this.ply + 1 ? (0.7 * PACE) / +this.#speed.value : 0;
    this.ply = ply;
    this.#board.show(this.#drawings[ply], this.#agents, duration, this.#frames[ply].routes);
    this.#slider.value = `${ply}`;
    this.#count.textContent = `Move ${ply} of ${this.#frames.length - 1}`;
    this.onShow(ply);
  }

  toggle() {
    if (this.#timer) return this.#pause();
    this.#run.textContent = "Pause";
    this.#advance();
  }

  #advance() {
    const last = this.#frames.length - 1;
    this.show(this.ply === last ? 0 : this.ply + 1);
    if (this.ply === last) return this.#pause();
    this.#timer = setTimeout(() => this.#advance(), PACE / +this.#speed.value);
  }

  #pause() {
    clearTimeout(this.#timer);
    [this.#timer, this.#run.textContent] = [0, "Run"];
  }
}
