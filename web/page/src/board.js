// The parts of the board that never move.

import { svg } from "./dom.js";
import { HOME, RING, through, translate } from "./geometry.js";
import { emblem, sign } from "./icons.js";

/** @param {Geometry} geometry */
export function drawBoard(geometry) {
  const { spaces, track, hole, pitch, players } = geometry;
  const warps = [...spaces.keys()].filter((space) => spaces[space].kinds.includes("warp"));
  const slides = [...spaces.keys()].filter((it) => spaces[it].carries && !warps.includes(it));
  /** The number that a warp shares with its other end. */
  const pairOf = (/** @type {number} */ space) => warps.indexOf(space) % (warps.length / 2);
  const tint = (/** @type {number} */ space) => `pair-${pairOf(space) % 2}`;
  return svg(
    "g",
    { "aria-hidden": "true" },
    svg("rect", { class: "slab", x: -500, y: -500, width: 1000, height: 1000, rx: 104 }),
    svg("circle", { class: "field", r: RING }),
    ...warps.slice(0, warps.length / 2).map(drawTunnel),
    ...[0, 1, 2, 3].map((side) => drawSide((side * track) / 4)),
    svg("circle", { class: "band", r: RING }),
    ...slides.map(drawSlide),
    ...spaces.map(drawSpace),
    ...warps.map(nameWarp),
  );

  /** @param {number} space */
  function drawTunnel(space) {
    return svg("path", { class: `tunnel ${tint(space)}`, d: through(geometry.ride(`t${space}`)) });
  }

  /** @param {number} space The letter of its warp goes outside the ring, and never upside down. */
  function nameWarp(space) {
    const point = geometry.warpName(space);
    const letter = String.fromCharCode("A".charCodeAt(0) + pairOf(space));
    const turn = geometry.heading(space) + (point.y > 0 ? 180 : 0);
    const transform = `${translate(point)} rotate(${turn})`;
    const name = warps.length === 4 && pitch > 60 ? `WARP ${letter}` : letter;
    return svg("text", { class: `warp-name ${tint(space)}`, y: 9, transform }, name);
  }

  /** @param {number} space Its chute has an arrow halfway, which shows which way it goes. */
  function drawSlide(space) {
    const [points, steps] = [geometry.ride(`t${space}`), spaces[space].carries ?? 0];
    const turn = geometry.heading(space + steps / 2) + (steps < 0 ? 180 : 0);
    const transform = `${translate(points[(points.length - 1) / 2])} rotate(${turn})`;
    const chute = svg("path", { d: through(points) });
    return svg(
      "g",
      { class: `chute ${wayOf(space)}` },
      chute,
      svg("g", { transform }, sign("start", 2)),
    );
  }

  /** @param {number} space */
  function wayOf(space) {
    return (spaces[space].carries ?? 0) < 0 ? "backward" : "onward";
  }

  /** @param {number} start Its home and its finish are grey where nobody sits. */
  function drawSide(start) {
    const seat = players.findIndex((player) => player.start === start);
    const home = geometry.toward(start, HOME.distance);
    const finish = [1, 2, 3, 4].map((slot) => geometry.finish(start, slot));
    const drawHole = (/** @type {Point} */ point) => {
      const circle = svg("circle", { class: "hole", r: 22 });
      return svg("g", { transform: translate(point) }, circle, seat >= 0 && emblem(seat, 0.9));
    };
    return svg(
      "g",
      { class: seat >= 0 ? `side seat-${seat}` : "side vacant" },
      svg("path", { class: "neck", d: through([home, geometry.toward(start, RING)]) }),
      svg("path", { class: "lane", d: through([geometry.toward(start - 1, RING), finish[3]]) }),
      svg("circle", { class: "pad", cx: home.x, cy: home.y, r: HOME.radius }),
      ...[...geometry.nest(start), ...finish].map(drawHole),
    );
  }

  /** @type {(it: Space, space: number) => SVGElement} */
  function drawSpace({ kinds: special }, space) {
    const owner = players.findIndex((player) => player.start === space);
    // Only one sign fits, and a warp or a slide matters most.
    const kinds = owner >= 0 ? ["start", ...special] : special.toReversed();
    const classes = ["space", ...kinds, `seat-${owner}`, tint(space), wayOf(space)];
    const turned = `rotate(${geometry.heading(space)})`;
    // The frame of a special space shows round a peg that stands on it. A safe one is square.
    const reach = hole + Math.min(9, pitch / 2 - hole);
    const frame = { x: -reach, y: -reach, width: 2 * reach, height: 2 * reach, transform: turned };
    const rx = kinds.includes("safe") ? 9 : reach;
    return svg(
      "g",
      { class: classes.join(" "), transform: translate(geometry.toward(space, RING)) },
      kinds.length > 0 && svg("rect", { class: "frame", ...frame, rx }),
      svg("circle", { class: "hole", r: hole - 2 }),
      kinds.length > 0 && svg("g", { transform: owner >= 0 && turned }, sign(kinds[0], hole / 17)),
    );
  }
}
