// The words beside the board: what is going on, and what just happened.

import { html, part, reveal } from "./dom.js";
import { seatIcon } from "./icons.js";
import { sound } from "./sound.js";

export const GETTING_READY = "Getting ready. The bots take a few seconds to learn new house rules.";
const LOG_LINES = 6;

/**
 * @param {number | null} seat Whom it is about.
 * @param {string} headline
 * @param {string} message
 */
export function announce(seat, headline, message) {
  part("headline").replaceChildren(...(seat === null ? [] : [seatIcon(seat)]), headline);
  part("message").textContent = message;
  complain("");
}

/**
 * Shows why something was refused, or with no reason, takes the last one away.
 * @param {string} reason
 */
export function complain(reason) {
  part("refusal").textContent = reason;
  if (reason) reveal(part("refusal"));
}

/** @param {string} reason Why what the player tried is not allowed. */
export function refuse(reason) {
  complain(reason);
  sound("ding");
}

/**
 * @param {Moment[]} moments
 * @param {number} now
 */
export function showLog(moments, now) {
  const latest = moments.slice(Math.max(0, now + 1 - LOG_LINES), now + 1).reverse();
  const lines = latest.flatMap(({ play }) =>
    play ? [html("li", {}, seatIcon(play.seat), play.text)] : [],
  );
  part("log").replaceChildren(...lines);
  part("history").hidden = lines.length === 0;
}
