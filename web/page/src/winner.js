// The window at the end of a game.

import { html, part } from "./dom.js";
import { seatIcon } from "./icons.js";
import { sound } from "./sound.js";

const SPARKS = 16;

/** @type {(scene: Scene, review: Review) => void} */
export function celebrate({ players, shown: { winner } }, review) {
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
