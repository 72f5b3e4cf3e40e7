// Starts the real `sim` and a real Chromium, and plays as a person does.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const TARGET = process.env.CARGO_TARGET_DIR ?? "target";
export const SIM =
  process.env.SIM ??
  resolve(fileURLToPath(new URL("../../..", import.meta.url)), TARGET, "debug/sim");

export function sim(...words) {
  return execFileSync(SIM, words, { encoding: "utf8", stdio: "pipe" });
}

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert(executablePath, "install Chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs `sim play` until the test ends, and gives its address. */
export function serve(test, ...flags) {
  return serveBy(test, "play", ...flags);
}

export async function serveBy(test, ...words) {
  const server = spawn(SIM, [...words, "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  test.after(() => server.kill());
  const [url] = await once(createInterface(server.stdout), "line");
  return url;
}

/** Opens a page that fails its test on any script error, or request for another place. */
export async function visit(test, browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()),
  );
  page.on(
    "request",
    (request) =>
      request.url().startsWith(new URL(".", url).href) ||
      /^(data|blob):/.test(request.url()) ||
      faults.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(() => {
    if (window !== top) return;
    localStorage.setItem("trouble-pace", localStorage.getItem("trouble-pace") ?? "0");
    window.tones = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) {
      window.tones.push(Math.round(this.frequency.value));
      start.apply(this, when);
    };
  });
  await page.goto(url);
  return page;
}

/** The pitches that have sounded since the last call. */
export function heard(page) {
  return page.evaluate(() => window.tones.splice(0));
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export async function start(page) {
  await button(page, "Start").click();
  await page.locator("#setup").waitFor({ state: "hidden" });
}

/** Waits until it is up to a person, and says whether they are to `pop`, to `choose`, or `done`. */
export async function next(page) {
  const found = await page.waitForFunction(() => {
    const states = { done: "#winner[open]", pop: "#dome.ready", choose: "#options button" };
    return Object.keys(states).find((state) => document.querySelector(states[state]));
  });
  return found.jsonValue();
}

/** Clicks the middle of an element. It is quicker than waiting for the element to be still. */
export async function clickOn(page, selector) {
  const [x, y] = await page.evaluate((selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }, selector);
  await page.mouse.click(x, y);
}

export async function popUntilChoice(page) {
  while ((await next(page)) === "pop") await clickOn(page, "#dome");
}

/** Does something that takes an option, and waits until the list of options has gone. */
export async function choose(page, act) {
  const option = await page.$("#options button");
  await act();
  await page.waitForFunction((option) => !option.isConnected, option);
}

/** Clicks a peg that can move and then its slot, or the list where the board leaves it open. */
export function moveByClicks(page) {
  return choose(page, async () => {
    if (await page.$(".peg.movable")) {
      await clickOn(page, ".peg.movable .head");
      await clickOn(page, ".target > circle");
      if (!(await page.textContent("#message")).includes("two ways")) return;
    }
    await page.click("#options button:not(.dim)");
  });
}

/** Clicks these choices of a setting that takes several. */
export async function tick(page, key, ...choices) {
  for (const name of choices)
    await page.locator(`[data-key="${key}"]`).getByLabel(name, { exact: true }).click();
}

/** Clicks slots of the small board among the house rules, with a tool. */
export async function paint(page, tool, ...slots) {
  await page.locator("#tools").getByLabel(tool).check();
  for (const slot of slots) await page.click(`#painter [data-slot="${slot}"]`);
}

/** Whether all of an element's top is on the screen. */
export function isInSight(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { top, height } = element.getBoundingClientRect();
    return top >= -1 && top + Math.min(height, 100) <= innerHeight + 1;
  });
}

/** Where the pegs are drawn, by seat. */
export function pegs(page) {
  return page.evaluate(() =>
    [0, 1, 2, 3].map((seat) =>
      [...document.querySelectorAll(`#board .peg.seat-${seat}`)]
        .map((peg) => peg.dataset.at)
        .sort(),
    ),
  );
}

/** What is cut off, runs into its neighbour, or breaks within a word. */
export function layoutFaults(page) {
  return page.evaluate(() => {
    const faults = [];
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    for (const box of all("html, .scroll, .card, td"))
      if (box.scrollWidth > box.clientWidth + 1)
        faults.push(`too wide: ${box.innerText.slice(0, 60)}`);

    for (const labels of all(".ticks").map((ticks) => all("text", ticks))) {
      const boxes = labels.map((label) => label.getBoundingClientRect());
      boxes.forEach((box, index) => {
        const meets = (next) => next.top === box.top && next.left < box.right;
        if (boxes.slice(index + 1).some(meets))
          faults.push(`overlaps: ${labels[index].textContent}`);
      });
    }

    const range = document.createRange();
    for (const label of all(".label, .legend span, figcaption, summary, th, td, td *")) {
      for (const text of [...label.childNodes].filter((node) => node instanceof Text)) {
        for (const word of text.data.matchAll(/[a-z]{2,}|\d[\d.]+/gi)) {
          range.setStart(text, word.index);
          range.setEnd(text, word.index + word[0].length);
          if (range.getClientRects().length > 1) faults.push(`broken: ${word[0]}`);
        }
      }
    }
    return [...new Set(faults)];
  });
}

/** Starts a game of two people from a position, as another tab would have, and opens it. */
export async function visitGame(test, browser, url, order) {
  const body = JSON.stringify({ rules: "classic", players: [null, null], ...order });
  const headers = { "Content-Type": "application/json" };
  const { id } = await (await fetch(`${url}games`, { method: "POST", headers, body })).json();
  const page = await visit(test, browser, `${url}#${id}`);
  await next(page);
  return page;
}
