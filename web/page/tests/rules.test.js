// The rules that no printed edition has: slides, swaps, gentle captures, other dice and teams.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  button,
  choose,
  clickOn,
  launch,
  layoutFaults,
  next,
  pegs,
  serve,
  serveBy,
  start,
  tick,
  visit,
  visitGame,
} from "./support.js";

const PHONE = { width: 360, height: 740 };
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const MOVES = [
  [{ slides: "3+2" }, "h,h,h,1/h,h,h,h", "2", "t1 t3", "t3 t5", /slide takes Red’s peg 2 ahead/],
  [{ slides: "3-1" }, "h,h,h,1/h,h,h,h", "2", "t1 t2", "t3 t2", /slide takes Red’s peg 1 back/],
  [{ knock_back: "3" }, "h,h,h,14/h,h,h,4", "4", "t14 t18", "t18 t15", /Yellow’s peg is knocked 3/],
  [{ power_die: "swap" }, "h,h,h,8/h,h,h,0", "2:swap", "t8 t14", "t14 t8", /Yellow’s 22 ahead/],
];
for (const [changes, position, pop, clicks, ends, story] of MOVES) {
  test(`under ${JSON.stringify(changes)} a move is clicked, animated and told`, async (t) => {
    const page = await visitGame(t, browser, await serve(t), { changes, start: position, pop });
    assert.equal((await page.locator(".chute").count()) > 0, "slides" in changes);
    await page.selectOption("#pace", "Fast");
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      window.moved = [];
      Element.prototype.animate = function (...how) {
        window.moved.push(this.dataset.at);
        return animate.apply(this, how);
      };
    });
    const [from, to] = clicks.split(" ");
    await clickOn(page, `[data-slot=${from}]`);
    await choose(page, () => clickOn(page, `[data-slot=${to}]`));
    await next(page);
    assert.equal(await page.evaluate(() => window.moved.join(" ")), ends);
    assert((await pegs(page)).flat().includes(ends.split(" ")[1]));
    assert.match(await page.textContent("#log li"), story);
  });
}

test("a team has one chance, plays on without its finished partner, and wins as one", async (t) => {
  const position = "f1,f2,f3,f4/h,h,h,h/27,f2,f3,f4/h,h,h,3 turn=3";
  const players = [null, null, null, null];
  const order = { changes: { teams: "true" }, players, start: position, pop: "1" };
  const page = await visitGame(t, browser, await serve(t), order);
  await page.setViewportSize(PHONE);
  assert.match(await page.innerText("#players .team"), /Red[^]*finished[^]*Yellow/);
  assert.equal(await page.locator("#chart .line").count(), 2);
  await page.keyboard.press("1");
  await page.locator("#winner-title").getByText("Red and Yellow win!").waitFor();
  await button(page, "See the review").click();
  assert.deepEqual(await page.locator("#players .figure").allTextContents(), ["100%", "0%"]);
  assert.deepEqual(await page.locator("#accounts th").allTextContents(), [
    "RedYellow",
    "BlueGreen",
  ]);
  assert.match(await page.textContent("#verdict"), /^Red and Yellow won in 1 pop/);
  assert.deepEqual(await layoutFaults(page), []);
});

test("settings for some players are folded away, blamed, shown and taken back", async (t) => {
  const page = await visit(t, browser, await serve(t, "--set", "seat2.pegs_to_win=2"));
  await page.getByRole("dialog").getByLabel("Player 2").selectOption("A person");
  await page.getByText("House rules", { exact: true }).click();
  assert(await page.isHidden("[name='seat1.protected']"));
  await page.getByText("Only for player 1").click();
  await page.selectOption("[name='seat1.protected']", "yes");
  await tick(page, "seat1.entry_rolls", "7");
  await page.getByText("Only for player 1").click();
  await button(page, "Start").click();
  await page.locator("[data-key='seat1.entry_rolls'][aria-invalid]:focus-within").waitFor();
  await tick(page, "seat1.entry_rolls", "7");
  await start(page);
  assert.match(
    await page.innerText("#players"),
    /Red[^]*protected[^]*Yellow[^]*wins with 2 pegs in/,
  );
  assert.equal(await page.locator("#board .lock").count(), 4);
  assert.equal(await page.textContent("#dead-ends"), "");

  await button(page, "New game").click();
  await page.getByText("Only for player 2").click();
  await page.selectOption("[name='seat2.pegs_to_win']", "as for all");
  await page.selectOption("[name=one_frees_opponents]", "yes");
  await start(page);
  assert.doesNotMatch(await page.innerText("#players"), /wins with/);
  assert.match(await page.textContent("#dead-ends"), /jam/);
});

test("a hint takes the numbers and the faces of other dice", async (t) => {
  const rules = ["--set", "die=0,6,12", "--set", "power_die=swap,pop_again"];
  const page = await visit(t, browser, await serveBy(t, "hint", ...rules));
  const numbers = page.getByRole("radiogroup", { name: "Popped" });
  await numbers.waitFor();
  assert.deepEqual(await numbers.locator("label").allTextContents(), ["0", "6", "12", "None"]);
  await page.getByRole("radio", { name: "pop again" }).click();
  for (const number of ["0", "12"]) {
    await numbers.getByRole("radio", { name: number }).click();
    await page.getByText(`Red popped ${number} and pop again`).waitFor();
    assert.equal(await page.textContent(".die text"), number);
  }
  assert.notEqual(await page.getAttribute(".die.power .sign", "d"), "");
});
