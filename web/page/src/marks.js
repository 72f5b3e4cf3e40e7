// What is drawn over the board to explain a move: routes, and rings round targets.

import { svg } from "./dom.js";
import { through, translate } from "./geometry.js";
import { smallDie } from "./icons.js";

/** @import {Geometry} from "./geometry.js" */
/** @import {Option} from "./types.js" */

/**
 * @typedef {object} Mark
 * @property {Option} option
 * @property {string} badge A character beside the target.
 * @property {boolean} hasRoute
 * @property {"open" | "better" | "played"} kind
 * @property {() => void} [press] What a click on the badge does.
 */

const EDGE = 498;

export class Marks {
  routes = svg("g", { "aria-hidden": "true" });
  targets = svg("g", { "aria-hidden": "true" });
  #geometry;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#geometry = geometry;
  }

  /** @param {Mark[]} marks */
  show(marks) {
    const moving = marks.filter((mark) => mark.option.path.length > 0);
    const slots = new Set(moving.map((mark) => target(mark.option)));
    this.routes.replaceChildren(
      ...moving.filter((mark) => mark.hasRoute).map((mark) => this.#route(mark)),
    );
    this.targets.replaceChildren(
      ...[...slots].map((slot) =>
        this.#target(
          slot,
          moving.filter((mark) => target(mark.option) === slot),
        ),
      ),
    );
  }

  /** @param {Mark} mark */
  #route({ option, kind }) {
    const points = option.path.map((slot) => this.#geometry.point(slot));
    if (option.warp) points.splice(-1, 1, ...this.#geometry.tunnel(option.warp));
    return svg("path", { class: `route ${kind}`, d: through(points) });
  }

  /**
   * @param {string} slot
   * @param {Mark[]} marks All that land there. Each has its badge, and each kind its ring.
   */
  #target(slot, marks) {
    const point = this.#geometry.point(slot);
    const kinds = [...new Set(marks.map((mark) => mark.kind))];
    const radii = kinds.map((_, index) => this.#geometry.hole + 7 + 11 * index);
    const rings = kinds.flatMap((kind, index) => [
      svg("circle", { class: "backing", r: radii[index] }),
      svg("circle", { class: kind, r: radii[index] }),
    ]);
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
    return svg(
      "g",
      { class: "target", transform: translate(point), "data-target": slot },
      ...rings,
      ...badges,
    );
  }
}

/** @param {Mark} mark */
function widthOf({ option }) {
  return option.mark ? 78 : 38;
}

/**
 * @param {Mark} mark
 * @param {{x: number, y: number}} centre
 */
function badge(mark, centre) {
  const [width, face] = [widthOf(mark), mark.option.mark];
  const element = svg(
    "g",
    { class: `badge ${mark.kind}${mark.press ? " pressable" : ""}`, transform: translate(centre) },
    svg("rect", { x: -width / 2, y: -19, width, height: 38, rx: 19 }),
    svg("text", { x: face ? -20 : 0, y: 9 }, mark.badge),
    face && svg("g", { transform: `translate(${width / 2 - 19} 0) scale(1.7)` }, smallDie(face)),
  );
  if (mark.press) element.addEventListener("click", mark.press);
  // An option that loses the focus has the marks drawn again, which would swallow the click.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  return element;
}

/**
 * The slot on which an option lands.
 * @param {Option} option
 */
export function target(option) {
  return option.path[option.path.length - 1];
}
