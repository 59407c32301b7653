// The site in real Chromium. CHROMIUM names the browser if it is not on the PATH,
// and SCREENSHOTS names a folder for a picture of every page that is audited.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "guess-"));
const scores = join(folder, "scores.csv");
let server, browser, baseURL;

before(async () => {
  copyFileSync(join(root, "tests/data/scores-v1.csv"), scores);
  const guess = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "debug/guess");
  server = spawn(guess, ["serve", "--port", "0", "--scores", scores]);
  baseURL = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim(),
  });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(folder, { recursive: true });
});

async function open(path, options = {}) {
  const page = await (await browser.newContext({ baseURL, ...options })).newPage();
  await page.goto(path);
  return page;
}

const loads = (page, action) => Promise.all([page.waitForEvent("load"), action()]);
const click = (page, name) => loads(page, () => page.getByRole("button", { name }).click());
const heading = (page) => page.locator("h1").innerText();

// Types into whatever has the focus, as a player without a mouse does.
async function enter(page, text) {
  await page.locator("input:focus").waitFor();
  await page.keyboard.type(String(text));
  await loads(page, () => page.keyboard.press("Enter"));
}

async function start(page, name, level) {
  await page.getByLabel("Your name").fill(name);
  await page.locator(`[value=${level}]`).check();
  await click(page, "Play");
}

test("a whole game by keyboard, with JavaScript off", async () => {
  const page = await open("/", { javaScriptEnabled: false });
  const elsewhere = [];
  page.on("request", (request) => request.url().startsWith(baseURL) || elsewhere.push(request.url()));
  await enter(page, "Grace");
  while (await page.locator("#left").count()) {
    const left = await page.locator("#left").innerText();
    const numbers = left.match(/\d+/g).map(Number);
    await enter(page, numbers[0] + ((numbers.at(-1) - 1) >> 1) * (/odd|even/.test(left) ? 2 : 1));
  }
  assert.match(await heading(page), /Congratulations, Grace!/);
  await page.reload();
  assert.equal(readFileSync(scores, "utf8").match(/,Grace,medium,won,/g).length, 1);
  await page.locator("h1:focus").waitFor();
  await page.keyboard.press("Tab");
  await loads(page, () => page.keyboard.press("Enter"));
  assert.ok(await page.getByLabel("Guess 1 of 7").isVisible());
  assert.deepEqual(elsewhere, []);
});

test("Reload, Back, a double click and a second tab cost no attempt", async () => {
  const page = await open("/");
  await start(page, "Ada", "devious");
  const tab = await page.context().newPage();
  await tab.goto("/play");
  await page.getByLabel("Guess 1 of 7").fill("50");
  await loads(page, () => page.getByRole("button", { name: "Guess" }).dblclick());
  await page.reload();
  await page.goBack();
  await enter(tab, 75);
  await page.goto("/play");
  for (const each of [page, tab]) assert.ok(await each.getByLabel("Guess 2 of 7").isVisible());
});

test("the leaderboard shows an edit without being touched", async () => {
  const page = await open("/scores");
  writeFileSync(scores, readFileSync(scores, "utf8").replace("=1+1", "=Edited"));
  await page.getByText("=Edited").waitFor();
  assert.equal(await page.getByText("=1+1").count(), 0);
  await page.close();
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 1280], ["light", 320], ["dark", 320]]) {
  test(`every page passes axe and fits ${width} px in ${colorScheme}`, async () => {
    const page = await open("/", { colorScheme, viewport: { width, height: 720 } });
    const errors = [];
    page.on("console", (message) => /Content Security/.test(message.text()) && errors.push(message.text()));
    async function audit(name) {
      if (process.env.SCREENSHOTS) {
        const path = join(process.env.SCREENSHOTS, `${name}-${colorScheme}-${width}.png`);
        await page.screenshot({ path, fullPage: true, caret: "initial" });
      }
      assert.deepEqual(errors, [], name);
      await page.evaluate(axe.source);
      const { violations, passes } = await page.evaluate(() => axe.run({ preload: false }));
      assert.deepEqual(violations.map((rule) => [rule.id, rule.nodes[0].html]), [], name);
      assert.ok(passes.some((rule) => rule.id === "color-contrast"), name);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    }
    await audit("home");
    await page.getByLabel("Highest number").first().waitFor({ state: "hidden" });
    await page.locator("[value=custom]").check();
    await page.getByLabel("Lowest number").fill("200");
    await start(page, "W".repeat(32), "custom");
    await audit("home-error");
    await page.getByLabel("Lowest number").fill("-9223372036854775808");
    await page.getByLabel("Attempts", { exact: true }).fill("1");
    await click(page, "Play");
    await audit("game-wide");
    await enter(page, 0);
    await audit("result-wide");

    await page.goto("/");
    await start(page, "Ada", "devious");
    for (const guess of [50, 75, 20]) await enter(page, guess);
    assert.equal(await page.locator("#guess").getAttribute("inputmode"), "numeric");
    await audit("game");
    for (const guess of [98, 86, 92, 95, 96]) await enter(page, guess);
    await audit("result");

    await page.goto("/reverse");
    await audit("reverse-setup");
    await page.getByLabel("My chances").fill("2");
    await click(page, "I have a number");
    await click(page, "50 is too high");
    await click(page, "Undo");
    await click(page, "50 is too low");
    await audit("reverse");
    await click(page, "75 is too high");
    await audit("reverse-beaten");
    await enter(page, 80);
    assert.ok(await page.getByText("80 does not fit").isVisible());

    for (const [name, path] of [["scores", "/scores?paused=true"], ["missing", "/nowhere"]]) {
      await page.goto(path);
      await audit(name);
    }
  });
}
