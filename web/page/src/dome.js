// The dome in the middle, and the dice under it.

import { set, svg } from "./dom.js";
import { DOME } from "./geometry.js";
import { sign } from "./icons.js";
import { animate } from "./pace.js";

/** The pips of 1 to 6, on a grid of nine counted by rows. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export class Dome {
  #number = svg("g", { class: "die" });
  #power = svg("g", { class: "die power" });
  #rim = svg("circle", { r: DOME });

  /** @param {Layout} layout */
  constructor({ numbers, faces }) {
    /** What the dice show before the first pop. */
    this.atRest = { number: Math.max(...numbers), face: faces[0] };
    const dice = faces.some((face) => face !== "blank")
      ? [
          svg("g", { transform: "translate(-42 -8) rotate(-9) scale(.94)" }, this.#number),
          svg("g", { transform: "translate(42 -2) rotate(8) scale(.94)" }, this.#power),
        ]
      : [svg("g", { transform: "translate(0 -8) rotate(-7) scale(1.25)" }, this.#number)];
    this.element = svg(
      "g",
      { id: "dome" },
      svg("circle", { class: "halo", r: DOME + 15 }),
      this.#rim,
      ...dice,
      svg("circle", { r: DOME - 6, fill: "url(#glass)" }),
      svg("path", { class: "glint", d: "M-84-38A92 92 0 0 1-30-87" }),
      svg("text", { class: "invitation", y: 80 }, "POP"),
    );
    this.show(null);
    this.invite(false);
  }

  /** @param {Pop | null} pop */
  show(pop) {
    const { number, face } = pop ?? this.atRest;
    const cube = () => svg("rect", { x: -38, y: -38, width: 76, height: 76, rx: 15 });
    const pips = PIPS[number - 1]?.map((cell) =>
      svg("circle", { cx: ((cell % 3) - 1) * 19, cy: (Math.floor(cell / 3) - 1) * 19, r: 7 }),
    );
    this.#number.replaceChildren(cube(), ...(pips ?? [svg("text", { y: 17 }, String(number))]));
    this.#power.replaceChildren(cube(), sign(face, 2.5));
    set(this.element, { "data-pop": pop?.words ?? null });
  }

  /**
   * Tosses the dice.
   * @param {Pop} pop
   */
  async roll(pop) {
    this.show(pop);
    const toss = (/** @type {SVGElement} */ die, /** @type {number} */ spin) =>
      animate(
        die,
        [
          { transform: `rotate(${spin}turn) scale(.5)` },
          { transform: `translateY(-20px) rotate(${spin * 0.35}turn) scale(1.15)` },
          { transform: `translateY(5px) rotate(${spin * -0.03}turn)`, offset: 0.85 },
          { transform: "none" },
        ],
        420,
      );
    await Promise.all([toss(this.#number, -1), toss(this.#power, 1)]);
  }

  /**
   * Gives the rim a player's colour.
   * @param {number} seat
   */
  tint(seat) {
    set(this.#rim, { class: `rim seat-${seat}` });
  }

  /**
   * Says whether a person is to pop now.
   * @param {boolean} isReady
   */
  invite(isReady) {
    this.element.classList.toggle("ready", isReady);
    set(this.element, { "aria-disabled": String(!isReady) });
  }
}
