// After the game: how much was luck, and which moves cost the most.

import { html, part, reveal } from "./dom.js";
import { percent, points } from "./figures.js";
import { seatIcon } from "./icons.js";
import { announce } from "./status.js";
import { openStepper } from "./stepper.js";

/**
 * Shows a stepper at the moment after so many pops, and any review, while the scene lasts.
 * @param {Scene} scene
 * @param {Review | undefined} review
 * @param {number} pops
 */
export function openReview(scene, review, pops) {
  const jump = openStepper(scene);
  jump(pops);
  document.body.classList.toggle("unjudged", !review);
  scene.signal.addEventListener("abort", () => document.body.classList.remove("unjudged"));
  if (!review) return;
  part("verdict").textContent = review.verdict;
  part("accounts").replaceChildren(...accountRows(scene, review));
  part("mistakes").replaceChildren(...review.mistakes.map(mistakeButton));
  part("method").textContent = review.method;
  part("review").hidden = false;
  scene.signal.addEventListener("abort", () => (part("review").hidden = true));

  /** @param {Mistake} mistake A click shows it on the board, beside the better move. */
  function mistakeButton({ number, seat, pop, played, better, cost }) {
    const { name } = scene.players[seat];
    const moves = [`✕ ${named(played)}`, `✓ ${named(better)}`].map((it) => html("small", {}, it));
    const words = html("span", {}, `${name}, pop ${number}`, ...moves);
    const figure = html("span", { class: "figure" }, points(-cost));
    const button = html("button", { class: "entry" }, seatIcon(seat), words, figure);
    button.onclick = () => {
      jump(number - 1);
      scene.dome.show(pop);
      scene.marks.show([
        { option: better, badge: "✓", hasRoute: true, kind: "better" },
        { option: played, badge: "✕", hasRoute: true, kind: "played" },
      ]);
      const message = `✕ ${inFull(played)}\n✓ ${inFull(better)}`;
      announce(seat, `Pop ${number}: ${name} has ${pop.words}`, message);
      // Where both cannot be seen at once, the words come first.
      [scene.element, part("now")].forEach(reveal);
    };
    return button;
  }
}

/** @type {(scene: Scene, review: Review) => HTMLElement[]} */
function accountRows({ players, teams }, { accounts }) {
  const changes = accounts.map((it) => [it.dice, it.own_choices, it.others_choices]);
  const largest = Math.max(0.01, ...changes.flat().map(Math.abs));
  const cell = (/** @type {number} */ change) => {
    const bar = {
      class: change < 0 ? "swing loss" : "swing",
      "--share": Math.abs(change) / largest,
    };
    return html("td", {}, points(change), html("span", bar));
  };
  return accounts.map(({ start, end }, team) => {
    const members = teams[team].seats.map((it) => html("div", {}, seatIcon(it), players[it].name));
    const who = html("th", { scope: "row" }, ...members);
    const [first, last] = [start, end].map((chance) => html("td", {}, percent(chance)));
    return html("tr", {}, who, first, ...changes[team].map(cell), last);
  });
}

/** @param {Move} option */
function named({ label, tags }) {
  return `${label}${tags.length > 0 ? ` (${tags.join(", ")})` : ""}`;
}

/** @param {Move} option */
function inFull(option) {
  return `${named(option)}: ${percent(option.chance, 1)}`;
}
