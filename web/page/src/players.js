// The list of players, with each one's chance.

import { html, part } from "./dom.js";
import { percent } from "./figures.js";
import { seatIcon, signIcon } from "./icons.js";

const SHIELD = { role: "img", "aria-label": "holds the shield", title: "Holds the shield" };

/**
 * @param {Player[]} players
 * @param {Moment} moment
 */
export function showPlayers(players, moment) {
  const rows = players.map(({ name, bot }, seat) =>
    html(
      "li",
      { class: `seat-${seat}`, "aria-current": moment.turn === seat && "true" },
      seatIcon(seat),
      html("span", { class: "who" }, html("b", {}, name), " ", html("small", {}, bot ?? "person")),
      moment.shield === seat ? html("span", SHIELD, signIcon("shield")) : html("span"),
      html("span", { class: "meter when-judged", "--share": moment.chances[seat] }),
      html("span", { class: "figure when-judged" }, percent(moment.chances[seat])),
    ),
  );
  part("players").replaceChildren(...rows);
}

/**
 * The pegs in words, for someone who cannot see the board.
 * @param {Player[]} players
 * @param {Moment} moment
 * @param {Map<string, string>} names Of the slots.
 */
export function describeBoard(players, moment, names) {
  const side = (/** @type {string[]} */ slots) => slots.map((slot) => names.get(slot)).join(", ");
  return players
    .map(({ name, start }, seat) => `${name}, from space ${start + 1}: ${side(moment.pegs[seat])}.`)
    .join(" ");
}
