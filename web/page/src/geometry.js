// Where things are on the board, which is 1000 wide with the dome at 0,0.

export const RING = 408;
export const DOME = 112;
export const HOME = { distance: 562, radius: 84 };
const FINISH = { first: 326, gap: 56 };
/** It is odd, so that a ride has a middle point. */
const RIDE_POINTS = 41;

/** How far the holes of a home are from its middle, by the number of pegs. */
const NEST = [0, 34, 39, 45];

export class Geometry {
  /**
   * @param {Layout} layout
   * @param {Player[]} players
   */
  constructor(layout, players) {
    this.layout = layout;
    this.spaces = layout.spaces;
    this.track = layout.spaces.length;
    this.players = players;
    /** The distance from one space to the next. */
    this.pitch = (2 * Math.PI * RING) / this.track;
    /** The radius of a hole. */
    this.hole = Math.min(26, this.pitch * 0.42);
  }

  /**
   * The point so far from the dome, toward a space of the ring. Space 0 is at the top left.
   * @param {number} space
   * @param {number} distance
   * @returns {Point}
   */
  toward(space, distance) {
    const angle = 2 * Math.PI * (space / this.track + 5 / 8);
    return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
  }

  /**
   * The clockwise direction at a space, in degrees.
   * @param {number} space
   */
  heading(space) {
    return (360 * space) / this.track - 45;
  }

  /**
   * A finish slot, from 1, of the side that begins at `start`.
   * @param {number} start
   * @param {number} slot
   */
  finish(start, slot) {
    return this.toward(start - 1, FINISH.first - FINISH.gap * (slot - 1));
  }

  /**
   * The holes of the home beside `start`.
   * @param {number} start
   */
  nest(start) {
    const { x, y } = this.toward(start, HOME.distance);
    const [pegs, radius] = [this.layout.pegs, NEST[this.layout.pegs - 1]];
    const angles = Array.from({ length: pegs }, (_, peg) => (Math.PI * (2 * peg + 1)) / pegs);
    return angles.map((it) => ({ x: x + radius * Math.sin(it), y: y + radius * Math.cos(it) }));
  }

  /**
   * The middle of a slot, or in a home, of the hole of one peg.
   * @param {string} slot
   * @param {number} [peg]
   */
  point(slot, peg) {
    const [index, finishSlot] = slot.slice(1).split(".").map(Number);
    if (slot.startsWith("t")) return this.toward(index, RING);
    const { start } = this.players[index];
    if (slot.startsWith("f")) return this.finish(start, finishSlot);
    return peg === undefined ? this.toward(start, HOME.distance) : this.nest(start)[peg];
  }

  /**
   * The way along which a warp or a slide carries a peg. A warp's is an S under the dome, since a
   * straight line would lie along the finishes, and a slide's is a bow outside the ring.
   * @param {string} slot
   */
  ride(slot) {
    const space = Number(slot.slice(1));
    const [{ kinds }, steps] = [this.spaces[space], this.spaces[space].carries ?? 0];
    const [end, pull] = [this.toward(space, RING), this.toward(space + this.track / 5, 420)];
    return Array.from({ length: RIDE_POINTS }, (_, index) => {
      const done = index / (RIDE_POINTS - 1);
      const [left, bow] = [1 - done, (steps > 0 ? 74 : 58) * Math.sin(Math.PI * done) ** 0.4];
      if (!kinds.includes("warp")) return this.toward(space + steps * done, RING + bow);
      // A cubic Bézier curve whose second half is its first, turned about the dome.
      const [ofEnd, ofPull] = [left ** 3 - done ** 3, 3 * left * done * (left - done)];
      return { x: ofEnd * end.x + ofPull * pull.x, y: ofEnd * end.y + ofPull * pull.y };
    });
  }

  /** @param {number} space The middle of the name of its warp. */
  warpName(space) {
    return this.toward(space, RING + 66);
  }

  /** Every slot in play, with its name in words. */
  slotNames() {
    /** @type {Map<string, string>} */
    const names = new Map();
    this.players.forEach(({ name }, seat) => {
      names.set(`h${seat}`, `${name}’s home`);
      for (const slot of "1234") names.set(`f${seat}.${slot}`, `${name}’s finish slot ${slot}`);
    });
    this.spaces.forEach(({ kinds, carries }, space) => {
      const what = kinds.map((kind) => this.layout.signs[kind].words).join(", ");
      const whither = carries ? ` to ${((space + carries + this.track) % this.track) + 1}` : "";
      names.set(`t${space}`, `space ${space + 1}${what && ` (${what}${whither})`}`);
    });
    return names;
  }
}

/** @param {string} slot */
export function isHome(slot) {
  return slot.startsWith("h");
}

/** @param {Point} point */
export function translate({ x, y }) {
  return `translate(${x} ${y})`;
}

/**
 * The `d` of a path through some points.
 * @param {Point[]} points
 */
export function through(points) {
  return `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}
