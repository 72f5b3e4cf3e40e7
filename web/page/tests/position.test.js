import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  button,
  choose,
  clickOn,
  isInSight,
  launch,
  next,
  pegs,
  serve,
  serveBy,
  sim,
  start,
  visit,
  visitGame,
} from "./support.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** The notation, once the server has answered every change. */
async function notation(page) {
  await page.locator("#controls[aria-busy=false]").waitFor();
  return page.inputValue("#notation");
}

async function clickSlots(page, ...slots) {
  await notation(page);
  for (const slot of slots) await clickOn(page, `[data-slot="${slot}"]`);
}

async function pick(page, row, name) {
  await page
    .getByRole("radiogroup", { name: row })
    .getByRole("radio", { name, exact: true })
    .click();
}

async function paste(page, text) {
  await notation(page);
  await page.fill("#notation", text);
  await page.keyboard.press("Enter");
  return notation(page);
}

test("a real board is copied by clicks, gets its hint, and is played on and saved", async (t) => {
  const page = await visit(t, browser, await serveBy(t, "hint", "--rules", "2024"));
  await clickSlots(page, "t3", "t9", "t5", "t5", "f0.4", "h1", "t16", "t0", "f1.4");
  await pick(page, "Turn", "Yellow");
  await pick(page, "Shield", "Red");
  await pick(page, "Power Die", "arrows");
  await pick(page, "Popped", "4");
  const position = "h,3,9,f4/h,2,14,f4 turn=2 shield=1";
  assert.equal(await notation(page), position);

  await page.reload();
  assert.equal(await notation(page), position);
  const question = ["--rules", "2024", "--position", position, "--pop", "4:arrows"];
  const [best, ...others] = JSON.parse(sim("hint", ...question, "--format", "json"));
  assert.equal(await page.locator("#options button").count(), others.length + 1);
  const starred = page.locator("#options button", { hasText: "best" });
  assert((await starred.innerText()).includes(`${(100 * best.win_chance).toFixed(1)}%`));
  const key = await starred.locator("kbd").innerText();

  await button(page, "Players and rules").click();
  await page.getByRole("dialog").getByLabel("Player 2").selectOption("A person");
  await button(page, "Use these").click();
  await page.locator("#setup").waitFor({ state: "hidden" });
  await button(page, "Play from here").click();
  await page.locator("#save").waitFor();
  assert.equal(await next(page), "choose");
  await choose(page, () => page.keyboard.press(key));
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-record")]);
  const [row] = JSON.parse(sim("replay", await download.path(), "--format", "json"));
  assert.deepEqual([row.pop, row.result], ["4:arrows", best.result]);

  await next(page);
  await button(page, "Set up").click();
  assert.equal(await notation(page), best.result);
});

test("an impossible change is refused in plain words, and leaves the board as it was", async (t) => {
  const page = await visit(t, browser, await serveBy(t, "hint", "--rules", "warp"));
  const refuses = async (slot, reason) => {
    const before = await notation(page);
    await clickSlots(page, slot);
    assert.equal(await notation(page), before);
    assert.match(await page.textContent("#refusal"), reason);
  };
  await clickSlots(page, "t6", "f0.2", "f0.3");
  await refuses("t20", /both ends/);
  await clickSlots(page, "f0.4");
  await refuses("t1", /Red has no peg left at home/);
  await clickSlots(page, "t6");
  await refuses("f0.1", /Red would have won/);
  await paste(page, "h,h,h,14/h,h,h,0");
  assert.match(await page.textContent("#refusal"), /^Red and Yellow are on the same space/);
  assert.deepEqual((await pegs(page))[0], ["f0.2", "f0.3", "f0.4", "h0"]);

  await button(page, "Players and rules").click();
  await page.getByRole("dialog").getByLabel("Player 3").selectOption("A person");
  await button(page, "Use these").click();
  await page.locator("#setup-error").getByText("does not fit").waitFor();
  assert.deepEqual((await pegs(page))[0], ["f0.2", "f0.3", "f0.4", "h0"]);
  page.on("dialog", (question) => question.accept());
  await button(page, "Use these").click();
  await page.locator("#setup").waitFor({ state: "hidden" });
  assert.equal(await notation(page), "h,h,h,h/h,h,h,h/h,h,h,h");
});

test("a phone sets a position up by keyboard", async (t) => {
  const phone = { viewport: { width: 340, height: 700 } };
  const page = await visit(t, browser, await serveBy(t, "hint"), phone);
  await notation(page);
  await page.focus("#pace");
  const keys = "Tab ArrowLeft Enter y ArrowLeft Space Tab Tab ArrowRight Tab ArrowLeft";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  assert.equal(await notation(page), "h,h,h,27/h,h,h,12 turn=2");
  assert.equal(await page.textContent("#headline"), "Yellow popped 6");
  assert.equal(await button(page, "space 28, with Red’s peg").count(), 1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  await button(page, /Bring a peg out/).press("Enter");
  assert.equal(await notation(page), "h,h,h,27/h,h,0,12 turn=2");
});

for (const [reducedMotion, end, rival, moved] of [
  ["no-preference", "t6", 20, ["t6", "h1", "t20"]],
  ["no-preference", "t20", 6, ["t6", "t20", "h1"]],
  ["reduce", "t6", 6, []],
]) {
  test(`a click on ${end} warps and captures on step ${rival}, with motion ${reducedMotion}`, async (t) => {
    const url = await serve(t, "--rules", "warp", "--set", `opening=h,h,h,2/h,h,h,${rival}`);
    const page = await visit(t, browser, url, { reducedMotion });
    await page.getByRole("dialog").getByLabel("Player 2").selectOption("A person");
    await start(page);
    const names = await page.locator(".warp-name").allTextContents();
    assert.deepEqual(names, ["WARP A", "WARP B", "WARP A", "WARP B"]);
    await button(page, "Set up").click();
    await pick(page, "Popped", "4");
    await button(page, "Play from here").click();
    await page.locator("#save").waitFor();

    await page.selectOption("#pace", "Fast");
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      window.moved = [];
      Element.prototype.animate = function (...how) {
        window.moved.push(this.dataset.at);
        return animate.apply(this, how);
      };
    });
    await clickOn(page, "[data-slot=t2]");
    await choose(page, () => clickOn(page, `[data-slot=${end}]`));
    await next(page);
    assert.deepEqual(await page.evaluate(() => window.moved), moved);
    assert.deepEqual(
      (await pegs(page)).flat().filter((slot) => slot[0] !== "h"),
      ["t20"],
    );
  });
}

test("Set up has a way back, and a refused notation begins no game", async (t) => {
  const order = { start: "h,h,3,8/h,h,h,5", pop: "2" };
  const page = await visitGame(t, browser, await serve(t), order);
  const game = page.url();
  await page.setViewportSize({ width: 360, height: 640 });
  await button(page, "Hint").click();
  await button(page, "Set up").click();
  await notation(page);
  await page.fill("#notation", "h,h,3,3/h,h,h,5");
  await button(page, "Play from here").click();
  await page.locator("#refusal").getByText("Red has two pegs").waitFor();
  assert(page.url().endsWith("#position") && (await isInSight(page, "#refusal")));

  await button(page, "Back to the game").click();
  await page.waitForURL(game);
  assert(await isInSight(page, "#board"));
  await page.reload();
  assert.equal(await next(page), "choose");
  assert.equal(await page.getAttribute("#hint", "aria-pressed"), "true");
});

test("in Set up a peg goes to its target, and every change can be undone", async (t) => {
  const page = await visit(t, browser, await serveBy(t, "hint", "--rules", "2024"));
  const before = await paste(page, "h,h,h,10/h,h,h,0 extra=1");
  await pick(page, "Popped", "4");
  await clickSlots(page, "t10", "t14");
  assert.equal(await notation(page), "h,h,h,14/h,h,h,h turn=2");
  await button(page, "Undo").click();
  assert.equal(await notation(page), before);
  assert.equal(await page.textContent("#headline"), "Red popped 4");

  await pick(page, "Power Die", "arrows");
  await notation(page);
  await button(page, "Undo").click();
  await notation(page);
  assert(await page.getByRole("radio", { name: "blank" }).isChecked());

  await pick(page, "Turn", "Yellow");
  assert.equal(await notation(page), "h,h,h,10/h,h,h,0 turn=2");
  await pick(page, "Popped", "1");
  await notation(page);
  assert.deepEqual((await pegs(page))[0], ["h0", "h0", "t0", "t10"]);

  const last = await paste(page, "27,f2,f3,f4/h,h,h,h");
  await pick(page, "Popped", "2");
  await notation(page);
  await page.keyboard.press("1");
  await page.getByText("that wins the game").waitFor();
  assert.deepEqual([await notation(page), await page.textContent("#refusal")], [last, ""]);
});

for (const [rules, start, pop, tags] of [
  ["2024", "h,24,25,26/h,h,h,h", "4:plus_one", /into the finish/],
  ["warp", "h,h,9,16/h,h,h,h", "4", /half a lap ahead[^]*half a lap back/],
]) {
  test(`badges cover nothing in ${start}, and its options tell themselves apart`, async (t) => {
    const page = await visitGame(t, browser, await serve(t), { rules, start, pop });
    assert.match(await page.innerText("#options"), tags);
    const covered = await page.evaluate(() =>
      [...document.querySelectorAll(".spot, .warp-name")].filter((it) => {
        const { x, y, width, height } = it.getBoundingClientRect();
        const points = [-9, 0, 9].map((aside) => [x + width / 2 + aside, y + height / 2]);
        return points.some((point) => document.elementFromPoint(...point).closest(".badge"));
      }),
    );
    assert.equal(covered.length, 0);
  });
}

test("a winner who began far ahead is not told that it was luck", async (t) => {
  const order = { rules: "2024", start: "27,f2,f3,f4/h,h,h,h", pop: "2" };
  const page = await visitGame(t, browser, await serve(t), order);
  await page.setViewportSize({ width: 360, height: 640 });
  await page.keyboard.press("1");
  await button(page, "See the review").click();
  assert.match(await page.textContent("#verdict"), /mostly from a start worth \d+%/);
  await page.locator("#review:focus").waitFor();
  assert(await isInSight(page, "#review"));
});
