// A student checks their game with nothing but a browser.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { PAGE, check, fails, file, open, program, verdicts } from "./homework.js";
import { audit, newBrowser, root } from "./site.js";

const [browser, folder] = [await newBrowser(), mkdtempSync(join(tmpdir(), "guess-"))];
after(() => browser.close().finally(() => rmSync(folder, { recursive: true })));

const read = (path) => readFileSync(path, "utf8");
const GAME = read(join(root, "tests/data/scenarios/close.py"));
const RIGHT = { runs: "pass", win: "pass", feedback: "pass", random: "pass", "secret-hidden": "pass" };
const required = (all) => Object.fromEntries(Object.keys(RIGHT).map((id) => [id, all[id]]));
const text = (page, id = "results") => page.locator(`#${id}`).innerText();
const shared = await open(browser);
const play = (code, ...others) => check(shared, [file("game.py", code), ...others], "any");

test("every Python program fails the checks that the command fails", async () => {
  assert.ok(statSync(PAGE).size < 12e6);
  const names = readdirSync(program(""), { recursive: true }).filter((name) => name.endsWith(".py"));
  const [page, command] = [{}, {}];
  for (const name of names) {
    const verdicts = await check(shared, program(name), name.split("/")[0]);
    page[name] = verdicts.runs ? fails(verdicts) : await text(shared, "problem");
    command[name] = [...read(program(`${name}.expected`)).matchAll(/^fail (\S+):/gm)].map((it) => it[1]).sort();
  }
  assert.ok(names.length > 80);
  assert.deepEqual(page, command);
});

test("pasted code is checked, mended and checked again by keyboard, on a small dark screen", async () => {
  const page = await open(browser, { viewport: { width: 320, height: 568 }, colorScheme: "dark" });
  await audit(page, "homework-empty");
  const type = async (code) => {
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(code);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    return verdicts(page);
  };
  for (let tab = 0; tab < 3; tab++) await page.keyboard.press("Tab");
  assert.deepEqual(fails(await type(GAME.replace("randint(1", "randint(0"))), ["random"]);
  assert.match(await text(page), /preview[^]*Has clear names[^]*4 of 5[^]*The secret can be 0[^]*line 4 of game.py/);
  assert.match(await page.locator(".source .marked").first().innerText(), /randint\(0/);
  assert.match(await text(page, "reminder"), /Copy it to your own file/);
  await audit(page, "homework-result");
  await page.keyboard.press("Shift+Tab");
  assert.deepEqual(required(await type(GAME)), RIGHT);
  await page.context().close();
});

test("helpers, notebooks and dropped files are taken, and another language is turned away", async () => {
  const helped = GAME.replace("import random", "from helper import draw").replace("random.randint(1, 100)", "draw()");
  const helper = file("helper.py", Buffer.from("\ufeffimport random\r\ndraw = lambda: random.randint(1, 100)", "utf16le"));
  assert.deepEqual(required(await play(helped, helper)), RIGHT);
  const cells = ["%pip install x", GAME].map((source) => ({ cell_type: "code", source }));
  assert.deepEqual(required(await check(shared, file("game.ipynb", JSON.stringify({ cells })))), RIGHT);
  await shared.locator("textarea").fill("1 / 0");
  await shared.getByRole("button", { name: "Check again" }).click();
  assert.deepEqual(fails(await verdicts(shared)), ["runs"]);

  await shared.evaluate((code) => {
    const [event, dataTransfer] = [new Event("drop"), new DataTransfer()];
    dataTransfer.items.add(new File([code], "dropped.py"));
    document.dispatchEvent(Object.assign(event, { dataTransfer }));
  }, GAME);
  assert.deepEqual(required(await verdicts(shared)), RIGHT);
  assert.deepEqual(await check(shared, program("any/Think.java")), {});
  assert.match(await text(shared, "problem"), /only Python.*Think.java/);
});

test("a teacher saves a copy that is fixed to her own file, with its scenarios", async () => {
  const rules = read(join(root, "docs/teaching.md")).split("## Your own rules")[1].match(/```toml\n([^]*?)```/)[1];
  const page = await open(browser);
  await page.getByText("For teachers").click();
  await page.setInputFiles("#own", file("my.toml", rules.replace("secret+5", "secert")));
  await verdicts(page);
  assert.match(await text(page, "problem"), /my.toml, line 8/);
  assert.ok(await page.getByRole("button", { name: "Save a copy" }).isDisabled());
  await page.setInputFiles("#own", file("my.toml", `# </script><!--\n${rules}`));
  await verdicts(page);
  assert.match(await text(page), /Warns when close \(2 points\)/);
  await audit(page, "homework-teacher");
  // What the button hands to the browser, since Playwright cannot take a download from every Firefox.
  await page.evaluate(() => (URL.createObjectURL = (blob) => ((window.saved = blob), "#")));
  await page.getByRole("button", { name: "Save a copy" }).click();
  writeFileSync(join(folder, "fixed.html"), await page.evaluate(() => window.saved.text()));
  await page.context().close();

  const copy = await open(browser, {}, join(folder, "fixed.html"));
  assert.deepEqual(await copy.locator("option").allInnerTexts(), ["my.toml"]);
  assert.equal(await copy.getByText("For teachers").count(), 0);
  const found = await check(copy, file("game.py", GAME.replace("<= 5", "< 5")));
  assert.deepEqual([fails(found), found["q quits"]], [["Warns when close"], "pass"]);
  await copy.context().close();
});

test("a program makes no request, and its output stays text", async (t) => {
  const heard = [];
  const server = createServer((request, response) => (heard.push(request.url), response.end())).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const address = `http://127.0.0.1:${server.address().port}/`;
  await play(`print("<img src='${address}' onerror='document.title = 1'>")`);
  assert.match(await text(shared), /<img src/);
  await play(`import urllib.request\nprint(urllib.request.urlopen("${address}", timeout=1).read())`);
  // The policy must hold for the worker's own code too.
  const outcome = await shared.evaluate((address) => {
    const code = `fetch("${address}", { mode: "no-cors" }).then(() => "sent", () => "refused").then(postMessage)`;
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(code)}`, { type: "module" });
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  }, address);
  assert.deepEqual([outcome, heard, await shared.locator("#results img").count()], ["refused", [], 0]);
});

test("what a page cannot do is unknown, and a runaway program ends in words", async () => {
  for (const [code, verdict, words] of [
    ["import numpy", "unknown", /numpy.*together with the game/],
    ["import tkinter", "unknown", /tkinter/],
    ["import threading\nthreading.Thread(target=print).start()", "unknown", /needs a thread/],
    ["open('/tmp/left', 'w')", "unknown", /outside its own folder/],
    ["while True:\n  try: print('again')\n  except: pass", "fail", /prints without end/],
    ["def f(): f()\nf()", "fail", /RecursionError/],
    ["if True print(1)", "fail", /SyntaxError[^]*line 1 of game.py/],
  ]) {
    assert.equal((await play(code)).runs, verdict, code);
    assert.match(await text(shared), words);
  }
  await play("import numpy");
  assert.equal(await text(shared, "status"), "Checked: 0 of 5, and 5 points could not be tested.");
  for (const [code, words] of [["import os\nos.abort()", /Python broke down/], ["sum(range(10**15))", /20 seconds/]]) {
    assert.deepEqual(await play(code), {});
    assert.match(await text(shared, "problem"), words);
  }
  assert.deepEqual(required(await play(GAME)), RIGHT);
});

test("points that the teacher gives are not called untested", async () => {
  const rubric = "required = ['win']\n[[rubric]]\nname = 'Game'\npoints = 2\nchecks = ['runs', 'win']\n";
  await shared.setInputFiles("#own", file("style.toml", `${rubric}[[rubric]]\nname = 'Style'\npoints = 3`));
  await verdicts(shared);
  await check(shared, file("game.py", GAME));
  assert.match(await text(shared, "status"), /, and 3 points left to your teacher\.$/);
});

test("a file that is never closed is written when the program ends", async () => {
  const saves = 'def unused(): pass\nfile = open("scores.txt", "a")\nfile.write(f"{name} {80 - 10 * turn}\\n")\n';
  await shared.setInputFiles("#own", file("saves.toml", "required = ['score-file']"));
  await verdicts(shared);
  const found = await check(shared, file("game.py", `${GAME}\n${saves}`));
  assert.equal(found["score-file"], "pass");
});

test("nothing that one run leaves behind reaches the next", async () => {
  const litter = `import builtins, datetime, logging, os, random, string, sys
assert not (os.path.exists("left") or "LEFT" in os.environ or logging.root.handlers)
assert not any(hasattr(it, "left") for it in (builtins, string, random, random.Random, sys))
builtins.left = string.left = random.left = random.Random.left = sys.left = os.environ["LEFT"] = "1"
logging.basicConfig()
open("left", "w").write("1")
os.system("cls")
print("=" * os.get_terminal_size().columns)
`;
  const skip = file("quiet.toml", "required = ['win', 'feedback']\nskip = ['score-file']");
  await shared.setInputFiles("#own", skip);
  await verdicts(shared);
  // The clock and the system's own chance must be the same each time a run is repeated.
  const secret = "(datetime.datetime.now().microsecond // 1000 + os.urandom(1)[0]) % 100 + 1";
  const found = await check(shared, file("game.py", litter + GAME.replace("random.randint(1, 100)", secret)));
  assert.deepEqual([found.runs, found.win, found.feedback], ["pass", "pass", "pass"]);
  await play("import json\njson.JSONDecoder.left = 1");
  assert.deepEqual(required(await play(`import json\nassert not hasattr(json.JSONDecoder, "left")\n${GAME}`)), RIGHT);
});
