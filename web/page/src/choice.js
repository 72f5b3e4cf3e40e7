// A person's choice: a peg and then its slot, or an option from the list.

import { offerFocus, onKeys, part, set } from "./dom.js";
import { target } from "./marks.js";
import { offerOptions, toggleHint } from "./options.js";
import { addSpots } from "./spots.js";
import { announce } from "./status.js";

/**
 * Lets the player to move choose, until the signal.
 * @param {Scene} scene
 * @param {Prompt} prompt
 * @param {(action: Action) => void} send
 * @param {AbortSignal} signal
 */
export function offerChoice(scene, prompt, send, signal) {
  const [{ options, pop, blocked = [] }, seat] = [prompt, scene.shown.turn];
  const sources = options.map(({ path }) => path[0]);
  /** @type {string | null} The slot of the peg in hand. */
  let held = null;

  const spots = addSpots(scene, press);
  const take = (/** @type {number} */ index) => send({ choose: index });
  const { buttons, mark } = offerOptions(scene, prompt, take, signal, (index, pointed) => {
    const hasRoute = pointed === undefined ? sources[index] === held : index === pointed;
    return (hasRoute || held === null) && { hasRoute, kind: "open" };
  });
  onKeys({ h: toggleHint, escape: () => hold(null) }, signal);
  part("hint").onclick = toggleHint;
  signal.addEventListener("abort", () => {
    spots.forEach((spot) => spot.remove());
    scene.marks.show([]);
    scene.pegs.highlight(seat, [], null);
  });
  hold(null);
  offerFocus(buttons[0]);

  /** @param {string} slot */
  function press(slot) {
    const from = held;
    if (slot === from) return hold(null);
    if (from !== null && blocked.some((move) => move[0] === from && move[1] === slot)) {
      // With the hand empty, another click picks that peg up.
      hold(null);
      return send({ move: { from, to: slot } });
    }
    if (scene.pegs.at(seat, slot) && (from === null || sources.includes(slot))) return hold(slot);

    const ways = options.filter((option) => option.path[0] === from && target(option) === slot);
    // Whether it is legal, and if not why, is for the server to say.
    if (ways.every((way) => way.result === ways[0].result))
      return send({ move: { from: from ?? slot, to: slot } });
    tell("There are two ways to get there, and they differ. Pick one from the list.");
    dimAllBut(ways);
    buttons[options.indexOf(ways[0])].focus();
  }

  /** @param {string | null} slot */
  function hold(slot) {
    const moves = options.filter(({ path }) => path[0] === slot);
    held = slot;
    scene.pegs.highlight(seat, slot === null ? sources : [], slot);
    dimAllBut(moves.length > 0 ? moves : options);
    for (const [at, spot] of spots) {
      const isTarget = moves.map(target).includes(at);
      const verb = isTarget ? "Land on" : sources.includes(at) && "Pick the peg at";
      const label = verb && `${verb} ${scene.slotNames.get(at)}`;
      set(spot, { tabindex: verb && 0, role: verb && "button", "aria-label": label });
    }
    mark();
    if (moves.length > 0) tell("Now click its slot.");
    else if (slot) tell("That peg has no move. The list shows those that do.");
    else tell(sources.some(Boolean) ? "Click a peg, then its slot." : "Pick an option.");
  }

  /** @param {Move[]} bright */
  function dimAllBut(bright) {
    options.forEach((it, index) => buttons[index].classList.toggle("dim", !bright.includes(it)));
  }

  /** @param {string} message */
  function tell(message) {
    announce(seat, `${scene.players[seat].name} popped ${pop.words}`, message);
  }
}
