// Picks the page for the address, and keeps it up to date.

import { agentPage } from "./agent.js";
import { coursePage } from "./course.js";
import { archive, load, loadSkins } from "./data.js";
import { fill, h } from "./dom.js";
import { gamesPage } from "./games.js";
import { playPage } from "./play.js";
import { puzzlesPage } from "./puzzles.js";
import { logPage, replayPage } from "./replay.js";
import { setupPage } from "./setup.js";
import { standingsPage } from "./standings.js";
import { tuningPage } from "./tuning.js";
import { uploadPage } from "./upload.js";

/** @type {{ path: string, page: (visit: Visit) => Promise<void>, tab?: string, needsDaemon?: boolean, needs?: "course" | "heuristics" | "tunings" }[]} */
const PAGES = [
  { path: "", page: standingsPage, tab: "Standings" },
  { path: "games", page: gamesPage, tab: "Games" },
  { path: "course", page: coursePage, tab: "Course", needs: "course" },
  { path: "puzzles", page: puzzlesPage, tab: "Rush Hour", needs: "heuristics" },
  { path: "tuning", page: tuningPage, tab: "Tuning", needs: "tunings" },
  { path: "play", page: setupPage, tab: "Play", needsDaemon: true },
  { path: "upload", page: uploadPage, tab: "Upload", needsDaemon: true },
  { path: "agent", page: agentPage },
  { path: "game", page: replayPage },
  { path: "log", page: logPage, needsDaemon: true },
  { path: "seat", page: playPage, needsDaemon: true },
];
const ROUTES = PAGES.filter(({ needsDaemon }) => !(needsDaemon && archive));

/** Some exports are of one page alone. */
const onlyPage = archive && { site: null, replay: "game", tuning: "tuning" }[archive.kind];

const [main, nav, link] = ["main", "nav", "#link"].map((it) => /** @type {HTMLElement} */ (document.querySelector(it)));
let leaving = new AbortController();
/** @type {Visit | undefined} */
let visit;
/** @type {EventSource | undefined} */
let stream;
let seen = { data: "", skins: "", tabs: "" };

function currentAddress() {
  const address = new URL(location.hash.slice(1).replace(/^\/*/, "/"), "http://page");
  const [, path, subject = ""] = address.pathname.split("/");
  return { path: onlyPage ?? path, subject, query: address.searchParams };
}

/** A page with nothing to show has no tab. */
async function showTabs() {
  if (onlyPage) return;
  const overview = /** @type {Overview} */ (await load("overview"));
  const tabs = ROUTES.filter(({ tab, needs }) => tab && (!needs || overview[needs].length));
  const current = currentAddress().path;
  fill(nav, tabs.map(({ path, tab }) => h("a", { href: `#/${path}`, "aria-current": path === current && "page" }, tab)));
}

function showTitle() {
  document.title = [main.querySelector("h1")?.firstChild?.textContent, "hotbout"].filter(Boolean).join(" · ");
}

/**
 * Fills a page, and says whether it could. One that fails is tried again whenever the arena
 * changes, since its agent or its game may be yet to come.
 * @param {Visit} next @param {() => Promise<void>} render
 */
async function renderOrWait(next, render) {
  const notice = next.root.querySelector("[role=alert]");
  next.refresh = undefined;
  try {
    await render();
    notice?.remove();
    return true;
  } catch (error) {
    fill(next.root, h("p", { class: "card", role: "alert" }, error instanceof Error ? error.message : `${error}`));
    next.refresh = async () => {
      if (!(await renderOrWait(next, render)) || next.signal.aborted) return;
      showTitle();
      follow();
    };
    return false;
  }
}

async function open() {
  leaving.abort();
  leaving = new AbortController();
  const { path, subject, query } = currentAddress();
  const route = ROUTES.find((known) => known.path === path);
  /** @type {Visit} */
  const next = { root: h("div", { class: "stack" }), subject, query, signal: leaving.signal };
  await renderOrWait(next, async () => {
    await Promise.all([loadSkins(), showTabs()]);
    if (!route) throw new Error("There is no such page.");
    next.subject = decodeURIComponent(subject);
    await route.page(next);
  });
  if (next.signal.aborted) return;
  main.replaceChildren(next.root);
  showTitle();
  if (visit) main.focus({ preventScroll: true });
  scrollTo(0, 0);
  visit = next;
  follow();
}

/** Only a page in sight listens, as a browser allows a site few connections. */
function follow() {
  stream?.close();
  if (archive || document.hidden) return;
  const source = (stream = new EventSource(`api/live?boards=${Boolean(visit?.boards)}`));
  source.addEventListener("open", () => (link.textContent = ""));
  source.addEventListener("boards", (event) => visit?.boards?.(JSON.parse(event.data)));
  source.addEventListener("changed", (event) => refresh(JSON.parse(event.data)));
  source.addEventListener("error", () => {
    link.textContent = "Not live: trying again";
    // The browser tries again by itself, unless it was refused.
    if (source.readyState === EventSource.CLOSED) setTimeout(() => stream === source && follow(), 10_000);
  });
}

let refreshing = Promise.resolve();

/** One refresh runs at a time, and only the newest waits. @param {typeof seen} stamp */
function refresh(stamp) {
  const before = seen;
  seen = stamp;
  const run = async () => {
    if (stamp.skins !== before.skins) await loadSkins();
    if (stamp.tabs !== before.tabs) await showTabs();
    if (stamp === seen) await visit?.refresh?.();
  };
  refreshing = refreshing.then(run).catch((error) => void (link.textContent = error.message));
}

addEventListener("hashchange", open);
document.addEventListener("visibilitychange", follow);
open();
