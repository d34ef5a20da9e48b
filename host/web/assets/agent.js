// One agent: its ratings, tests, builds, faults and games.

import { history } from "./charts.js";
import { archive, load } from "./data.js";
import { fill, h } from "./dom.js";
import { gameList } from "./games.js";
import { badge, card, gameLink, moment, name, rating, table, testProgress, verdictBadge } from "./parts.js";

/** @param {Visit} visit */
export async function agentPage(visit) {
  const about = h("div", { class: "stack" });
  const show = async () => {
    const agent = /** @type {Agent} */ (await load("agents", visit.subject));
    fill(about, describe(agent));
    return { games: agent.places.map(({ game }) => game) };
  };
  const list = await gameList(new URLSearchParams({ agent: visit.subject }), await show());
  visit.root.append(about, list.element);
  visit.refresh = async () => list.refresh(await show());
}

/** @param {Agent} agent */
function describe(agent) {
  const state = agent.build ? `build ${agent.build.slice(0, 8)}` : "not playing";
  const challenge = `#/play?agent=${encodeURIComponent(agent.name)}`;
  const tests = agent.builds.flatMap((build) => build.tests).slice(0, 12).map((test) => testProgress(test));
  const secret = agent.private && !archive && h("p", { class: "faint" }, "The team's ", h("a", { href: "#/upload" }, "token"), " shows the reasons.");
  return [
    h(
      "div",
      { class: "row ends" },
      h("h1", {}, name(agent.name, false), " ", h("small", {}, agent.house ? `house agent, ${state}` : state)),
      agent.build && !archive && h("a", { class: "button", href: challenge }, "Play against it"),
    ),
    agent.notes.length > 0 && card("In the drop folder", "", agent.notes.map((note) => h("p", {}, note))),
    agent.rejected && card("The newest file was rejected", "", h("pre", { class: "bad" }, agent.rejected), secret),
    agent.skin_error && card("The skin is not used", "", h("p", { class: "bad" }, agent.skin_error)),
    h("div", { class: "pair" }, agent.places.map(place), builds(agent), tests.length > 0 && card("Regression tests", "", tests)),
    agent.faults.length > 0 && card("Faults", "the newest", agent.faults.map((game) => faults(game, agent.name)), secret && secret.cloneNode(true)),
  ];
}

/** @param {Place} place */
function place({ game, rank, of, row, ratings, opponents }) {
  const against = table(opponents, [
    ["Opponent", "", ({ agent }) => name(agent)],
    ["Points", "number", ({ points, games }) => `${points} of ${games}`],
    ["Share", "number", ({ points, games }) => `${Math.round((100 * points) / games)}%`],
  ]);
  const repeats = row.repeats > 0 && `; the rating leaves out ${row.repeats} repeats of earlier games`;
  against.classList.add("short");
  return card(
    game,
    `place ${rank} of ${of}`,
    h("p", {}, rating(row), ` Elo; won ${row.wins}, drawn ${row.draws}, lost ${row.losses}`, repeats),
    ratings.length > 0 && history(ratings),
    h("details", {}, h("summary", {}, "Against each opponent"), against),
  );
}

/** @param {Agent} agent */
function builds(agent) {
  /** @type {[string, string, typeof provenance]} */
  const source = ["Source", "source", provenance];
  const list = table(agent.builds, [
    ["Build", "", ({ build, playing }) => [h("code", {}, build.slice(0, 8)), playing && badge("playing", "good")]],
    ["Verdict", "", ({ verdict, tests }) => gravestVerdict(tests.filter((test) => test.verdict === verdict))],
    ["Came", "", (build) => moment(build.arrived_ms)],
    ...(agent.builds.some(({ commit, engine }) => commit || engine) ? [source] : []),
  ]);
  list.classList.add("short");
  return agent.builds.length > 0 && card("Builds", "", list);
}

/** @param {Provenance} build */
function provenance({ commit, subject, modified, engine }) {
  const hash = commit && h("code", { title: modified && "with uncommitted changes" }, `${commit.slice(0, 8)}${modified ? "+" : ""} `);
  return h("span", {}, hash, subject && h("bdi", {}, `${subject} `), engine && h("small", {}, h("bdi", {}, engine)));
}

/** @param {Test[]} tests Those of a build that share its gravest verdict. */
function gravestVerdict(tests) {
  const gravest = tests.find(({ headline }) => headline === "regression" || headline === "no worse") ?? tests.at(-1);
  return gravest ? verdictBadge(gravest) : h("small", {}, "untested");
}

/** @param {Game} game @param {string} agent */
function faults(game, agent) {
  const own = game.forfeits.filter(({ seat }) => game.seats[seat].agent === agent);
  const fault = (/** @type {Forfeit} */ { seat, kind, ply, detail, log }) => [
    h(
      "p",
      {},
      [badge(kind, "bad"), " ", gameLink(game.id, ply)],
      ` ${game.game}, build ${game.seats[seat].build.slice(0, 8)}, move ${ply + 1}${detail && ": "}${detail}`,
    ),
    log && h("details", {}, h("summary", {}, "Its log"), h("pre", {}, log)),
  ];
  return h("div", {}, own.map(fault));
}
