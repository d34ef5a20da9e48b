// What the scripts share: a browser, the daemon's address, and the binary. They run in the arena.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const site = process.env.SITE;

export function hotbout(...words) {
  return execFileSync(process.env.HOTBOUT, words, { encoding: "utf8" }).trim();
}

/** Runs `steps` on a page, and fails on any error, dialog, breach of policy or outside request. */
export async function withPage(steps, device = {}) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const [page, troubles] = [await (await browser.newContext(device)).newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on("dialog", (dialog) => (troubles.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on("console", (message) => /Content Security|Trusted|attribute/.test(message.text()) && troubles.push(message.text()));
  page.on("request", (request) => /^http/.test(request.url()) && !request.url().startsWith(site) && troubles.push(request.url()));
  try {
    await steps(page);
    assert.deepEqual(troubles, []);
  } catch (error) {
    console.error(page.url(), troubles, await page.locator("body").innerText());
    throw error;
  } finally {
    await browser.close();
  }
}

/** Waits until exactly `count` elements match. */
export function counted(page, selector, count) {
  return page.waitForFunction(([wanted, total]) => document.querySelectorAll(wanted).length === total, [selector, count]);
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}
