// After the game: how much was luck, and which moves cost the most.

import { html, part } from "./dom.js";
import { percent, points } from "./figures.js";
import { seatIcon } from "./icons.js";
import { Stepper } from "./stepper.js";

/** @import {Scene} from "./scene.js" */
/** @import {Account, Mistake, Player, Review} from "./types.js" */

/**
 * Shows the review, with a stepper at the moment after so many pops.
 * @param {Scene} scene
 * @param {Review} review
 * @param {number} pops
 * @param {AbortSignal} signal Takes both away.
 */
export function openReview(scene, review, pops, signal) {
  const stepper = new Stepper(scene, signal);
  stepper.jump(pops);
  const mistakes = review.mistakes.map((mistake) => {
    const button = mistakeButton(mistake, scene.players[mistake.seat]);
    button.addEventListener("click", () => stepper.revisit(mistake));
    return button;
  });
  const section = part("review");
  section.replaceChildren(
    html("h2", {}, "Review"),
    html("p", { id: "verdict" }, review.verdict),
    accountsTable(scene.players, review.accounts),
    html("h3", {}, "Costliest moves"),
    mistakes.length > 0
      ? html("div", { id: "mistakes" }, ...mistakes)
      : html("p", {}, "No choice cost as much as half a point."),
    html("p", { class: "note" }, review.method),
  );
  section.hidden = false;
  signal.addEventListener("abort", () => (section.hidden = true));
}

/**
 * @param {Player[]} players
 * @param {Account[]} accounts
 */
function accountsTable(players, accounts) {
  const largest = Math.max(
    0.01,
    ...accounts.flatMap(({ dice, own, others }) => [dice, own, others].map(Math.abs)),
  );
  /** @param {number} change */
  const cell = (change) =>
    html(
      "td",
      {},
      points(change),
      html("span", {
        class: change < 0 ? "swing loss" : "swing",
        "--share": Math.abs(change) / largest,
      }),
    );
  const rows = accounts.map(({ start, dice, own, others, end }, seat) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, seatIcon(seat), players[seat].name),
      html("td", {}, percent(start)),
      ...[dice, own, others].map(cell),
      html("td", {}, percent(end)),
    ),
  );
  const titles = ["Player", "Start", "Dice", "Own choices", "Others’ choices", "End"];
  const header = html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title)));
  return html("table", {}, html("thead", {}, header), html("tbody", {}, ...rows));
}

/**
 * @param {Mistake} mistake
 * @param {Player} player
 */
function mistakeButton({ number, seat, played, better, cost }, player) {
  return html(
    "button",
    { class: "entry" },
    seatIcon(seat),
    html(
      "span",
      {},
      `${player.name}, pop ${number}`,
      html("small", {}, `✕ ${played.label}`),
      html("small", {}, `✓ ${better.label}`),
    ),
    html("span", { class: "figure" }, points(-cost)),
  );
}
