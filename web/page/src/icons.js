// Small drawings, each about 20 wide around 0,0.

import { svg } from "./dom.js";

/** Each seat has a shape as well as a colour. */
const EMBLEMS = [
  "M-7.5 0a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0",
  "M0-9.5L9 6H-9Z",
  "M-6.5-6.5h13v13h-13Z",
  "M0-9.5L9.5 0L0 9.5L-9.5 0Z",
];

/** @type {Signs} The rules bring the other signs with them. */
export const SIGNS = {
  start: { words: "a start", meaning: "Pegs come out here.", picture: "M-5-8L8 0L-5 8L-2 0Z" },
};

/**
 * @param {number} seat
 * @param {number} scale
 */
export function emblem(seat, scale) {
  return svg("path", { class: "emblem", d: EMBLEMS[seat], transform: `scale(${scale})` });
}

/**
 * A face of the Power Die, or the sign of a special space. A blank face draws nothing.
 * @param {string} name
 * @param {number} scale
 */
export function sign(name, scale) {
  return svg("path", { class: "sign", d: SIGNS[name].picture, transform: `scale(${scale})` });
}

/**
 * The Power Die in small, to show that an option uses it.
 * @param {string} face
 */
export function smallDie(face) {
  const cube = svg("rect", { x: -12, y: -12, width: 24, height: 24, rx: 6 });
  return svg("g", { class: "small-die" }, cube, sign(face, 0.85));
}

/**
 * A drawing to stand in a line of text.
 * @param {string} kind
 * @param {SVGElement[]} shapes
 */
function inline(kind, ...shapes) {
  return svg(
    "svg",
    { class: `icon ${kind}`, viewBox: "-12 -12 24 24", "aria-hidden": "true" },
    ...shapes,
  );
}

/** @param {number} seat */
export function seatIcon(seat) {
  return inline(`seat-${seat} token`, svg("circle", { r: 12 }), emblem(seat, 0.66));
}

/** @param {string} name */
export function signIcon(name) {
  return inline(name, sign(name, 1));
}

/** @param {string} face */
export function dieIcon(face) {
  return inline("", smallDie(face));
}
