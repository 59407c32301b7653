// `check.html`, opened from the disk. `scripts/page` builds it.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./site.js";

export const PAGE = join(root, "dist/check.html");
export const program = (name) => join(root, "tests/programs", name);
export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export async function open(browser, options = {}, path = PAGE) {
  const page = await (await browser.newContext(options)).newPage();
  page.refusals = [];
  await page.goto(pathToFileURL(path).href);
  return page;
}

// The verdict of each check, once the check that is running has ended.
export async function verdicts(page) {
  await page.locator("#progress").waitFor({ state: "hidden", timeout: 200_000 });
  const all = await page.$$eval("[data-check]", (all) => all.map((it) => [it.dataset.check, it.dataset.verdict]));
  return Object.fromEntries(all);
}

export async function check(page, files, assignment) {
  // Choosing it as a person does would check the last files again.
  if (assignment) await page.locator("select#assignment").evaluate((list, name) => (list.value = name), assignment);
  await page.setInputFiles("input#files", files);
  return verdicts(page);
}

export const fails = (verdicts) => Object.keys(verdicts).filter((id) => verdicts[id] === "fail").sort();
