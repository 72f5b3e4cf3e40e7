import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  button,
  isInSight,
  launch,
  next,
  paint,
  pegs,
  serve,
  sim,
  start,
  tick,
  visit,
} from "./support.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

test("house rules outlast a change of rule set, and a wrong one is marked", async (t) => {
  const page = await visit(t, browser, await serve(t));
  await page.getByText("House rules", { exact: true }).click();
  await page.selectOption("[name=pegs]", "2");
  await tick(page, "entry_rolls", "6");
  await page.getByText("House rules", { exact: true }).click();
  await page.check("input[name=rules][value='2024']");
  assert.equal(await page.textContent("#changes"), "Changed: pegs, entry rolls");

  await button(page, "Start").click();
  await page.locator("[data-key=entry_rolls][aria-invalid]:focus-within").waitFor();
  assert.match(await page.textContent("#setup-error"), /^This takes a list of .* 1 to 12\.$/);

  await tick(page, "entry_rolls", "1", "6");
  await page.click("#setup-instructions");
  await page.locator("#rulebook").getByText("Power Die").first().waitFor();
  assert.match(await page.innerText("#rulebook"), /two pegs|2 pegs/);
  await button(page, "OK").click();
  assert.equal(await page.locator("[aria-invalid]").count(), 0);

  await page.click("#reset-settings");
  assert.equal(await page.inputValue("[name=pegs]"), "4");
});

test("a slow start is shown, is asked for once, and can be cancelled", async (t) => {
  const page = await visit(t, browser, await serve(t));
  await page.locator("#setup").waitFor();
  const [game, held] = [page.url(), []];
  await page.route("**/games", (route) => void held.push(route));
  await Promise.all([page.waitForRequest("**/games"), button(page, "Start").click()]);
  for (const key of ["Enter", "Enter"]) await page.keyboard.press(key);
  assert.match(await page.textContent("#setup-wait"), /Getting ready/);
  await button(page, "Cancel").click();
  await page.locator("#setup-wait:empty").waitFor({ state: "attached" });
  assert.equal(held.length, 1);

  await Promise.all([page.waitForEvent("requestfinished"), held[0].continue()]);
  await Promise.all([page.waitForResponse(/games\/\w+$/), page.keyboard.press("p")]);
  assert.equal(page.url(), game);
});

test("spaces and a handicap are set by clicks, and go through a rule file", async (t) => {
  const page = await visit(t, browser, await serve(t), { viewport: { width: 360, height: 640 } });
  await page.getByRole("dialog").getByLabel("Player 2").selectOption("A person");
  await page.getByText("House rules", { exact: true }).click();
  await page.locator("#painter svg.board").waitFor();
  assert(await isInSight(page, "#painter"));
  await paint(page, "a slide", "t9", "t12");
  await paint(page, "a warp", "t5");
  await page.locator("#setup-error").getByText("neither begin nor end").waitFor();
  await paint(page, "Red", "f0.4");
  await page.locator("#painter .peg[data-at='f0.4']").waitFor();
  await paint(page, "Yellow", "t14");
  await page.locator("[data-key=die]").getByLabel("6").fill("2");

  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#save-rules")]);
  const rows = JSON.parse(sim("rules", await saved.path(), "--format", "json"));
  const values = ["slides", "warp_spaces", "opening", "die"].map(
    (key) => rows.find((row) => row.key === key).value,
  );
  assert.deepEqual(values, ['["2+3"]', "[]", '"h,h,h,f4/h,h,h,0"', "[1, 2, 3, 4, 5, 6, 6]"]);

  await page.click("#reset-settings");
  const notRules = { name: "a.toml", mimeType: "text/plain", buffer: Buffer.from("pgs = 2") };
  await page.setInputFiles("#rule-file", notRules);
  await page.locator("#setup-error").getByText("did you mean").waitFor();
  await page.setInputFiles("#rule-file", await saved.path());
  await page.getByText("Changed: die, opening, slides").waitFor();
  await start(page);
  assert.deepEqual((await pegs(page))[0], ["f0.4", "h0", "h0", "h0"]);
  assert.equal(await page.locator("#board .chute").count(), 4);
});

test("Enter starts a game from the settings, and Instructions scroll by keyboard", async (t) => {
  const page = await visit(t, browser, await serve(t), { viewport: { width: 360, height: 640 } });
  await page.getByText("House rules", { exact: true }).click();
  await page.selectOption("[name=pegs]", "2");
  await page.press("[name=pegs]", "Enter");
  await page.locator("#setup").waitFor({ state: "hidden" });
  await next(page);
  assert.equal((await pegs(page))[0].length, 2);

  await button(page, "Instructions").click();
  await page.keyboard.press("PageDown");
  await page.waitForFunction(() => document.querySelector("#instructions .scroll").scrollTop > 0);
});
