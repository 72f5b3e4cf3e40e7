// A person's choice: a peg and then its slot, or an option from the list.

import { offerFocus, onKeys, part, set } from "./dom.js";
import { target } from "./marks.js";
import { clearOptions, listOptions, onPoint, toggleHint } from "./options.js";
import { addSpots } from "./spots.js";
import { announce } from "./status.js";

/** @import {Scene} from "./scene.js" */
/** @import {Action, Prompt} from "./types.js" */

export class Choice {
  #scene;
  #prompt;
  #seat;
  #send;
  #buttons;
  #closing = new AbortController();
  /** @type {string | null} The slot of the peg in hand. */
  #held = null;
  #spots;

  /**
   * @param {Scene} scene
   * @param {Prompt} prompt
   * @param {(action: Action) => void} send
   */
  constructor(scene, prompt, send) {
    this.#scene = scene;
    this.#prompt = prompt;
    this.#seat = scene.moments[scene.last].turn;
    this.#send = send;
    this.#spots = addSpots(scene, (slot) => this.#press(slot));

    /** @type {Record<string, () => void>} */
    const keys = { h: toggleHint, escape: () => this.#hold(null) };
    this.#buttons = listOptions(prompt);
    this.#buttons.forEach((button, index) => {
      keys[index + 1] = () => send({ choose: index });
      button.addEventListener("click", keys[index + 1]);
      onPoint(button, (isOn) => this.#mark(isOn ? index : null));
    });
    const { signal } = this.#closing;
    onKeys(keys, signal);
    part("hint").addEventListener("click", toggleHint, { signal });
    this.#hold(null);
    offerFocus(this.#buttons[0]);
  }

  close() {
    this.#closing.abort();
    clearOptions();
    this.#spots.forEach((spot) => spot.remove());
    this.#scene.marks.show([]);
    this.#scene.pegs.highlight(this.#seat, [], null);
  }

  /** @param {string} slot */
  #press(slot) {
    const { options, blocked = [] } = this.#prompt;
    const from = this.#held;
    const isOwn = this.#scene.pegs.at(this.#seat, slot) !== undefined;
    if (slot === from) return this.#hold(null);
    if (from !== null && blocked.some((move) => move[0] === from && move[1] === slot)) {
      // With the hand empty, another click picks that peg up.
      this.#hold(null);
      return this.#send({ move: { from, to: slot } });
    }
    if (isOwn && (from === null || options.some(({ path }) => path[0] === slot)))
      return this.#hold(slot);

    const ways = options.filter((option) => option.path[0] === from && target(option) === slot);
    if (ways.every((way) => way.result === ways[0].result)) {
      // Whether it is legal, and if not why, is for the server to say.
      return this.#send({ move: { from: from ?? slot, to: slot } });
    }
    this.#tell("There are two ways to get there, and they differ. Pick one from the list.");
    this.#buttons.forEach((button, index) =>
      button.classList.toggle("dim", !ways.includes(options[index])),
    );
    this.#buttons[options.indexOf(ways[0])].focus();
  }

  /** @param {string | null} slot */
  #hold(slot) {
    const { options } = this.#prompt;
    const sources = options.map(({ path }) => path[0]);
    const targets = options.filter(({ path }) => path[0] === slot).map(target);
    this.#held = slot;
    this.#scene.pegs.highlight(this.#seat, slot === null ? sources : [], slot);
    this.#buttons.forEach((button, index) =>
      button.classList.toggle("dim", targets.length > 0 && sources[index] !== slot),
    );
    for (const [at, spot] of this.#spots) {
      const verb = targets.includes(at)
        ? "Land on"
        : sources.includes(at)
          ? "Pick the peg at"
          : null;
      set(spot, {
        tabindex: verb && 0,
        role: verb && "button",
        "aria-label": verb && `${verb} ${this.#scene.slotNames.get(at)}`,
      });
    }
    this.#mark(null);
    if (slot === null)
      this.#tell(sources.some(Boolean) ? "Click a peg, then its slot." : "Pick an option.");
    else
      this.#tell(
        targets.length > 0
          ? "Now click its slot."
          : "That peg has no move. The list shows those that do.",
      );
  }

  /**
   * Marks the targets: of one option, or else of the peg in hand, or else of all.
   * @param {number | null} only
   */
  #mark(only) {
    if (this.#closing.signal.aborted) return;
    const marks = this.#prompt.options.map((option, index) => {
      const hasRoute = only === null ? option.path[0] === this.#held : index === only;
      const press = () => this.#send({ choose: index });
      return {
        option,
        badge: String(index + 1),
        hasRoute,
        press,
        kind: /** @type {const} */ ("open"),
      };
    });
    this.#scene.marks.show(marks.filter((mark) => mark.hasRoute || this.#held === null));
  }

  /** @param {string} message */
  #tell(message) {
    announce(
      this.#seat,
      `${this.#scene.players[this.#seat].name} popped ${this.#prompt.pop.words}`,
      message,
    );
  }
}
