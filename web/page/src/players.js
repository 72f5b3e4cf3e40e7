// The list of players, team by team, with each team's chance.

import { html, part } from "./dom.js";
import { percent } from "./figures.js";
import { seatIcon, signIcon } from "./icons.js";

const SHIELD = { role: "img", "aria-label": "holds the shield", title: "Holds the shield" };

/** @param {Scene} scene */
export function showPlayers({ players, teams, shown }) {
  document.body.classList.toggle("two-opposite", players[1].name === "Yellow");
  /** @param {number} seat */
  function member(seat) {
    const { name, bot, isProtected, goal } = players[seat];
    const hasFinished = shown.winner === null && shown.pegs[seat].every((it) => it[0] === "f");
    const notes = [isProtected && "protected", goal, hasFinished && "finished"];
    return html(
      "div",
      { "aria-current": shown.turn === seat && "true" },
      seatIcon(seat),
      html("span", { class: "who" }, html("b", {}, name), " ", html("small", {}, bot ?? "person")),
      shown.shield === seat && html("span", SHIELD, signIcon("shield")),
      ...notes.map((note) => note && html("span", { class: "tag" }, note)),
    );
  }
  const rows = teams.map(({ seats, name }, team) =>
    html(
      "li",
      { class: `seat-${seats[0]}${seats.length > 1 ? " team" : ""}`, "aria-label": name },
      html("div", {}, seats.length > 1 && html("small", {}, "Team"), ...seats.map(member)),
      html("span", { class: "meter when-judged", "--share": shown.chances[team] }),
      html("span", { class: "figure when-judged" }, percent(shown.chances[team])),
    ),
  );
  part("players").replaceChildren(...rows);
}

/**
 * The pegs in words, for someone who cannot see the board.
 * @param {Scene} scene
 */
export function describeBoard({ players, shown, slotNames }) {
  const side = (/** @type {string[]} */ slots) => slots.map((it) => slotNames.get(it)).join(", ");
  return players
    .map(({ name, start }, seat) => `${name}, from space ${start + 1}: ${side(shown.pegs[seat])}.`)
    .join(" ");
}
