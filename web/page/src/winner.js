// The window at the end of a game.

import { html, part } from "./dom.js";
import { seatIcon } from "./icons.js";
import { sound } from "./sound.js";

/** @import {Player, Review} from "./types.js" */

const SPARKS = 16;

/**
 * @param {Player[]} players
 * @param {number | null} winner
 * @param {Review} review
 */
export function celebrate(players, winner, review) {
  const dialog = part("winner", HTMLDialogElement);
  const player = winner === null ? null : players[winner];
  const sparks = Array.from({ length: SPARKS }, (_, index) =>
    html("i", { class: `seat-${index % 4}`, "--turn": index / SPARKS }),
  );
  part("trophy").replaceChildren(...(winner === null ? [] : [...sparks, seatIcon(winner)]));
  part("winner-title").textContent = player ? `${player.name} wins!` : "Nobody wins";
  part("winner-bot").textContent = player?.bot ? `Played by the bot ${player.bot}` : "";
  part("winner-text").textContent = review.verdict;
  dialog.returnValue = "";
  dialog.showModal();
  if (winner !== null) sound("tune");
}
