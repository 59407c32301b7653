// A server and a real browser for the tests of one file. CHROMIUM names the browser if it is not
// on the PATH, FIREFOX names a Firefox to use instead, and SCREENSHOTS names a folder for a picture
// of every page that is audited. Playwright is pinned, since 1.65 cannot drive Debian's Firefox.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const guess = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "debug/guess");
export const which = (name) => String(execFileSync("which", [name])).trim();

// Runs a command that serves, until it has printed the teacher's link.
export async function listen(args, cwd) {
  const server = spawn(guess, args, { cwd });
  let local;
  for await (const line of createInterface(server.stdout)) {
    local ??= line.match(/http:..127[^/]+/)?.[0];
    const teacher = line.match(/http:\S+key=\w+/)?.[0];
    const kill = () => (server.kill(), once(server, "exit"));
    if (teacher) return { teacher, local, baseURL: new URL("/", teacher).href, kill };
  }
}

async function serve(rows = "") {
  const folder = mkdtempSync(join(tmpdir(), "guess-"));
  const scores = join(folder, "scores.csv");
  writeFileSync(scores, rows);
  const server = await listen(["serve", "--port", "0", "--scores", scores]);
  return { ...server, folder, scores, stop: () => server.kill().then(() => rmSync(folder, { recursive: true })) };
}

export const newBrowser = () =>
  process.env.FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: which(process.env.FIREFOX) })
    : chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium") });

export async function launch(rows) {
  const [site, browser] = [await serve(rows), await newBrowser()];
  async function open(path, options = {}) {
    const page = await (await browser.newContext({ baseURL: site.baseURL, ...options })).newPage();
    page.refusals = [];
    page.on("console", (line) => /Content Security/.test(line.text()) && page.refusals.push(line.text()));
    await page.goto(path);
    return page;
  }
  return { ...site, open, stop: () => browser.close().finally(site.stop) };
}

export const loads = (page, action) => Promise.all([page.waitForEvent("load"), action()]);
export const click = (page, name) => loads(page, () => page.getByRole("button", { name }).click());
export const heading = (page) => page.locator("h1").innerText();

// Types into whatever has the focus, as a player without a mouse does.
export async function enter(page, text) {
  await page.locator("input:focus").waitFor();
  await page.keyboard.type(String(text));
  await loads(page, () => page.keyboard.press("Enter"));
}

export async function start(page, name, level) {
  await page.getByLabel("Your name").fill(name);
  await page.locator(`[value=${level}]`).check();
  await click(page, "Play");
}

// The middle of the candidates in words such as "51–99, odd, 25 left".
export function middle(left) {
  const numbers = left.replaceAll(",", "").match(/\d+/g).map(Number);
  return numbers[0] + ((numbers.at(-1) - 1) >> 1) * (/odd|even/.test(left) ? 2 : 1);
}

export async function halve(page) {
  while (await page.locator("#left").count()) await enter(page, middle(await page.locator("#left").innerText()));
}

export async function audit(page, name) {
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true, caret: "initial" });
  }
  assert.deepEqual(page.refusals, [], name);
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => axe.run({ preload: false }));
  assert.deepEqual(violations.map((rule) => [rule.id, rule.nodes[0].html]), [], name);
  assert.ok(passes.some((rule) => rule.id === "color-contrast"), name);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
}

export const isHitAtOnce = (control) =>
  control.evaluate((control) => {
    const form = control.closest("form");
    form.replaceWith(form); // As if the page had just come.
    control.scrollIntoView();
    const { x, y } = control.getBoundingClientRect();
    return document.elementFromPoint(x + 20, y + 15) === control;
  });
