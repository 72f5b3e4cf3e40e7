// The lab, both behind `sim lab` and in the one file that `web/build` writes, if PAGE names that.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { SIM, button, choose, launch, layoutFaults, next, paint } from "./support.js";
import { pegs, popUntilChoice, serveBy, start, visit } from "./support.js";

const { PAGE } = process.env;
const PATIENCE = { timeout: 300_000 };

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function findOut(page) {
  await button(page, "Find out").click();
  await page.locator("#findings, #lab-error:not(:empty)").locator("visible=true").waitFor(PATIENCE);
  assert.equal(await page.textContent("#lab-error"), "");
}

/** Downloads every file, runs the command beside them, and compares what it writes. */
async function assertRepeats(t, page) {
  const folder = mkdtempSync(join(tmpdir(), "trouble-lab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const names = await page.locator("#files button").allTextContents();
  for (const name of names) {
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
    await file.saveAs(join(folder, name));
    // Chromium drops downloads that come in too great a rush.
    await page.waitForTimeout(110);
  }
  const env = { ...process.env, PATH: `${dirname(SIM)}:${process.env.PATH}` };
  execSync(`${await page.textContent("#command")} --out out`, { cwd: folder, env, stdio: "pipe" });
  const results = names.filter((name) => !["ours.toml", "changed.toml"].includes(name));
  assert(results.includes("report.html"));
  for (const name of results)
    assert.equal(...[".", "out"].map((it) => readFileSync(join(folder, it, name), "utf8")), name);
}

const inOneFile = async () => `${pathToFileURL(PAGE)}#lab`;
const served = (t) => serveBy(t, "lab");

// Both run the same code, so the slow questions are asked only of the one that could differ.
describe("the three questions", () => {
  const open = PAGE ? inOneFile : served;

  test("a family gets cards, which the command repeats and the board plays", async (t) => {
    const page = await visit(t, browser, await open(t));
    await page.getByLabel("Player 1’s name").fill("<b>Ann");
    await page.getByLabel("How well Player 3 plays").selectOption("child");
    await page.getByLabel("How long there is").selectOption("20 minutes");
    await findOut(page);
    await page.frameLocator("#report").getByText("<b>Ann").first().waitFor();
    await assertRepeats(t, page);

    await button(page, "Try it on the board").first().click();
    await next(page);
    assert.match(await page.innerText("#players"), /Red[^]*adult[^]*child/);
    await button(page, "Lab").click();
    assert(await page.isVisible("#findings"));
  });

  test("a rule is set by clicks, compared, kept as a link and played", async (t) => {
    const page = await visit(t, browser, await open(t));
    await page.getByLabel("What does this rule do?").check();
    await button(page, "Find out").click();
    await page.getByText("Both sets of rules are the same").waitFor();
    await page.locator("#changed-rules button").click();
    await paint(page, "a slide", "t2", "t5");
    await button(page, "Use these").click();
    await page.locator("#changed-rules").getByText("slides 3 spaces on").waitFor();

    const other = await visit(t, browser, page.url(), { viewport: { width: 360, height: 640 } });
    await other.locator("#changed-rules").getByText("slides 3 spaces on").waitFor();
    await findOut(other);
    assert.deepEqual(await layoutFaults(other), []);
    await assertRepeats(t, other);
    await button(other, "Try it on the board").click();
    await next(other);
    assert.equal(await other.locator("#board .chute").count(), 4);
  });

  test("a tournament has games to watch", async (t) => {
    const page = await visit(t, browser, await open(t));
    await page.getByLabel("Which strategy wins?").check();
    await findOut(page);
    await assertRepeats(t, page);
    await page.frameLocator("#report").locator("a[href^='games.html#']").first().click();
    await button(page, "Last").click();
    assert.match(await page.textContent("#headline"), /wins at pop/);
  });
});

for (const [host, open] of [["sim lab", served], ...(PAGE ? [["one file", inOneFile]] : [])]) {
  test(`with ${host}, the board is usable during work that can be cancelled`, async (t) => {
    const page = await visit(t, browser, await open(t));
    await page.getByLabel("Which strategy wins?").check();
    for (const bot of ["mcts", "thumb"]) await page.locator("#strategies").getByLabel(bot).check();
    await page.getByLabel("Players in a game").selectOption("4");
    await button(page, "Find out").click();
    await page.locator("#progress[value]").waitFor();
    await button(page, "To the board").click();
    await popUntilChoice(page);
    await button(page, "Lab").click();
    await button(page, "Cancel").click();
    await page.locator("#working").waitFor({ state: "hidden" });

    // The server takes one question at a time, so this one would wait for any work that went on.
    for (const bot of ["mcts", "thumb", "expectimax"])
      await page.locator("#strategies").getByLabel(bot).uncheck();
    await page.getByLabel("Players in a game").selectOption("2");
    await findOut(page);
    assert(page.workers().length <= 2);

    await button(page, "Watch").first().click();
    await button(page, "Back to the game").click();
    assert.equal(await next(page), "choose");
  });
}

test("a damaged link says so, and the form still works", async (t) => {
  const page = await visit(t, browser, `${await served(t)}#lab=%7B%22held`);
  await page.getByText("That link is damaged").waitFor();
  await page.getByLabel("Which strategy wins?").check();
  assert(await page.isVisible("#strategies"));
});

test("the one file is small, and keeps a game over a reload", { skip: !PAGE }, async (t) => {
  assert(statSync(PAGE).size <= 6e6);
  const page = await visit(t, browser, pathToFileURL(PAGE).href, { offline: true });
  await page.check("input[name=rules][value='2024']");
  await start(page);
  for (let move = 0; move < 3; move += 1) {
    await popUntilChoice(page);
    await choose(page, () => page.keyboard.press("1"));
  }
  await popUntilChoice(page);
  const seen = async () => [await pegs(page), await page.innerText("#panel")];
  const before = await seen();
  await page.reload();
  assert.equal(await next(page), "choose");
  assert.deepEqual(await seen(), before);
});
