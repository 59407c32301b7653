// From a Moodle download to the files for uploading.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { audit, click, guess, heading, launch, listen, loads, root } from "./site.js";

const { open, folder, stop } = await launch();
after(stop);

const LAPTOP = { width: 1366, height: 650 };
const data = (name) => join(root, "tests/data", name);
const run = (...args) => spawnSync(guess, args, { cwd: folder, encoding: "utf8" });
const press = async (page, ...keys) => {
  await page.locator(":is(input, a, button):focus").waitFor();
  for (const key of keys) await page.keyboard.press(key);
  await loads(page, () => page.keyboard.press("Enter"));
};

async function mark(t, results) {
  const server = await listen(["mark", results], folder);
  t.after(server.kill);
  return server.teacher;
}

test("a class is checked, decided by keyboard with JavaScript off, updated and exported", async (t) => {
  writeFileSync(join(folder, "my.toml"), "range = [1, 100]\nrequired = ['win', 'feedback', 'out-of-range']");
  assert.equal(run("check", "--assignment", "my.toml", data("downloads/moodle-plain.zip"), "--out", "results").status, 1);
  const page = await open(await mark(t, "results"), { javaScriptEnabled: false, viewport: LAPTOP });
  await press(page);
  assert.match(await heading(page), /Eve Draft/);
  await press(page, "Space");
  assert.match(await page.getByRole("status").innerText(), /Saved: Eve Draft, 3 of 4/);
  assert.match(await heading(page), /小明 王/);
  await press(page, "ArrowDown");
  await page.getByText("Everyone is done").waitFor();

  await loads(page, () => page.getByRole("link", { name: "Ada Lovelace" }).first().click());
  await page.getByLabel("Points for Guesses out of range").fill("1");
  await page.getByLabel("Comment").fill("0 < 1, so that is fine.");
  await click(page, "Save and preview");
  assert.match(await page.locator("main").innerText(), /4 of 4[^]*0 < 1, so that is fine/);
  assert.equal(await page.getByText("0 is out of range").count(), 0);

  const again = join(folder, "late/Eve Draft_22_assignsubmission_file");
  mkdirSync(again, { recursive: true });
  writeFileSync(join(again, "guess.py"), readFileSync(data("class/guess.py")));
  assert.match(run("check", "--update", "late", "--out", "results").stderr, /changed: Eve Draft\n.*1 of 5/);
  const exported = () => run("export", "results", data("downloads/moodle-plain.csv")).stdout;
  assert.match(exported(), /4 of 8[^]*look again.*\n +Eve Draft/);
  await page.goto(new URL("/", page.url()).href);
  await press(page);
  await page.getByText("Look again").waitFor();
  await page.getByText("not counted now").waitFor();
  await click(page, "Save and next");
  assert.match(exported(), /5 of 8/);
  const rows = readFileSync(join(folder, "results/upload/grades.csv"), "utf8").split("\n").slice(1, 6);
  assert.deepEqual(rows.map((row) => row.split(",")[4]), ["10.00", "7.50", "0.00", "7.50", "10.00"]);
  assert.match(rows[0], /"0 &lt; 1, so that is fine."$/);
});

test("every page passes axe, and a student's fits a laptop", async (t) => {
  const game = readFileSync(data("class/guess.sh"), "utf8");
  for (const [name, text] of [["a/g.sh", game.replace("-lt 1 ]", "-lt 0 ]")], ["a/plan.txt", "A plan"], ["b/g.sh", "fi"], ["c/g.sh", "fi"]]) {
    mkdirSync(join(folder, "hw", name, ".."), { recursive: true });
    writeFileSync(join(folder, "hw", name), text);
  }
  run("check", "--assignment", "levels-125", "hw", "--out", "out");
  const teacher = await mark(t, "out");
  for (const [colorScheme, viewport] of [["light", LAPTOP], ["dark", LAPTOP], ["light", { width: 320, height: 568 }]]) {
    const page = await open(teacher, { colorScheme, viewport });
    const check = (name) => audit(page, `${name}-${colorScheme}-${viewport.width}`);
    await check("marking-class");
    for (const slug of ["b", "a"]) {
      await page.goto(new URL(`/student/${slug}`, teacher).href);
      await check(`marking-${slug}`);
      const { y, height } = await page.getByRole("button", { name: "Save and next" }).boundingBox();
      assert.ok(viewport != LAPTOP || y + height <= LAPTOP.height, slug);
      const gaps = await page.locator("nav button").evaluateAll((all) => all.map((it) => getComputedStyle(it).paddingLeft));
      assert.ok(gaps.length > 1 && gaps.every((gap) => parseFloat(gap) > 4), "the links in the header stand apart");
      await page.getByLabel("Comment", { exact: true }).fill(`For ${slug}`);
      await page.getByLabel("Points for Functions").fill("11");
      await click(page, "Save and next");
      await check("marking-mistake");
      await page.locator("input:focus").fill("5");
      await click(page, "Save and next");
    }
    await page.goto(`file://${folder}/out/index.html`);
    await check("marks");
    await loads(page, () => page.getByRole("link", { name: "a", exact: true }).first().click());
    await check("feedback");
  }
});

test("a fix is tried by keyboard, and a narrow page opens at the name", async (t) => {
  mkdirSync(join(folder, "slips"));
  for (const name of ["a", "b"]) writeFileSync(join(folder, `slips/${name}.sh`), "if then\n" + readFileSync(data("class/guess.sh"), "utf8"));
  run("check", "--assignment", "classic", "slips", "--out", "slipped");
  const page = await open(await mark(t, "slipped"), { viewport: { width: 900, height: 700 } });
  await press(page);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await press(page);
  await page.getByText("Nothing is saved yet").waitFor();
  await page.getByLabel("Comment", { exact: true }).fill("Typed first");
  await page.getByRole("button", { name: "Try a fix" }).focus();
  await press(page);
  await audit(page, "marking-fix");
  await page.locator("textarea:focus").waitFor();
  for (const key of ["Control+Home", "Shift+ArrowDown", "Delete", "Tab"]) await page.keyboard.press(key);
  await loads(page, () => page.keyboard.press("Enter"));
  assert.match(await page.getByRole("status").innerText(), /Saved: a, 9 of 10/);
  assert.equal(await page.getByLabel("Comment", { exact: true }).inputValue(), "Typed first");
  await audit(page, "marking-fixed");
});
