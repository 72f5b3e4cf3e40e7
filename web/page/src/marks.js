// What is drawn over the board to explain a move: routes, and rings round targets.

import { svg } from "./dom.js";
import { through, translate } from "./geometry.js";
import { smallDie } from "./icons.js";

/**
 * @typedef {object} Mark
 * @property {Move} option
 * @property {string} badge A character beside the target.
 * @property {boolean} hasRoute
 * @property {string} kind The class that colours it: `open`, `better` or `played`.
 * @property {() => void} [press] What a click on the badge does.
 */

const EDGE = 498;

/** @param {Geometry} geometry */
export function makeMarks(geometry) {
  const [routes, targets] = [0, 1].map(() => svg("g", { "aria-hidden": "true" }));
  return { routes, targets, show };

  /** @param {Mark[]} marks */
  function show(marks) {
    const moving = marks.filter((mark) => mark.option.path.length > 0);
    const slots = [...new Set(moving.map((mark) => target(mark.option)))];
    const at = (/** @type {string} */ slot) => moving.filter((it) => target(it.option) === slot);
    routes.replaceChildren(...moving.filter((mark) => mark.hasRoute).map(drawRoute));
    targets.replaceChildren(...slots.map(at).map(drawTarget));
  }

  /** @param {Mark} mark */
  function drawRoute({ option, kind }) {
    const points = option.path.map((slot) => geometry.point(slot));
    if (option.via) points.splice(-1, 1, ...geometry.ride(option.via));
    return svg("path", { class: `route ${kind}`, d: through(points) });
  }

  /** @param {Mark[]} marks All that land on one slot. Each has a badge, and each kind a ring. */
  function drawTarget(marks) {
    const slot = target(marks[0].option);
    const point = geometry.point(slot);
    const kinds = [...new Set(marks.map((mark) => mark.kind))];
    const radii = kinds.map((_, index) => geometry.hole + 7 + 11 * index);
    const rings = kinds.flatMap((kind, index) =>
      ["backing", kind].map((name) => svg("circle", { class: name, r: radii[index] })),
    );
    const radius = Math.max(...radii);
    const width = marks.reduce((sum, mark) => sum + widthOf(mark), 0);
    // Badges stand outside the ring, or beside a finish, where they hide no other slot.
    const [x, y] = [point.x, point.y].map((value) => value / Math.hypot(point.x, point.y));
    const [outX, outY] = slot.startsWith("t") ? [x, y] : [y, -x];
    const room = EDGE - width / 2;
    const across = Math.max(-room, Math.min(room, point.x + outX * (radius + width / 2)));
    let right = across - point.x - width / 2;
    const badges = marks.map((mark) => {
      right += widthOf(mark);
      return badge(mark, { x: right - widthOf(mark) / 2, y: outY * (radius + 19) });
    });
    const attributes = { class: "target", transform: translate(point), "data-target": slot };
    return svg("g", attributes, ...rings, ...badges);
  }
}

/** @param {Mark} mark */
function widthOf({ option }) {
  return option.mark ? 78 : 38;
}

/** @type {(mark: Mark, centre: Point) => SVGElement} */
function badge(mark, centre) {
  const [width, face] = [widthOf(mark), mark.option.mark];
  const element = svg(
    "g",
    { class: `badge ${mark.kind}${mark.press ? " pressable" : ""}`, transform: translate(centre) },
    svg("rect", { x: -width / 2, y: -19, width, height: 38, rx: 19 }),
    svg("text", { x: face ? -20 : 0, y: 9 }, mark.badge),
    face && svg("g", { transform: `translate(${width / 2 - 19} 0) scale(1.7)` }, smallDie(face)),
  );
  element.onclick = mark.press ?? null;
  // An option that loses the focus has the marks drawn again, which would swallow the click.
  element.onmousedown = (event) => event.preventDefault();
  return element;
}

/** @type {(option: Move) => string} The slot on which an option lands. */
export function target(option) {
  return option.path[option.path.length - 1];
}
