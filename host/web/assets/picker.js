// Choosing a move on the board, with a pointer or with the arrow keys.

import { distance } from "./board.js";
import { svg } from "./dom.js";

/** @typedef {{ at: Point, moves: LegalMove[], final: boolean }} Target */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The width of a touch target, in pixels. */
const FINGER = 44;

/** A move as it is typed, and then in words if the game has any. @param {LegalMove} move */
export function moveLabel({ text, words }) {
  return words ? `${text}: ${words}` : text;
}

/** The points that can be clicked after some others. @param {LegalMove[]} legal @param {Point[]} chosen */
function targetsAfter(legal, chosen) {
  /** @type {Map<string, Target>} */
  const targets = new Map();
  for (const move of legal) {
    for (const way of move.ways.filter((points) => chosen.every((at, step) => `${at}` === `${points[step]}`))) {
      const at = way[chosen.length];
      const target = targets.get(`${at}`) ?? { at, moves: [], final: way.length === chosen.length + 1 };
      target.moves.push(move);
      targets.set(`${at}`, target);
    }
  }
  return [...targets.values()];
}

export class Picker {
  /** @type {LegalMove[]} */
  #legal = [];
  /** @type {Point[]} */
  #chosen = [];
  /** @type {Point} */
  #cursor = [0, 0];
  /** @type {{ at: Point, node: SVGElement }[]} */
  #stops = [];
  #layer = svg("g");
  #board;
  #play;

  /** @param {SVGSVGElement} board @param {(move: string) => void} play */
  constructor(board, play) {
    this.#board = board;
    this.#play = play;
    board.append(this.#layer);
    board.setAttribute("tabindex", "-1");
    board.addEventListener("click", (event) => this.#miss(event));
    board.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {LegalMove[]} legal */
  offer(legal) {
    this.#legal = legal;
    this.#choose([]);
  }

  /** A finger that lands near a target means it. Any other click puts the piece down. @param {MouseEvent} event */
  #miss(event) {
    const pixelsAway = (/** @type {{ node: SVGElement }} */ { node }) => {
      const box = node.getBoundingClientRect();
      return distance([box.x + box.width / 2, box.y + box.height / 2], [event.clientX, event.clientY]);
    };
    const near = this.#stops.filter((stop) => pixelsAway(stop) <= FINGER / 2);
    const [nearest] = near.sort((a, b) => pixelsAway(a) - pixelsAway(b));
    if (nearest && matchMedia("(pointer: coarse)").matches) nearest.node.dispatchEvent(new MouseEvent("click"));
    else this.#choose([]);
  }

  /** @param {Point[]} chosen */
  #choose(chosen) {
    this.#chosen = chosen;
    const focused = this.#board.contains(document.activeElement);
    const next = targetsAfter(this.#legal, chosen);
    // Another piece can be picked up without putting the first one down.
    const others = chosen.length ? targetsAfter(this.#legal, []).filter(({ final }) => !final) : [];
    const all = [...next, ...others.filter(({ at }) => !next.some((target) => distance(target.at, at) === 0))];
    this.#stops = all.map((target) => {
      const gap = Math.min(...all.map(({ at }) => distance(at, target.at) || 1), 1);
      return { at: target.at, node: this.#draw(target, next.includes(target) ? chosen : [], gap / 2) };
    });
    this.#layer.replaceChildren(...this.#stops.map(({ node }) => node));
    this.#moveCursor(({ at }) => distance(at, this.#cursor), focused);
    // The focus waits on the board while someone else moves.
    if (focused && !all.length) this.#board.focus({ preventScroll: true });
  }

  /** @param {Target} target @param {Point[]} before @param {number} reach */
  #draw({ at, moves, final }, before, reach) {
    // A capture may pass a point twice, so only a point that starts a move puts the piece down.
    const held = !before.length && this.#chosen.some((point) => distance(point, at) === 0);
    const click = (/** @type {Event} */ event) => {
      event.stopPropagation();
      this.#cursor = at;
      if (final) this.#play(moves[0].text);
      else this.#choose(held ? [] : [...before, at]);
    };
    const names = moves.map(moveLabel);
    const name = final ? `Play ${names[0]}` : `Piece for ${names.join(", ")}`;
    const kind = `target${final ? " final" : ""}${held ? " chosen" : ""}`;
    return svg(
      "g",
      { class: kind, role: "button", "aria-label": name, transform: `translate(${at})`, click },
      svg("circle", { class: "reach", r: reach * 0.94 }),
      svg("circle", { class: "mark", r: final ? 0.15 : reach * 0.88 }),
    );
  }

  /** Makes the cheapest target the one that Tab stops at. @param {(stop: { at: Point }) => number} cost @param {boolean} focus */
  #moveCursor(cost, focus) {
    const [best] = this.#stops.filter((stop) => cost(stop) < Infinity).sort((a, b) => cost(a) - cost(b));
    if (!best) return;
    this.#stops.forEach(({ node }) => node.setAttribute("tabindex", node === best.node ? "0" : "-1"));
    this.#cursor = best.at;
    if (focus) best.node.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (Object.hasOwn(ARROWS, event.key)) {
      const [right, down] = ARROWS[event.key];
      const cost = (/** @type {{ at: Point }} */ { at }) => {
        const [x, y] = [at[0] - this.#cursor[0], at[1] - this.#cursor[1]];
        const [ahead, aside] = [x * right + y * down, Math.abs(x * down - y * right)];
        return ahead > 0.01 ? ahead + 3 * aside : Infinity;
      };
      this.#moveCursor(cost, true);
    } else if (event.key === "Enter" || event.key === " ") {
      event.target?.dispatchEvent(new MouseEvent("click"));
    } else if (event.key === "Escape") {
      this.#choose([]);
    } else {
      return;
    }
    event.preventDefault();
  }
}
