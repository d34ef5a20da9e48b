// Making elements. Text only ever becomes a text node, so no name or log can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children */
function nodes(children) {
  const present = children.flat(2).filter((child) => child !== false && child != null);
  return present.map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event that its key names.
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what an element holds, and keeps the reader's focus, scrolling and open details.
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  const fresh = dress(h("div"), {}, children);
  const same = (/** @type {Node} */ node, /** @type {number} */ at) => node.isEqualNode(fresh.childNodes[at]);
  if (parent.childNodes.length === fresh.childNodes.length && [...parent.childNodes].every(same)) return;
  const stops = () => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("a, button, summary, .scroll")]);
  const focus = stops().findIndex((stop) => stop === document.activeElement);
  const opened = [...parent.querySelectorAll("details")].map((details) => details.open);
  const scrolled = [...parent.querySelectorAll(".scroll")].map((box) => [box.scrollLeft, box.scrollTop]);
  parent.replaceChildren(...fresh.childNodes);
  parent.querySelectorAll("details").forEach((details, at) => (details.open = opened[at] ?? details.open));
  parent.querySelectorAll(".scroll").forEach((box, at) => box.scrollTo(scrolled[at]?.[0], scrolled[at]?.[1]));
  stops()[focus]?.focus({ preventScroll: true });
}

/** Has the browser save some text as a file. @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Listens for keys that are not meant for a field or for the browser.
 * @param {Record<string, () => unknown>} keys @param {AbortSignal} signal
 */
export function shortcuts(keys, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const owners = event.key === " " ? "input, textarea, select, button, summary" : "input, textarea, select";
    const taken = event.target instanceof Element && event.target.closest(owners);
    if (taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  };
  document.addEventListener("keydown", listener, { signal });
}
