// The pegs, at rest and on the move.

import { set, svg } from "./dom.js";
import { isHome } from "./geometry.js";
import { emblem, sign } from "./icons.js";
import { animate } from "./pace.js";

/** @typedef {{element: SVGGElement, index: number, slot: string}} Peg */

const STEP_TIME = 150;
const LEAP_TIME = 420;
const RIDE_TIME = 900;

export class Pegs {
  element = svg("g", { "aria-hidden": "true" });
  #geometry;
  /** @type {Peg[][]} By seat. */
  #pegs;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#geometry = geometry;
    this.#pegs = geometry.players.map(({ isProtected }, seat) =>
      Array.from({ length: geometry.layout.pegs }, (_, index) => ({
        element: drawPeg(seat, isProtected),
        index,
        slot: `h${seat}`,
      })),
    );
    this.element.append(...this.#pegs.flat().map((peg) => peg.element));
  }

  /**
   * Puts every peg in its place at once.
   * @param {Moment} moment
   */
  show(moment) {
    this.#pegs.forEach((pegs, seat) => {
      // Pegs that are already right stay, so that those at home do not swap holes.
      const open = [...moment.pegs[seat]];
      const astray = [];
      for (const peg of pegs) {
        if (open.includes(peg.slot)) open.splice(open.indexOf(peg.slot), 1);
        else astray.push(peg);
      }
      astray.forEach((peg, index) => (peg.slot = open[index]));
      for (const peg of pegs) {
        peg.element.getAnimations().forEach((animation) => animation.finish());
        peg.element.classList.toggle(
          "shielded",
          moment.shield === seat && !peg.slot.startsWith("f"),
        );
        this.#settle(peg);
      }
    });
  }

  /**
   * @param {number} seat
   * @param {string} slot
   */
  at(seat, slot) {
    return this.#pegs[seat].findLast((peg) => peg.slot === slot);
  }

  /**
   * Takes a peg along its path.
   * @param {Hop} hop
   */
  async move({ cause, seat, path }) {
    const peg = this.at(seat, path[0]);
    if (!peg) return;
    peg.slot = path[path.length - 1];
    this.element.append(peg.element);
    this.#settle(peg);
    if (cause === "warped" || cause === "slid")
      return animate(peg.element, this.#ride(path[0], cause === "warped"), RIDE_TIME);
    const time = cause !== "moved" || path.some(isHome) ? LEAP_TIME : STEP_TIME * path.length;
    await animate(peg.element, this.#walk(path, peg), time);
  }

  /**
   * @param {string[]} path
   * @param {Peg} peg
   */
  #walk(path, peg) {
    const stops = path.map((slot) => this.#geometry.point(slot, peg.index));
    return stops.flatMap((stop, index) => {
      const landed = { transform: this.#pose(stop, path[index], 1) };
      const next = stops[index + 1];
      if (!next) return [landed];
      // A peg swings to its left, so two that trade spaces pass each other.
      const [dx, dy] = [next.x - stop.x, next.y - stop.y];
      const between = { x: stop.x + dx / 2 + dy / 8, y: stop.y + dy / 2 - dx / 8 };
      return [landed, { transform: this.#pose(between, path[index], 1.22) }];
    });
  }

  /**
   * Along a slide, or through the tunnel of a warp, where it spins and is smallest at the dome.
   * @param {string} slot
   * @param {boolean} isWarp
   */
  #ride(slot, isWarp) {
    return this.#geometry.ride(slot).map((point, index, { length }) => {
      const whirl = isWarp ? index / (length - 1) : 0;
      const pose = this.#pose(point, slot, 1 - 0.6 * Math.sin(Math.PI * whirl));
      return { transform: `${pose} rotate(${2 * whirl}turn)` };
    });
  }

  /**
   * Rings the pegs that can move, and raises the one in hand.
   * @param {number} seat
   * @param {string[]} movable
   * @param {string | null} held
   */
  highlight(seat, movable, held) {
    for (const peg of this.#pegs.flat()) {
      const isFirst = this.at(seat, peg.slot) === peg;
      peg.element.classList.toggle("movable", isFirst && movable.includes(peg.slot));
      peg.element.classList.toggle("held", isFirst && peg.slot === held);
    }
  }

  /** @param {Peg} peg */
  #settle(peg) {
    peg.element.style.transform = this.#pose(
      this.#geometry.point(peg.slot, peg.index),
      peg.slot,
      1,
    );
    set(peg.element, { "data-at": peg.slot });
  }

  /**
   * A long track has small holes, so pegs shrink on it.
   * @param {Point} point
   * @param {string} slot
   * @param {number} lift
   */
  #pose({ x, y }, slot, lift) {
    const size = slot.startsWith("t") ? this.#geometry.hole / 26 : 1;
    return `translate(${x}px, ${y}px) scale(${size * lift})`;
  }
}

/** @type {(seat: number, isProtected: boolean) => SVGGElement} */
function drawPeg(seat, isProtected) {
  return svg(
    "g",
    { class: `peg seat-${seat}` },
    svg("circle", { class: "shadow", r: 28, cx: 1, cy: 5 }),
    svg("circle", { class: "halo", r: 39 }),
    svg(
      "g",
      { class: "body" },
      svg("circle", { class: "head", r: 26 }),
      svg("circle", { r: 25, fill: "url(#gloss)" }),
      emblem(seat, 1.25),
      svg("g", { class: "guard", transform: "translate(21 -19)" }, sign("shield", 1.45)),
      isProtected &&
        svg("g", { class: "lock", transform: "translate(-20 -19)" }, sign("safe", 1.4)),
    ),
  );
}
