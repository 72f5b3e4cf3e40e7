// The window at the end of a game.

import { html, part } from "./dom.js";
import { seatIcon } from "./icons.js";
import { sound } from "./sound.js";

const SPARKS = 16;

/** @type {(scene: Scene, review: Review) => void} */
export function celebrate({ players, teams, shown: { winner } }, review) {
  const dialog = part("winner", HTMLDialogElement);
  const team = winner === null ? null : teams[winner];
  const bots = [...new Set(team?.seats.flatMap((seat) => players[seat].bot ?? []))].join(" and ");
  const sparks = Array.from({ length: SPARKS }, (_, index) =>
    html("i", { class: `seat-${index % 4}`, "--turn": index / SPARKS }),
  );
  part("trophy").replaceChildren(
    ...(team ? [...sparks, html("span", {}, ...team.seats.map(seatIcon))] : []),
  );
  part("winner-title").textContent = team ? `${team.name} ${team.verb}!` : "Nobody wins";
  part("winner-bot").textContent = bots && `With ${bots} playing`;
  part("winner-text").textContent = review.verdict;
  dialog.returnValue = "";
  dialog.showModal();
  if (team) sound("tune");
}
