// A team's token, and the form that drops its build.

import { load, request, token } from "./data.js";
import { fill, h } from "./dom.js";
import { alarm, card, field, name } from "./parts.js";

/** @param {Visit} visit */
export async function uploadPage(visit) {
  const [{ element: trouble, attempt }, body] = [alarm(), h("div", { class: "stack" })];
  const use = async (/** @type {string} */ value) => {
    if (!/^[!-~]*$/.test(value)) throw new Error("A token has only letters and digits.");
    token.set(value);
    const { holder } = await load("access");
    visit.refresh = undefined;
    body.replaceChildren(holder ? uploadForm(holder, visit, attempt, () => attempt(() => use(""))) : signIn());
  };
  const signIn = () => {
    const secret = h("input", { type: "password", required: true, autocomplete: "off" });
    return h(
      "form",
      { class: "stack", submit: (event) => (event.preventDefault(), attempt(() => use(secret.value.trim()))) },
      h("p", {}, "Your team's token lets you upload a build, read its logs and play against agents. The arena's owner makes one with ", h("code", {}, "hotbout token NAME"), "."),
      field("Token", secret),
      h("div", {}, h("button", { class: "main" }, "Sign in")),
    );
  };
  await use(token.get());
  fill(visit.root, h("h1", {}, "Upload"), h("div", { class: "pair" }, card("Your team", "", body, trouble)));
}

/**
 * @param {{ name: string, staff: boolean }} holder @param {Visit} visit
 * @param {(work: () => Promise<unknown>) => unknown} attempt @param {() => unknown} signOut
 */
function uploadForm(holder, visit, attempt, signOut) {
  const team = h("input", { value: holder.name, required: true, readonly: !holder.staff });
  const [file, sent, state] = [h("input", { type: "file", required: true }), h("p", { role: "status" }), h("div", { class: "stack" })];
  visit.refresh = async () => {
    const agent = /** @type {Agent | null} */ (await load("agents", team.value).catch(() => null));
    const build = agent?.build ? ` plays with build ${agent.build.slice(0, 8)}.` : " has no good build.";
    const { notes } = /** @type {Overview} */ (await load("overview"));
    fill(
      state,
      notes.filter((note) => note.agent === team.value).map(({ text }) => h("p", {}, text)),
      agent && h("p", {}, name(agent.name), build),
      agent?.rejected && h("pre", { class: "bad" }, agent.rejected),
      agent?.receipts.map(receipt),
    );
  };
  visit.refresh();
  const send = async () => {
    const [chosen] = file.files ?? [];
    const ending = /\.(tar\.gz|[a-z0-9]+)$/i.exec(chosen.name)?.[0].toLowerCase() ?? "";
    sent.textContent = "";
    await request(`agents/${encodeURIComponent(team.value + ending)}`, { method: "PUT", body: chosen });
    sent.textContent = `${chosen.name} has arrived.`;
  };
  return h(
    "form",
    { class: "stack", submit: (event) => (event.preventDefault(), attempt(send)) },
    field("Agent", team),
    field("A build, a zip or tar.gz of one, or a PNG or SVG picture for its pieces", file),
    h("div", { class: "row" }, h("button", { class: "main" }, "Upload"), h("button", { type: "button", click: signOut }, "Sign out")),
    sent,
    state,
  );
}

/** @param {Receipt} receipt */
function receipt({ file, arrived_ms, hash, accepted }) {
  const fate = accepted ? "was accepted" : "was rejected";
  return h("p", { class: "faint" }, `Receipt: ${file} arrived at ${new Date(arrived_ms).toLocaleString()}, and ${fate}. `, hash && h("code", { title: hash }, hash.slice(0, 16)));
}
