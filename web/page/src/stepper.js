// Steps through a game that is over.

import { onKeys, part, set } from "./dom.js";
import { percent } from "./figures.js";
import { pause } from "./pace.js";
import { announce } from "./status.js";

/** @import {Scene} from "./scene.js" */
/** @import {Mistake, Option} from "./types.js" */

export class Stepper {
  #scene;
  #now = 0;
  /** @type {object | null} Stands for the run of the Play button that is going on. */
  #run = null;
  #scrubber = part("scrubber", HTMLInputElement);

  /**
   * @param {Scene} scene
   * @param {AbortSignal} signal Takes the stepper away.
   */
  constructor(scene, signal) {
    this.#scene = scene;
    const actions = {
      "to-first": () => this.jump(0),
      "to-previous": () => this.jump(Math.max(0, this.#now - 1)),
      "to-next": () => this.#next(),
      "to-last": () => this.jump(scene.last),
      autoplay: () => (this.#run ? this.jump(this.#now) : this.#playOn()),
    };
    for (const [id, act] of Object.entries(actions))
      part(id).addEventListener("click", act, { signal });
    onKeys({ arrowleft: actions["to-previous"], arrowright: actions["to-next"] }, signal);
    set(this.#scrubber, { max: scene.last });
    this.#scrubber.addEventListener("input", () => this.jump(this.#scrubber.valueAsNumber), {
      signal,
    });
    part("stepper").hidden = false;
    signal.addEventListener("abort", () => {
      this.#setRun(null);
      part("stepper").hidden = true;
    });
  }

  /** @param {number} pops */
  jump(pops) {
    this.#setRun(null);
    this.#scene.show(pops);
    this.#tell(pops);
  }

  /**
   * Shows the board as it was when a mistake was made, with the better move.
   * @param {Mistake} mistake
   */
  revisit({ number, seat, pop, played, better }) {
    this.jump(number - 1);
    this.#scene.dome.show(pop);
    this.#scene.marks.show([
      { option: better, badge: "✓", hasRoute: true, kind: "better" },
      { option: played, badge: "✕", hasRoute: true, kind: "played" },
    ]);
    announce(
      seat,
      `Pop ${number}: ${this.#scene.players[seat].name} has ${pop.words}`,
      `✕ ${inFull(played)}\n✓ ${inFull(better)}`,
    );
    // Where both cannot be seen at once, the words come first.
    for (const shown of [this.#scene.element, part("now")])
      shown.scrollIntoView({ block: "nearest" });
  }

  #next() {
    this.#setRun(null);
    void this.#step();
  }

  async #step() {
    const [scene, pops] = [this.#scene, this.#now + 1];
    const play = scene.moments[pops]?.play;
    if (!play) return;
    scene.show(this.#now);
    this.#tell(pops);
    if (await scene.perform(play.pop, play.hops)) scene.show(pops);
  }

  async #playOn() {
    if (this.#now === this.#scene.last) this.jump(0);
    const run = {};
    this.#setRun(run);
    while (this.#run === run && this.#now < this.#scene.last) {
      await this.#step();
      await pause(500);
    }
    if (this.#run === run) this.#setRun(null);
  }

  /** @param {object | null} run */
  #setRun(run) {
    this.#run = run;
    part("autoplay").textContent = run ? "Pause" : "Play";
  }

  /** @param {number} pops */
  #tell(pops) {
    const { players, moments, last } = this.#scene;
    const { play, winner, turn } = moments[pops];
    this.#now = pops;
    this.#scrubber.value = String(pops);
    if (!play) announce(turn, "The start", `${players[turn].name} pops first.`);
    else if (winner === null) announce(play.seat, `Pop ${pops} of ${last}`, play.text);
    else announce(winner, `${players[winner].name} wins at pop ${pops}`, play.text);
  }
}

/** @param {Option} option */
function inFull({ label, tags, chance }) {
  return `${label}${tags.length > 0 ? ` (${tags.join(", ")})` : ""}: ${percent(chance, 1)}`;
}
