// A lesson, and the projector's pages.
import assert from "node:assert/strict";
import { createServer, request } from "node:http";
import { once } from "node:events";
import { after, test } from "node:test";
import { audit, click, enter, halve, heading, isHitAtOnce, launch, listen, loads, middle } from "./site.js";

const PROJECTORS = [[1280, 720, "light"], [1024, 768, "dark"]];

// Short, long and right-to-left names, which differ only at their ends.
const STEMS = ["Player", "A player with a very long name", "اللاعب صاحب الاسم الطويل", "Player"];
const name = (number) => `${STEMS[number % 4]}${number % 4 == 1 ? "" : " "}${number}`;

let rows = "name,level,result,score,max\n";
for (const level of ["easy", "medium", "hard", "adaptive"]) {
  for (let number = 50; number < 62; number++) rows += `${name(number)},${level},won,${200 - number},1000000\n`;
}
const { open, folder, baseURL, teacher, stop } = await launch(rows);
after(stop);

const pane = (page) => page.frameLocator("iframe");

// Two in three halve, and the others guess a third of the way up.
async function bot(number) {
  const send = (path, form, cookie = "") =>
    fetch(baseURL + path, { method: form ? "POST" : "GET", body: form && new URLSearchParams(form), headers: { cookie }, redirect: "manual" });
  const cookie = (await send("start", { name: name(number), confirm: name(number) })).headers.get("set-cookie").split(";")[0];
  for (;;) {
    const page = await (await send("play", undefined, cookie)).text();
    const left = page.match(/id="left">([^<]+)/)?.[1];
    if (!left) return;
    const [lowest, best] = [parseInt(left.replaceAll(",", "")), middle(left)];
    const guess = number % 3 ? best : lowest + 2 * Math.floor(((best - lowest) * (1 + (number % 7))) / 24);
    await send("guess", { step: page.match(/name="step" value="(\d+)/)[1], guess }, cookie);
  }
}

async function assertItFits(path, label, names) {
  for (const [width, height, colorScheme] of PROJECTORS) {
    const page = await open(`${path}?paused=true`, { viewport: { width, height }, colorScheme });
    await audit(page, `${label}-${width}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight), `${label} ${width}`);
    const isWhole = (all) => all.map((one) => one.scrollWidth <= one.parentElement.clientWidth);
    assert.deepEqual(await page.locator("bdi").evaluateAll(isWhole), Array(names).fill(true));
    // With uneven rows, the fit would hold for this ranking only.
    const heights = await page.locator(".ranked li").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().height));
    assert.ok(heights.every((height) => Math.abs(height - heights[0]) < 0.5), `${label} ${width}: ${heights}`);
    await page.close();
  }
}

test("four boards of long names fit a projector", () => assertItFits("/scores", "boards", 40));

test("a lesson of seven rounds for 40, with JavaScript off", async () => {
  const [desk, player] = [await open(teacher, { javaScriptEnabled: false }), await open("/", { javaScriptEnabled: false })];
  assert.equal(desk.url(), `${baseURL}teacher`);
  for (const max of ["100", "1000", "7", "8", "9", "10", "1000000"]) {
    await desk.locator("[value=custom]").check();
    await desk.getByLabel("Highest number").fill(max);
    await click(desk, "Start the round");
    if (max == "100") {
      await player.reload();
      await enter(player, "Player 40");
    } else {
      if (max.length < 3) await player.reload();
      await loads(player, () => (max.length < 3 ? player : pane(player)).getByRole("button", { name: /Play round/ }).click());
    }
    await halve(player);
    for (let number = 1; number < 40; number++) await bot(number);
    if (max == "100") await assertItFits("/class", "class-on", 40);
    await click(desk, "End the round");
    if (max == "100" || max == "1000000") await assertItFits("/class", `class-${max}`, 40);
  }
  await click(desk, "Hide Player 40");
  assert.match(await desk.getByRole("alert").innerText(), /Player 40\u2069? is hidden/);
  await pane(player).getByText("Please choose another").waitFor();
  await desk.getByText("1 hidden name").click();
  await click(desk, "Show Player 40");
  await player.goto("/play");
  assert.match(await heading(player), /Congratulations, Player 40/);
});

test("a class too large for the projector is told how many more there are", async () => {
  const desk = await open(teacher);
  await click(desk, "Start the round");
  for (let number = 1; number < 44; number++) await bot(number);
  await click(desk, "End the round");
  await assertItFits("/class", "class-large", 40);
  await desk.goto("/class?paused=true");
  await loads(desk, () => desk.getByRole("link", { name: "and 3 more" }).click());
  assert.equal(await desk.locator(".ranked li").count(), 43);
});

test("the lesson's other pages pass axe on a phone", async () => {
  const viewport = { width: 320, height: 640 };
  const [desk, player] = [await open(teacher, { viewport }), await open("/class?paused=true", { viewport })];
  await audit(player, "class-phone");
  await desk.locator("[value=medium]").check();
  await click(desk, "Start the round");
  await audit(desk, "teacher");
  assert.equal(await isHitAtOnce(desk.getByRole("button", { name: /^Hide A/ }).first()), false);
  await player.goto("/");
  await audit(player, "join");
  await enter(player, "Late");
  await audit(player, "round-game");
  await halve(player);
  await click(desk, "Start the round");
  await player.goto("/play");
  await audit(player, "round-offer");
});

const serve = (...flags) => listen(["serve", "--scores", "own.csv", ...flags], folder);

test("a class plays through a proxy, at the public address", async (t) => {
  let server;
  const proxy = createServer((from, to) => {
    const host = new URL(server.local).host;
    const pass = (answer) => answer.pipe(to.writeHead(answer.statusCode, answer.headers));
    from.pipe(request(new URL(from.url, server.local), { method: from.method, headers: { ...from.headers, host } }, pass).on("error", () => to.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const address = `http://localhost:${proxy.address().port}/`;
  server = await serve("--port", "0", "--public-url", address);
  t.after(() => (proxy.closeAllConnections(), proxy.close(), server.kill()));
  assert.equal(server.baseURL, address);
  const [desk, player] = [await open(server.teacher), await open(address)];
  await enter(player, "Early");
  await halve(player);
  await player.getByRole("link", { name: "Scores" }).focus();
  await click(desk, "Start the round");
  await pane(desk).getByText("0 of 1").waitFor();
  await pane(player).getByRole("button", { name: "Play round 1" }).waitFor();
  assert.equal(await player.locator(":focus").innerText(), "Scores");
  await audit(player, "round-news");
  await desk.goto(`${address}class`);
  assert.match(await heading(desk), /0 of 1/);
  assert.equal(await desk.locator(".join p").textContent(), address);
  for (const page of [desk, player]) await page.close();
});

test("a page that refreshes outlives a restart, and the teacher's says what happened", async (t) => {
  const first = await serve("--port", "0");
  const [desk, projector] = [await open(first.teacher), await open(`${first.baseURL}class`)];
  await first.kill();
  const second = await serve("--port", new URL(first.baseURL).port, "--level", "hard");
  t.after(second.kill);
  await projector.getByRole("heading", { name: "Round 1" }).waitFor();
  await click(desk, "Start the round");
  assert.match(await desk.locator("main").innerText(), /restarted[^]*Open the new link/);
  await projector.close();
});
