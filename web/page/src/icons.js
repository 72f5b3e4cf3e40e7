// Small drawings, each about 20 wide around 0,0.

import { svg } from "./dom.js";

/** Each seat has a shape as well as a colour. */
const EMBLEMS = [
  "M-7.5 0a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0",
  "M0-9.5L9 6H-9Z",
  "M-6.5-6.5h13v13h-13Z",
  "M0-9.5L9.5 0L0 9.5L-9.5 0Z",
];

/** @type {Record<string, string>} */
const SIGNS = {
  plus_one: "M-7.2-4.5h2.9v3h3v2.9h-3v3h-2.9v-3h-3v-2.9h3ZM4.8-8h3.4V8H4.6V-3.6L1-2.2v-3Z",
  house: "M0-9.5L10.5 0H7.5v8.5H2.5v-6h-5v6h-5V0h-3Z",
  shield: "M0-10Q4-7 8.5-7V0Q8.5 7 0 10.5Q-8.5 7-8.5 0V-7Q-4-7 0-10Z",
  arrows: "M-8-6.5H3V-10l7 5-7 5v-3.5H-8ZM8 3.5H-3V0l-7 5 7 5V6.5H8Z",
  double: "M0-10L2.9-3.7L9.8-2.9L4.7 1.8L6.1 8.6L0 5.2L-6.1 8.6L-4.7 1.8L-9.8-2.9L-2.9-3.7Z",
  safe: "M-7-2h2v-2.5a5 5 0 0 1 10 0V-2h2V9H-7ZM-2.4-2h4.8v-2.5a2.4 2.4 0 0 0-4.8 0Z",
  warp: "M-.5-1A1 1 0 0 1 1.5-1A3.5 3.5 0 0 1-5.5-1A6 6 0 0 1 6.5-1A8.5 8.5 0 0 1-2 7.5V10A11 11 0 0 0 9-1A8.5 8.5 0 0 0-8-1A6 6 0 0 0 4-1A3.5 3.5 0 0 0-3-1Z",
  start: "M-5-8L8 0L-5 8L-2 0Z",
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
  return svg("path", { class: "sign", d: SIGNS[name] ?? "", transform: `scale(${scale})` });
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
