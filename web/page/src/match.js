// A game being played: asks the server for each pop, and shows what comes back.

import { ILLEGAL, Refusal, STALE, playOn, reason } from "./api.js";
import { Choice } from "./choice.js";
import { isDialogOpen, offerFocus, onKeys, onPress, part, set } from "./dom.js";
import { pause } from "./pace.js";
import { openReview } from "./review.js";
import { Scene } from "./scene.js";
import { sound } from "./sound.js";
import { announce, complain } from "./status.js";
import { celebrate } from "./winner.js";

/** @import {Action, LiveView} from "./types.js" */

const BOT_DELAY = 650;

export class Match {
  #view;
  #scene;
  #reload;
  #closing = new AbortController();
  /** @type {Choice | null} */
  #choice = null;
  /** Whether a person may act: no request or animation is under way, and no bot is to pop. */
  #isOpen = false;

  /**
   * @param {LiveView} view From the opening on.
   * @param {() => void} reload Fetches the game afresh, and replaces this match.
   */
  constructor(view, reload) {
    this.#view = view;
    this.#reload = reload;
    const scene = (this.#scene = new Scene(view));
    set(scene.dome.element, {
      role: "button",
      tabindex: 0,
      "aria-label": "Pop the dome",
      "aria-keyshortcuts": "p",
    });
    onPress(scene.dome.element, () => this.#act("pop"));
    scene.element.addEventListener("click", (event) => this.#remindToPop(event));
    onKeys({ p: () => this.#act("pop") }, this.#closing.signal);
    scene.show(scene.last);
    if (view.prompt) {
      scene.dome.show(view.prompt.pop);
      view.prompt.hops.forEach((hop) => void scene.pegs.move(hop));
    }
    void this.#proceed();
  }

  close() {
    this.#closing.abort();
    this.#choice?.close();
    this.#scene.interrupt();
    part("retry").hidden = true;
  }

  /** Where the game on the board stands, unless it is won. */
  get standing() {
    const [{ position, winner }, pop] = [this.#scene.shown, this.#view.prompt?.pop];
    return winner === null
      ? { start: position, pop: pop && `${pop.number}:${pop.face}` }
      : { start: undefined, pop: undefined };
  }

  get #isClosed() {
    return this.#closing.signal.aborted;
  }

  /** Does what the game waits for, or invites a person to. */
  async #proceed() {
    const [{ prompt, review }, scene] = [this.#view, this.#scene];
    const { turn, play } = scene.moments[scene.last];
    const { name, bot } = scene.players[turn];
    if (review) return openReview(scene, review, scene.last, this.#closing.signal);
    if (prompt) {
      this.#choice = new Choice(scene, prompt, (action) => this.#act(action));
    } else if (bot === null) {
      announce(
        turn,
        `${name}, pop the dome`,
        play?.text ?? "Click the dome in the middle, or press P.",
      );
      scene.dome.invite(true);
      offerFocus(scene.dome.element);
    } else {
      announce(turn, `${name}’s turn`, play?.text ?? "");
      await pause(BOT_DELAY);
      while (isDialogOpen() && !this.#isClosed)
        await new Promise((resolve) => setTimeout(resolve, 200));
      if (!this.#isClosed) void this.#send("pop");
      return;
    }
    this.#isOpen = true;
  }

  /** @param {Action} action A person's. */
  #act(action) {
    if (this.#isOpen) void this.#send(action);
  }

  /** @param {Event} click On the board. */
  #remindToPop({ target }) {
    const isOnDome = target instanceof Node && this.#scene.dome.element.contains(target);
    if (!this.#isOpen || this.#choice || isOnDome) return;
    complain("Pop the dome first.");
    sound("ding");
  }

  /** @param {Action} action */
  async #send(action) {
    this.#isOpen = false;
    part("retry").hidden = true;
    this.#scene.dome.invite(false);
    let view;
    try {
      view = await playOn(this.#view.id, this.#scene.last, action);
    } catch (error) {
      if (!this.#isClosed) this.#fail(error);
      return;
    }
    if (this.#isClosed) return;
    this.#choice?.close();
    this.#choice = null;
    if (!(await this.#perform(view))) return;
    void this.#proceed();
    if (view.review)
      celebrate(view.players, this.#scene.moments[this.#scene.last].winner, view.review);
  }

  /**
   * Animates what is new in a view.
   * @param {LiveView} view
   * @returns {Promise<boolean>} Whether the game is still on the screen.
   */
  async #perform(view) {
    const [scene, asked] = [this.#scene, this.#view.prompt];
    const play = view.moments[0]?.play;
    this.#view = view;
    if (view.prompt) return scene.perform(view.prompt.pop, view.prompt.hops);
    if (!play) return true;

    if (asked) announce(play.seat, `${scene.players[play.seat].name}’s turn`, play.text);
    // The dice, and any pegs that they freed, were shown before the person chose.
    if (!(await scene.perform(asked ? null : play.pop, play.hops.slice(asked?.hops.length))))
      return false;
    scene.moments.push(...view.moments);
    scene.show(scene.last);
    return true;
  }

  /** @param {unknown} error */
  #fail(error) {
    const status = error instanceof Refusal ? error.status : 0;
    if (status === STALE || (status === ILLEGAL && !this.#choice)) return this.#reload();
    complain(reason(error));
    sound("ding");
    // The next click tries again. If this request did arrive, that one is stale, and reloads.
    this.#isOpen = true;
    this.#scene.dome.invite(!this.#choice);
    part("retry").hidden = status === ILLEGAL;
  }
}
