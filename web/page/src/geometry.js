// Where things are on the board, which is 1000 wide with the dome at 0,0.

export const RING = 408;
export const DOME = 112;
export const HOME = { distance: 562, radius: 84 };
const FINISH = { first: 326, gap: 56 };
const TUNNEL_STEPS = 40;

/** How far the holes of a home are from its middle, by the number of pegs. */
const NEST = [0, 34, 39, 45];

export class Geometry {
  /**
   * @param {Layout} layout
   * @param {Player[]} players
   */
  constructor(layout, players) {
    this.layout = layout;
    this.players = players;
    /** The distance from one space to the next. */
    this.pitch = (2 * Math.PI * RING) / layout.track;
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
    const angle = 2 * Math.PI * (space / this.layout.track + 5 / 8);
    return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
  }

  /**
   * The clockwise direction at a space, in degrees.
   * @param {number} space
   */
  heading(space) {
    return (360 * space) / this.layout.track - 45;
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
   * The space to which a warp leads.
   * @param {number} space
   */
  across(space) {
    return (space + this.layout.track / 2) % this.layout.track;
  }

  /**
   * The way from a warp to its other end. It is an S under the dome, since a straight line would
   * lie along the finishes.
   * @param {string} slot
   * @returns {Point[]}
   */
  tunnel(slot) {
    const space = Number(slot.slice(1));
    const [end, pull] = [this.toward(space, RING), this.toward(space + this.layout.track / 5, 420)];
    return Array.from({ length: TUNNEL_STEPS + 1 }, (_, step) => {
      // A cubic Bézier curve whose second half is its first, turned about the dome.
      const [done, left] = [step / TUNNEL_STEPS, 1 - step / TUNNEL_STEPS];
      const [ofEnd, ofPull] = [left ** 3 - done ** 3, 3 * left * done * (left - done)];
      return { x: ofEnd * end.x + ofPull * pull.x, y: ofEnd * end.y + ofPull * pull.y };
    });
  }

  /**
   * Every slot in play, with its name in words.
   * @returns {[string, string][]}
   */
  slots() {
    const ring = Array.from({ length: this.layout.track }, (_, space) => [
      `t${space}`,
      `space ${space + 1}` +
        (this.layout.warps.includes(space) ? ` (a warp to ${this.across(space) + 1})` : ""),
    ]);
    const own = this.players.flatMap(({ name }, seat) => [
      [`h${seat}`, `${name}’s home`],
      ...[1, 2, 3, 4].map((slot) => [`f${seat}.${slot}`, `${name}’s finish slot ${slot}`]),
    ]);
    return [...own, ...ring].map(([slot, name]) => [slot, name]);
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
