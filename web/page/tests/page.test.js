import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  button,
  choose,
  clickOn,
  heard,
  launch,
  layoutFaults,
  moveByClicks,
  next,
  paint,
  pegs,
  popUntilChoice,
  serve,
  sim,
  start,
  tick,
  visit,
  visitGame,
} from "./support.js";

const [POP, CLICK, DING, LAST_NOTE] = [620, 1500, 988, 1047];
const folder = mkdtempSync(join(tmpdir(), "trouble-"));
let browser;
before(async () => (browser = await launch()));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

for (const rules of ["classic", "2024"]) {
  test(`a whole game of ${rules} is played by clicks, reviewed and saved`, async (t) => {
    const page = await visit(t, browser, await serve(t, "--seed", "3"));
    await page.check(`input[name=rules][value="${rules}"]`);
    await page.getByRole("dialog").getByLabel("Player 2").selectOption("greedy");
    await start(page);
    assert.equal(await page.locator(".space.double_trouble").count(), rules === "2024" ? 4 : 0);
    assert.equal(await page.locator(".die").count(), rules === "2024" ? 2 : 1);
    for (let state; (state = await next(page)) !== "done";) {
      await (state === "pop" ? clickOn(page, "#dome") : moveByClicks(page));
    }

    const seat = (await pegs(page)).findIndex(
      (slots) => slots.length > 0 && slots.every((slot) => slot.startsWith("f")),
    );
    assert.equal(await page.textContent("#winner-title"), ["Red wins!", "Yellow wins!"][seat]);
    assert.equal((await heard(page)).at(-1), LAST_NOTE);
    await button(page, "See the review").click();
    assert.match(await page.textContent("#verdict"), /won in \d+ pops/);

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.click("#save-record"),
    ]);
    const rows = JSON.parse(sim("replay", await download.path(), "--format", "json"));
    assert.match(rows.at(-1).result, new RegExp(`winner=${seat + 1}$`));
    assert.match(await page.textContent("#headline"), new RegExp(`wins at pop ${rows.length}$`));

    await button(page, "New game").click();
    await start(page);
    assert.deepEqual((await pegs(page))[0], ["h0", "h0", "h0", "h0"]);
    assert(await page.isHidden("#review"));
  });
}

test("an illegal move dings and says why, and a legal one clicks", async (t) => {
  const page = await visit(t, browser, await serve(t, "--seed", "3", "--bots", "random"));
  await start(page);
  await popUntilChoice(page);
  assert((await heard(page)).includes(POP));
  const before = await pegs(page);

  await clickOn(page, "[data-slot=h0]");
  await clickOn(page, "[data-slot=t5]");
  await page.getByRole("alert").getByText("comes out onto the start").waitFor();
  assert.equal((await heard(page))[0], DING);
  assert.deepEqual(await pegs(page), before);

  await choose(page, () => clickOn(page, "[data-slot=t0]"));
  await next(page);
  assert.deepEqual(await heard(page), [CLICK]);
  assert.deepEqual((await pegs(page))[0], ["h0", "h0", "h0", "t0"]);

  await button(page, "Mute").click();
  await popUntilChoice(page);
  assert.deepEqual(await heard(page), []);
});

test("house rules are checked, drawn and told in the instructions", async (t) => {
  const page = await visit(t, browser, await serve(t));
  await page.getByText("House rules", { exact: true }).click();
  await page.getByRole("dialog").getByLabel("Player 3").selectOption("A person");
  await page.selectOption("[name=track]", "12");
  await page.selectOption("[name=pegs]", "2");
  await tick(page, "entry_rolls", "1");
  await paint(page, "a safe space", "t4");
  await start(page);
  const counts = [".space", ".space.safe", ".peg"].map((it) =>
    page.locator(`#board ${it}`).count(),
  );
  assert.deepEqual(await Promise.all(counts), [12, 4, 6]);

  await button(page, "Instructions").click();
  assert.match(await page.getByRole("dialog").innerText(), /1 or (a )?6 brings a peg out/);
  await button(page, "OK").click();
  assert(await page.isHidden("#instructions"));
});

test("a phone plays by keyboard, gets a hint, and keeps its game over a reload", async (t) => {
  const url = await serve(
    t,
    "--seed",
    "3",
    "--bots",
    "random",
    "--set",
    "head_start=true",
    "--set",
    "entry_rolls=1,2,3,4,5,6",
  );
  const page = await visit(t, browser, url, { viewport: { width: 340, height: 700 } });
  await page.locator("#setup").waitFor();
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => document.activeElement.id === "dome");
  await page.keyboard.press("Space");
  await page.locator("#options button").waitFor();
  await choose(page, () => page.keyboard.press("1"));
  while ((await next(page)) === "pop") await page.keyboard.press("p");

  const seen = async () => [
    await pegs(page),
    await page.textContent("#headline"),
    await page.textContent("#options"),
  ];
  const before = await seen();
  await page.reload();
  await next(page);
  assert.deepEqual(await seen(), before);

  assert.doesNotMatch(await page.innerText("#options"), /%/);
  await page.keyboard.press("h");
  assert.match(await page.innerText("#options"), /\d%[^]*\d%/);
  assert.match(await page.innerText("#options"), /best/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);

  await button(page, "Pick the peg at Red’s home").press("Enter");
  await choose(page, () => button(page, "Land on space 1").press("Enter"));
  await next(page);
  assert((await pegs(page))[0].includes("t0"));
  while ((await next(page)) === "pop") await page.keyboard.press("p");
  assert.match(await page.innerText("#options"), /\d%/, "the hint stays on");
});

test("a bot's peg is seen on its way", async (t) => {
  const page = await visit(
    t,
    browser,
    await serve(t, "--seed", "3", "--bots", "random", "--set", "head_start=true"),
  );
  await button(page, "Cancel").click();
  await page.selectOption("#pace", "Steady");
  await button(page, "New game").click();
  await page.selectOption("[name=seat-0]", "random");
  await start(page);
  const walking = () =>
    [...document.querySelectorAll(".peg")]
      .flatMap((peg) => peg.getAnimations())[0]
      ?.effect.getTiming().duration;
  assert((await (await page.waitForFunction(walking)).jsonValue()) >= 300);
});

test("a replay page steps through its game with no server, and keeps names as text", async (t) => {
  const [record, file] = [join(folder, "game.json"), join(folder, "game.html")];
  sim(
    "replay",
    "--rules",
    "2024",
    "--bots",
    "random,random,greedy",
    "--seed",
    "3",
    "--out",
    record,
  );
  const name = "</script><!--<img src=x>";
  writeFileSync(record, readFileSync(record, "utf8").replace("greedy", name));
  const rows = JSON.parse(sim("replay", record, "--out", file, "--format", "json"));
  const page = await visit(t, browser, pathToFileURL(file).href);
  await page.locator("#players").getByText(name).waitFor();

  await button(page, "Next").click();
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.textContent("#headline"), `Pop 2 of ${rows.length}`);

  const worst = rows.reduce((a, b) => (b.cost > a.cost ? b : a));
  await page.click("#mistakes button");
  assert.match(await page.textContent("#headline"), new RegExp(`^Pop ${worst.number}:`));
  assert((await page.locator(".route").count()) > 0);
  const words = await page.locator("#message").boundingBox();
  assert(words.y >= 0 && words.y + words.height <= 800, "the explanation is on the screen");

  await page.setViewportSize({ width: 320, height: 640 });
  assert.deepEqual(await layoutFaults(page), []);
  const places = await page.evaluate(() => {
    const button = document.getElementById("to-next");
    return Array.from({ length: 60 }, () => (button.click(), button.offsetTop));
  });
  assert.equal(new Set(places).size, 1, "Next stays where it is");

  await button(page, "Play").click();
  await page.locator("#headline").getByText(`wins at pop ${rows.length}`).waitFor();
  await button(page, "First").click();
  assert.deepEqual((await pegs(page))[0], ["h0", "h0", "h0", "h0"]);
  await button(page, "Last").click();
  assert.deepEqual(
    (await pegs(page))[rows.at(-1).seat - 1].map((slot) => slot[0]),
    ["f", "f", "f", "f"],
  );
});

test("where two options share a peg and a slot but differ, the player is asked which", async (t) => {
  const changes = [
    "track=8",
    "double_trouble=[]",
    "power_die=plus_one",
    "head_start=true",
    "max_extra_pops=2",
  ];
  const flags = [
    "--seed",
    "12",
    "--rules",
    "2024",
    ...changes.flatMap((change) => ["--set", change]),
  ];
  const page = await visit(t, browser, await serve(t, ...flags));
  await button(page, "Cancel").click();
  // The seed pops 5 twice. From step 6 both 5 and 5 + 1 finish, and only the second pops again.
  await popUntilChoice(page);
  await clickOn(page, "[data-slot=t0]");
  await choose(page, () => clickOn(page, "[data-slot=t6]"));
  await popUntilChoice(page);
  await clickOn(page, "[data-slot=t6]");
  await clickOn(page, "[data-slot='f0.4']");
  assert.match(await page.textContent("#message"), /two ways/);
  assert.equal(await page.locator("[data-target='f0.4'] .badge").count(), 2);
  await choose(page, () => page.locator("#options button:not(.dim)", { hasText: "5 + 1" }).click());
  await next(page);
  assert.match(await page.textContent("#log li"), /into the finish\. Red pops again/);
});

test("every slip gets its reason, and play goes on after a lost request or a change of pace", async (t) => {
  const page = await visitGame(t, browser, await serve(t), { start: "h,h,0,8/h,h,h,h", pop: "6" });
  const refusal = (words) => page.locator("#refusal").getByText(words).waitFor();
  await clickOn(page, "[data-slot=h0]");
  await clickOn(page, "[data-slot=t0]");
  await refusal("One of your own pegs is already there.");

  await page.route("**/games/*", (route) => route.abort(), { times: 1 });
  await clickOn(page, "[data-target=t14] .badge");
  await refusal("The server does not answer.");
  await choose(page, () => clickOn(page, "[data-target=t14] .badge"));
  await next(page);
  assert.deepEqual((await pegs(page))[0], ["h0", "h0", "t0", "t14"]);

  await clickOn(page, ".peg[data-at=t14] .head");
  await refusal("Pop the dome first.");
  await page.focus("#pace");
  await page.keyboard.press("p");
  await page.locator("#options button").first().waitFor();
});

test("a game in which nobody can move again ends, and any tab can play it again", async (t) => {
  const changes = { track: "8", one_frees_opponents: "true" };
  const order = { changes, start: "5,f2,f3,f4/7,f2,f3,f4", pop: "2" };
  const page = await visitGame(t, browser, await serve(t), order);
  await choose(page, () => clickOn(page, ".badge"));
  assert.equal(await next(page), "done");
  assert.match(await page.textContent("#winner-text"), /^Nobody can ever move again/);

  await button(page, "Play again").click();
  await page.locator("#options button").waitFor();
  assert.deepEqual((await pegs(page))[0], ["f0.2", "f0.3", "f0.4", "t5"]);
  await page.keyboard.press("1");
  await button(page, "OK").click();
  assert(await page.isHidden("#winner"));
  assert.deepEqual((await pegs(page))[0], ["f0.2", "f0.3", "f0.4", "t7"]);
  assert.deepEqual(await page.locator("#players .figure").allTextContents(), ["50%", "50%"]);
});
