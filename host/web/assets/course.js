// The course's qualification and leagues. Grades are not among them.

import { load } from "./data.js";
import { fill, h } from "./dom.js";
import { card, table } from "./parts.js";

/** @param {Visit} visit */
export async function coursePage(visit) {
  const body = h("div", { class: "stack" });
  visit.refresh = async () => {
    const { course } = /** @type {Overview} */ (await load("overview"));
    fill(body, course.length ? course.map(sheet) : h("p", { class: "card" }, "No course has been run here."));
  };
  await visit.refresh();
  fill(visit.root, h("h1", {}, "Course"), body);
}

/** @param {Sheet} sheet */
function sheet({ title, header, rows }) {
  const isNumber = (/** @type {number} */ at) => rows.every((row) => !Number.isNaN(Number(row[at])));
  const columns = table(rows, header.map((heading, at) => [heading.replaceAll("_", " "), isNumber(at) ? "number" : "", (row) => h("bdi", {}, row[at])]));
  return card(title, "", rows.length ? columns : h("p", { class: "faint" }, "Nobody."));
}
