// What is drawn over the board to explain a move: routes, and rings round targets.

import { svg } from "./dom.js";
import { through, translate } from "./geometry.js";
import { smallDie } from "./icons.js";

/** @import {Geometry} from "./geometry.js" */
/** @import {Option} from "./types.js" */

/**
 * @typedef {object} Mark
 * @property {Option} option
 * @property {string} badge A character or two beside the target.
 * @property {boolean} hasRoute
 * @property {"open" | "better" | "played"} kind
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
   * @param {Mark[]} marks All that land there.
   */
  #target(slot, marks) {
    const point = this.#geometry.point(slot);
    const radius = this.#geometry.hole + 7;
    const text = marks.map((mark) => mark.badge).join(",");
    const face = marks.every((mark) => mark.option.mark) ? marks[0].option.mark : null;
    const width = 24 + 14 * text.length + (face ? 40 : 0);
    // A badge stands outside the ring, or beside a finish, where it hides no other slot.
    const [x, y] = [point.x, point.y].map((value) => value / Math.hypot(point.x, point.y));
    const [outX, outY] = slot.startsWith("t") ? [x, y] : [y, -x];
    const room = EDGE - width / 2;
    const across = Math.max(-room, Math.min(room, point.x + outX * (radius + width / 2)));
    const offset = { x: across - point.x, y: outY * (radius + 19) };
    return svg(
      "g",
      { class: `target ${marks[0].kind}`, transform: translate(point), "data-target": slot },
      svg("circle", { class: "backing", r: radius }),
      svg("circle", { r: radius }),
      svg(
        "g",
        { class: "badge", transform: translate(offset) },
        svg("rect", { x: -width / 2, y: -19, width, height: 38, rx: 19 }),
        svg("text", { x: face ? -20 : 0, y: 9 }, text),
        face &&
          svg("g", { transform: `translate(${width / 2 - 19} 0) scale(1.7)` }, smallDie(face)),
      ),
    );
  }
}

/**
 * The slot on which an option lands.
 * @param {Option} option
 */
export function target(option) {
  return option.path[option.path.length - 1];
}
