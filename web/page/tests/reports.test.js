import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, launch, layoutFaults, pegs, sim, visit } from "./support.js";

/** The narrowest phone, a tablet, and the printed width of A4. */
const MEDIA = [
  ["screen", 320],
  ["screen", 600],
  ["print", 718],
];
const folder = mkdtempSync(join(tmpdir(), "trouble-"));
let browser;
before(async () => (browser = await launch()));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs `sim` with these words, and opens the report that it writes. */
async function report(t, ...words) {
  const out = mkdtempSync(join(folder, "out-"));
  sim(...words, "--seed", "1", "--games", "200", "--out", out);
  return visit(t, browser, pathToFileURL(join(out, "report.html")).href);
}

async function checkLayouts(page) {
  await page.evaluate(() => document.querySelectorAll("details").forEach((it) => (it.open = true)));
  for (const [media, width] of MEDIA) {
    await page.emulateMedia({ media });
    await page.setViewportSize({ width, height: 800 });
    assert.deepEqual(await layoutFaults(page), [], `${media} at ${width}`);
  }
}

test("a gauntlet with long names fits a phone and paper, and shows its fair shares", async (t) => {
  const line = "tournament --gauntlet expectimax:depth=0:eval=heuristic --players 4 --rules 2024";
  const page = await report(t, ...line.split(" "), "--bots", "shield-hoarder,random");
  assert.match(await page.innerText(".heat"), /fair 40\.0%[^]*fair 60\.0%/);
  await checkLayouts(page);
});

test("a sweep with long values fits a phone and paper", async (t) => {
  const line = "compare classic --players 2 --bot greedy,shield-hoarder --no-skill --vary";
  const values = "entry_rolls=[1,6]|[5,6]|[4,5,6]|[3,4,5,6]|[1,2,3,4,5,6]";
  await checkLayouts(await report(t, ...line.split(" "), values));
});

test("a game to watch opens on a board, whatever has become of the rule file", async (t) => {
  const rules = join(folder, "ours.toml");
  writeFileSync(rules, "name = '<i>ours'\npegs = 2");
  const page = await report(t, "tournament", "--bots", "random,greedy", "--rules", rules);
  rmSync(rules);
  const pops = /shortest (\d+) pops/.exec(await page.innerText("#games"))[1];
  await page.getByRole("link", { name: "The shortest" }).click();
  await button(page, "Last").click();
  assert.match(await page.textContent("#headline"), new RegExp(`wins at pop ${pops}$`));
  assert.match(await page.textContent("#subtitle"), /<i>ours, 2 players, the shortest/);
  assert.doesNotMatch(await page.innerText("#panel"), /%/);

  await page.selectOption("#games", { index: 0 });
  await page.locator("#subtitle").getByText("the longest").waitFor();
  assert.deepEqual((await pegs(page))[0], ["h0", "h0"]);
});
