import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { button, launch, serve, visit } from "./support.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

test("house rules outlast a change of rule set, and a wrong one is marked", async (t) => {
  const page = await visit(t, browser, await serve(t));
  await page.getByText("House rules", { exact: true }).click();
  await page.selectOption("[name=pegs]", "2");
  await page.fill("[name=entry_rolls]", "1, 13");
  await page.getByText("House rules", { exact: true }).click();
  await page.check("input[name=rules][value='2024']");
  assert.equal(await page.textContent("#changes"), "Changed: pegs, entry_rolls");

  await button(page, "Start").click();
  await page.locator("[name=entry_rolls][aria-invalid]:focus").waitFor();
  assert.match(await page.textContent("#setup-error"), /^This takes a list of .* 1 to 12\.$/);

  await page.fill("[name=entry_rolls]", "1, 6");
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
