// Drawing any game from its shapes, and animating the step from one picture to the next.

import { skinOf } from "./data.js";
import { svg } from "./dom.js";

/** Browsers round the size of tiny letters, so text is set large and scaled down. */
const FONT_SIZE = 20;
/** The size at which a character of one width takes the 0.3 units that a game's text allows it. */
const TEXT_SIZE = 0.49;
const HEXAGON = "M0,-0.577L0.5,-0.289V0.289L0,0.577L-0.5,0.289V-0.289Z";
/** The chess figures: six white ones, and then the same six in black. */
const FIGURES = [..."♔♕♖♗♘♙♚♛♜♝♞♟"];
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {Point} at @param {string} text @param {number} size @param {boolean} [inked] */
function label(at, text, size, inked) {
  const transform = `translate(${at}) scale(${size / FONT_SIZE})`;
  return svg("text", { transform, "font-size": FONT_SIZE, class: inked && "inked" }, text);
}

/** Whether a light shape lies under a point, in a dark theme too. @param {Point} at @param {Shape[]} shapes */
function isOnLight(at, shapes) {
  const covers = (/** @type {Point[]} */ corners, /** @type {number} */ axis) =>
    corners.some((corner) => corner[axis] < at[axis]) && corners.some((corner) => corner[axis] > at[axis]);
  if (shapes.some((shape) => shape.shape === "chequer" && distance(shape.at, at) < 0.5)) return true;
  return shapes.some((shape) =>
    shape.shape === "spot"
      ? distance(shape.at, at) < shape.radius
      : shape.shape === "polygon" && covers(shape.corners, 0) && covers(shape.corners, 1),
  );
}

/** @param {Shape & { shape: "piece" }} piece @param {string} [skin] */
function drawPiece({ at, seat, letter, radius }, skin) {
  const inner = radius * 0.86;
  const box = { x: -inner, y: -inner, width: 2 * inner, height: 2 * inner };
  const mark = label([0, 0], letter.toUpperCase(), radius * 1.1);
  const face = skin ? svg("image", { ...box, href: skin, error: (event) => event.target.replaceWith(mark) }) : mark;
  const body = svg("g", {}, svg("circle", { class: "disc", r: radius }), face);
  return svg("g", { class: `piece seat-${seat}`, transform: `translate(${at})` }, body);
}

/** A white figure is an outline, so a solid one is painted white beneath it. @param {Shape & { shape: "piece" }} piece */
function drawFigure({ at, letter }) {
  const index = FIGURES.indexOf(letter);
  // The selector keeps a phone from showing an emoji in its place.
  const layers = [FIGURES[6 + (index % 6)], letter].map((figure) => label([0, 0], `${figure}\uFE0E`, 0.95));
  return svg("g", { class: "piece figure", transform: `translate(${at})` }, svg("g", {}, ...layers));
}

/** @param {Point} at @param {number} side */
function square([x, y], side) {
  return { x: x - side / 2, y: y - side / 2, width: side, height: side };
}

/** @param {Shape} shape @param {Shape[]} all @param {(string | undefined)[]} skins @returns {SVGElement} */
function draw(shape, all, skins) {
  switch (shape.shape) {
    case "cell":
      return svg("rect", { class: shape.blocked ? "cell blocked" : "cell", rx: 0.08, ...square(shape.at, 0.95) });
    case "chequer":
      return svg("rect", { class: shape.dark ? "chequer dark" : "chequer", ...square(shape.at, 1) });
    case "hexagon":
      return svg("path", { class: "cell", d: HEXAGON, transform: `translate(${shape.at}) scale(0.95)` });
    case "piece":
      return FIGURES.includes(shape.letter) ? drawFigure(shape) : drawPiece(shape, skins[shape.seat]);
    case "label":
      return label(shape.at, shape.text, shape.size, isOnLight(shape.at, all));
    case "text": {
      const transform = `translate(${shape.at}) scale(${TEXT_SIZE / FONT_SIZE})`;
      return svg("text", { transform, "font-size": FONT_SIZE, class: "typed" }, shape.text);
    }
    case "tile":
      return svg("rect", { class: "tile", rx: 0.04, ...square(shape.at, 1) });
    case "polygon":
      return svg("polygon", { points: shape.corners.join(" "), fill: shape.colour });
    case "path": {
      const d = `M${shape.curve[0]}C${shape.curve.slice(1).join(" ")}`;
      return svg("path", { class: shape.seat === null ? "path" : `path owned seat-${shape.seat}`, d });
    }
    case "spot":
      return svg("circle", { class: "spot", cx: shape.at[0], cy: shape.at[1], r: shape.radius });
    default:
      return svg("g");
  }
}

/** @param {Point[]} points @returns {Point} */
function middle(points) {
  return points.reduce(([x, y], point) => [x + point[0] / points.length, y + point[1] / points.length], [0, 0]);
}

/** @param {Point[]} route @param {Point} end @returns {Keyframe[]} */
function along(route, end) {
  return route.map(([x, y]) => ({ translate: `${x - end[0]}px ${y - end[1]}px` }));
}

/**
 * How a new shape comes in: it travels, is captured, or appears.
 * @param {Shape} shape @param {Shape[]} gone @param {Point[][]} routes @returns {Keyframe[]}
 */
function entrance(shape, gone, routes) {
  const centre = shape.shape === "polygon" ? middle(shape.corners) : "at" in shape && shape.at;
  const route = centre && routes.find((points) => distance(points[points.length - 1], centre) < 0.01);
  if (route) return along(route, centre);
  if (shape.shape === "piece") {
    const taken = gone.some((old) => old.shape === "piece" && distance(old.at, shape.at) < 0.01);
    const from = taken ? "scale(0, 1)" : "scale(0)";
    return [{ transform: from }, { transform: from, offset: taken ? 0.7 : 0 }, { transform: "none" }];
  }
  return shape.shape === "label" || shape.shape === "text" ? [] : [{ opacity: 0 }, { opacity: 1 }];
}

/** A captured piece turns over. @type {Keyframe[]} */
const TURNING = [{ transform: "none" }, { transform: "none", offset: 0.4 }, { transform: "scale(0, 1)", offset: 0.7 }, { transform: "scale(0, 1)" }];

export class Board {
  /** @type {Map<string, { shape: Shape, node: SVGElement }>} */
  #drawn = new Map();
  #skins = "";
  #layer = svg("g", { "aria-hidden": "true" });
  element = svg("svg", { class: "board", role: "group", "aria-label": "Board" }, this.#layer);

  /**
   * @param {Drawing} drawing
   * @param {string[]} agents Whose skin each seat wears.
   * @param {number} [duration] The milliseconds that the change takes.
   * @param {Point[][]} [routes]
   */
  show({ width, height, shapes }, agents, duration = 0, routes = []) {
    const skins = agents.map(skinOf);
    const before = this.#skins === skins.join() ? this.#drawn : new Map();
    [this.#skins, this.#drawn] = [skins.join(), new Map()];
    for (const shape of shapes) {
      const key = JSON.stringify(shape);
      this.#drawn.set(key, before.get(key) ?? { shape, node: draw(shape, shapes, skins) });
    }
    this.element.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#layer.replaceChildren(...[...this.#drawn.values()].map(({ node }) => node));
    if (duration && before.size && !stillness.matches) this.#animate(before, duration, routes);
  }

  /** @param {Map<string, { shape: Shape, node: SVGElement }>} before @param {number} duration @param {Point[][]} routes */
  #animate(before, duration, routes) {
    const gone = [...before].filter(([key]) => !this.#drawn.has(key)).map(([, old]) => old);
    const fresh = [...this.#drawn].filter(([key]) => !before.has(key)).map(([, added]) => added);
    const [goneShapes, timing] = [gone.map(({ shape }) => shape), { duration, easing: "ease-in-out" }];
    for (const { shape, node } of fresh) {
      (node.firstElementChild ?? node).animate(entrance(shape, goneShapes, routes), timing);
      if (shape.shape !== "piece") continue;
      this.#layer.append(node);
      const taken = gone.find((old) => old.shape.shape === "piece" && distance(old.shape.at, shape.at) < 0.01);
      if (!taken) continue;
      taken.node.classList.add("leaving");
      node.before(taken.node);
      const turning = taken.node.firstElementChild?.animate(TURNING, timing);
      turning?.addEventListener("finish", () => taken.node.remove());
    }
  }
}
