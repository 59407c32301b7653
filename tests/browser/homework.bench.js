// How long a student waits for `check.html`. Run `scripts/page`, and then `node homework.bench.js`.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { PAGE, check, fails, open, program } from "./homework.js";
import { newBrowser } from "./site.js";

console.log(`${(statSync(PAGE).size / 1e6).toFixed(1)} MB`);
for (const name of ["any/typical.py", "classic/ok.py", "levels/ok.py"]) {
  const times = [[], []];
  for (let round = 0; round < 5; round++) {
    const browser = await newBrowser();
    let [began, page] = [performance.now(), await open(browser)];
    for (const list of times) {
      const verdicts = await check(page, program(name), name.split("/")[0]);
      assert.deepEqual([verdicts.runs, fails(verdicts)], ["pass", []]);
      list.push((performance.now() - began) / 1000);
      began = performance.now();
    }
    await browser.close();
  }
  const [first, next] = times.map((list) => list.sort((a, b) => a - b)[2].toFixed(2));
  console.log(`${name}: the first verdict ${first} s after opening, the next ${next} s later`);
}
