// The parts of the board that never move.

import { svg } from "./dom.js";
import { HOME, RING, through, translate } from "./geometry.js";
import { emblem, sign } from "./icons.js";

/** @param {Geometry} geometry */
export function drawBoard(geometry) {
  const { track, warps } = geometry.layout;
  const starts = [0, 1, 2, 3].map((side) => (side * track) / 4);
  return svg(
    "g",
    { "aria-hidden": "true" },
    svg("rect", { class: "slab", x: -500, y: -500, width: 1000, height: 1000, rx: 104 }),
    svg("circle", { class: "field", r: RING }),
    ...warps.slice(0, warps.length / 2).map((space) =>
      svg("path", {
        class: `tunnel pair-${pairOf(geometry, space) % 2}`,
        d: through(geometry.tunnel(`t${space}`)),
      }),
    ),
    ...starts.map((start) => drawSide(geometry, start)),
    svg("circle", { class: "band", r: RING }),
    ...Array.from({ length: track }, (_, space) => drawSpace(geometry, space)),
    ...warps.map((space) => nameWarp(geometry, space)),
  );
}

/**
 * The number that a warp shares with its other end.
 * @param {Geometry} geometry
 * @param {number} space
 */
function pairOf({ layout: { warps } }, space) {
  return warps.indexOf(space) % (warps.length / 2);
}

/**
 * The letter of a warp, outside the ring and never upside down.
 * @param {Geometry} geometry
 * @param {number} space
 */
function nameWarp(geometry, space) {
  const [point, pair] = [geometry.toward(space, RING + 66), pairOf(geometry, space)];
  const letter = String.fromCharCode("A".charCodeAt(0) + pair);
  const hasRoom = geometry.layout.warps.length === 4 && geometry.pitch > 60;
  const transform = `${translate(point)} rotate(${geometry.heading(space) + (point.y > 0 ? 180 : 0)})`;
  return svg(
    "text",
    { class: `warp-name pair-${pair % 2}`, y: 9, transform },
    hasRoom ? `WARP ${letter}` : letter,
  );
}

/**
 * A home and a finish, which are grey where nobody sits.
 * @param {Geometry} geometry
 * @param {number} start
 */
function drawSide(geometry, start) {
  const seat = geometry.players.findIndex((player) => player.start === start);
  const home = geometry.toward(start, HOME.distance);
  const finish = [1, 2, 3, 4].map((slot) => geometry.finish(start, slot));
  /** @param {Point} point */
  const hole = (point) =>
    svg(
      "g",
      { transform: translate(point) },
      svg("circle", { class: "hole", r: 22 }),
      seat >= 0 && emblem(seat, 0.9),
    );
  return svg(
    "g",
    { class: seat >= 0 ? `side seat-${seat}` : "side vacant" },
    svg("path", { class: "neck", d: through([home, geometry.toward(start, RING)]) }),
    svg("path", { class: "lane", d: through([geometry.toward(start - 1, RING), finish[3]]) }),
    svg("circle", { class: "pad", cx: home.x, cy: home.y, r: HOME.radius }),
    ...[...geometry.nest(start), ...finish].map(hole),
  );
}

/**
 * @param {Geometry} geometry
 * @param {number} space
 */
function drawSpace(geometry, space) {
  const { hole, layout } = geometry;
  const owner = geometry.players.findIndex((player) => player.start === space);
  const [isDouble, isSafe] = [layout.doubleTrouble.includes(space), layout.safe.includes(space)];
  const isWarp = layout.warps.includes(space);
  const kinds = [
    owner >= 0 && "start",
    isWarp && "warp",
    isDouble && "double",
    isSafe && "safe",
  ].filter((kind) => kind !== false);
  const turned = `rotate(${geometry.heading(space)})`;
  // The frame of a special space shows round a peg that stands on it. A safe one is square.
  const reach = hole + Math.min(9, geometry.pitch / 2 - hole);
  const frame = {
    x: -reach,
    y: -reach,
    width: 2 * reach,
    height: 2 * reach,
    rx: isSafe ? 9 : reach,
  };
  return svg(
    "g",
    {
      class: [
        "space",
        ...kinds,
        owner >= 0 ? `seat-${owner}` : "",
        isWarp ? `pair-${pairOf(geometry, space) % 2}` : "",
      ].join(" "),
      transform: translate(geometry.toward(space, RING)),
    },
    kinds.length > 0 && svg("rect", { class: "frame", ...frame, transform: turned }),
    svg("circle", { class: "hole", r: hole - 2 }),
    kinds.length > 0 && svg("g", { transform: owner >= 0 && turned }, sign(kinds[0], hole / 17)),
  );
}
