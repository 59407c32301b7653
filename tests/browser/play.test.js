// The game's pages.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { audit as auditPage, click, enter, halve, heading, isHitAtOnce, launch, loads, root, start } from "./site.js";

const { open, scores, baseURL, stop } = await launch(readFileSync(join(root, "tests/data/scores-v1.csv")));
after(stop);

test("a whole game by keyboard, with JavaScript off", async () => {
  const page = await open("/", { javaScriptEnabled: false });
  const elsewhere = [];
  page.on("request", (request) => request.url().startsWith(baseURL) || elsewhere.push(request.url()));
  await enter(page, "Grace");
  await halve(page);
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

test("Back returns to a form that had a mistake, with the focus on its box", async () => {
  const page = await open("/");
  await page.locator("[value=custom]").check();
  await page.getByLabel("Highest number").fill("ten");
  await start(page, "Back", "custom");
  await page.locator("[name=max]:focus").fill("10");
  await click(page, "Play");
  await page.goBack();
  await page.locator("[name=max]:focus").waitFor();
});

test("a name that another browser has is asked about, and Enter does not say yes", async () => {
  await enter(await open("/"), "Twin");
  const second = await open("/");
  await enter(second, "Twin");
  await auditPage(second, "is-that-you");
  await enter(second, "");
  assert.match(await second.getByRole("alert").innerText(), /is that you\?/);
  await click(second, "Yes, that is me");
  assert.ok(await second.getByLabel("Guess 1 of 7").isVisible());
});

for (const [width, height] of [[320, 568], [667, 331], [1366, 650]]) {
  test(`at ${width}×${height}, what must be read is in view with its box or buttons`, async () => {
    const page = await open("/", { viewport: { width, height } });
    async function sees(page, name, ...parts) {
      await page.locator("main :focus").waitFor();
      for (const part of parts) {
        const { top, bottom } = await page.locator(part).last().evaluate((it) => it.getBoundingClientRect().toJSON());
        assert.ok(top >= 0 && bottom <= height, `${name}: ${part} at ${top} to ${bottom}`);
      }
      await auditPage(page, `in-view-${name}-${width}`);
    }
    await page.locator("[value=custom]").check();
    await page.getByLabel("Highest number").fill("1000000000");
    await page.getByLabel("Say “slightly”").check();
    await page.getByLabel("Attempts", { exact: true }).fill("0");
    await start(page, `Phone ${width}`, "custom");
    await sees(page, "rules", "#error", "[name=attempts]");
    await page.getByLabel("Attempts", { exact: true }).fill("");
    await click(page, "Play");
    for (const typed of ["tip", 1, "tip", "abc"]) {
      await enter(page, typed);
      await sees(page, typed, "#news", "#guess", "nav");
    }
    const twin = await open("/", { viewport: { width, height } });
    await enter(twin, `Phone ${width}`);
    await sees(twin, "name", "#error", "[name=name]", "button");

    // In Firefox, only the window in front has the focus.
    await page.bringToFront();
    await page.goto("/");
    await start(page, `Hint ${width}`, "custom");
    await page.goto("/");
    await page.getByLabel("Say “slightly”").uncheck();
    await click(page, "Play");
    for (const typed of [1, 2, 3, "tip"]) await enter(page, typed);
    await sees(page, "hint", "#news", "#guess");
    await page.goto("/liar");
    await sees(page, "liar", "#news", "#guess");
    await enter(page, "tip");
    await sees(page, "liar-tip", "#news", "#guess");
    await page.goto("/reverse?max=1000000&answers=lh");
    await sees(page, "reverse", "#news", ".card button", "nav");
  });
}

test("a second tap on Play or on a reverse answer happens once", async () => {
  const page = await open("/");
  await page.getByLabel("Your name").fill("Twice");
  await loads(page, () => page.getByRole("button", { name: "Play" }).dblclick());
  await page.getByLabel("Guess 1 of 7").waitFor();
  assert.equal(await isHitAtOnce(page.getByRole("button", { name: "Guess" })), true);
  await page.goto("/reverse?answers=l");
  const look = (button) => {
    const colour = () => getComputedStyle(button).backgroundColor;
    button.form.replaceWith(button.form);
    const deaf = colour();
    button.getAnimations().forEach((it) => it.finish());
    return deaf == colour();
  };
  assert.equal(await page.getByRole("button", { name: "too low" }).evaluate(look), false);
  assert.equal(await isHitAtOnce(page.getByRole("button", { name: "too low" })), false);
});

test("a second tap on the last guess hits nothing, and the review can be got back", async () => {
  const page = await open("/");
  await start(page, "Tap", "medium");
  await halve(page);
  assert.equal(await isHitAtOnce(page.getByRole("link", { name: "Change level" })), false);
  for (const name of ["Change level", "review"]) await loads(page, () => page.getByRole("link", { name }).click());
  assert.match(await heading(page), /Congratulations/);
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 1280], ["light", 320], ["dark", 320]]) {
  const skip = process.env.FIREFOX && colorScheme == "dark" && "Firefox cannot be told to be dark";
  test(`every page passes axe and fits ${width} px in ${colorScheme}`, { skip }, async () => {
    const page = await open("/", { colorScheme, viewport: { width, height: 720 } });
    const audit = (name) => auditPage(page, `${name}-${colorScheme}-${width}`);
    await audit("home");
    await page.getByLabel("Highest number").first().waitFor({ state: "hidden" });
    await page.locator("[value=custom]").check();
    await page.getByLabel("Lowest number").fill("200");
    await start(page, `${width}${colorScheme}`.padEnd(32, "W"), "custom");
    await audit("home-error");
    await page.getByLabel("Lowest number").fill("-9223372036854775808");
    await page.getByLabel("Attempts", { exact: true }).fill("1");
    await click(page, "Play");
    await audit("game-wide");
    await enter(page, 0);
    await audit("result-wide");

    await page.goto("/");
    await start(page, `Ada ${width} ${colorScheme}`, "devious");
    for (const guess of [50, 75, 20]) await enter(page, guess);
    assert.equal(await page.locator("#guess").getAttribute("inputmode"), "numeric");
    await audit("game");
    for (const guess of [98, 86, 92, 95, 96]) await enter(page, guess);
    await audit("result");

    await page.goto("/liar?max=25&attempts=4");
    for (const guess of [1, "tip"]) await enter(page, guess);
    await audit("liar");
    for (const guess of [2, 3, 4]) await enter(page, guess);
    assert.ok(await page.getByText("The secret was").isVisible());
    await audit("liar-result");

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
