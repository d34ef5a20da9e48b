// Where the pages get their data: from the daemon, or from the archive inside an exported page.

import { h } from "./dom.js";

/** @type {{ kind: "site" | "replay" | "tuning", data: Record<string, any> } | null} */
export const archive = JSON.parse(document.getElementById("archive")?.textContent ?? "null");

/** Kept for this tab alone, since a lab's computers are shared. */
export const token = {
  get: () => sessionStorage.getItem("token") ?? "",
  set: (/** @type {string} */ value) => sessionStorage.setItem("token", value),
};

/**
 * @param {string} path Below `api/`.
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function request(path, options = {}) {
  const headers = new Headers(options.headers);
  if (token.get()) headers.set("Authorization", `Bearer ${token.get()}`);
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => {
    throw new Error("The daemon does not answer.");
  });
  if (response.ok) return response.json();
  // A token that was withdrawn would otherwise shut its holder out of the public pages too.
  if (response.status === 401) token.set("");
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw new Error(isJson ? (await response.json()).error : await response.text());
}

/** @param {string} path @param {unknown} data */
export function post(path, data) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(data) });
}

/** @param {string[]} parts @returns {Promise<any>} */
export async function load(...parts) {
  if (!archive) return request(parts.map(encodeURIComponent).join("/"));
  if (!Object.hasOwn(archive.data, parts.join("/"))) throw new Error("That is not part of this export.");
  return archive.data[parts.join("/")];
}

/** @param {number} id */
export function hasReplay(id) {
  return !archive || archive.data.games?.some((/** @type {Game} */ game) => game.id === id);
}

/** @param {number} id @returns {Promise<Replay>} */
export function loadReplay(id) {
  if (!archive) return load("games", `${id}`);
  return archive.kind === "replay" ? load("replay") : loadScript(`${id}`);
}

/** @param {number} row A heuristic's index in the ranking. @returns {Promise<Solution[]>} */
export function loadSolutions(row) {
  return archive ? loadScript(`solutions-${row}`) : load("solutions", `${row}`);
}

/** @param {string} name @returns {Promise<any>} */
function loadScript(name) {
  return new Promise((resolve, reject) => {
    const script = h("script", {
      src: `replays/${name}.js`,
      load: (event) => resolve(event.target.replay),
      error: () => reject(new Error("That is not part of this export.")),
    });
    script.nonce = document.querySelector("style")?.nonce;
    document.head.append(script);
  });
}

/**
 * One page of games, newest first.
 * @param {URLSearchParams} filter Any of `agent`, `game`, `forfeits` and `after`.
 * @param {number} limit
 * @returns {Promise<{ games: Game[], next: number | null }>}
 */
export async function loadGames(filter, limit) {
  if (archive) return sift(archive.data.games, filter, limit);
  const [query, games] = [new URLSearchParams(filter), /** @type {Game[]} */ ([])];
  query.set("newest", "true");
  for (;;) {
    query.set("limit", `${limit - games.length}`);
    const page = await request(`games?${query}`);
    games.push(...page.games);
    if (page.next === null || games.length >= limit) return { games, next: page.next };
    query.set("after", page.next);
  }
}

/** @param {Game[]} all @param {URLSearchParams} filter @param {number} limit */
function sift(all, filter, limit) {
  const wanted = all.filter((game) => {
    const seats = filter.has("forfeits") ? game.forfeits.map(({ seat }) => game.seats[seat]) : game.seats;
    const played = seats.some(({ agent }) => agent === (filter.get("agent") ?? agent));
    return played && game.game === (filter.get("game") ?? game.game) && game.id < +(filter.get("after") ?? Infinity);
  });
  return { games: wanted.slice(0, limit), next: wanted.length > limit ? wanted[limit - 1].id : null };
}

/** @type {Map<string, string>} */
let skins = new Map();

export async function loadSkins() {
  skins = new Map(Object.entries(await load("skins")));
}

/** The address of an agent's picture, if it has one. @param {string} agent */
export function skinOf(agent) {
  const skin = skins.get(agent);
  return archive || !skin ? skin : `api/skins/${encodeURIComponent(agent)}?${skin}`;
}
