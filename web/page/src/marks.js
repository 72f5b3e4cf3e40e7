// What is drawn over the board to explain a move: routes, and rings round targets.

import { svg } from "./dom.js";
import { DOME, HOME, isHome, through, translate } from "./geometry.js";
import { smallDie } from "./icons.js";

/**
 * @typedef {object} Mark
 * @property {Move} option
 * @property {string} badge A character beside the target.
 * @property {boolean} hasRoute
 * @property {string} kind The class that colours it: `open`, `better` or `played`.
 * @property {() => void} [press] What a click on the badge does.
 */

/** @typedef {Point & {r: number}} Disc */

const EDGE = 498;
/** Half the height of a badge, with a little room. */
const BADGE = 20;
/** The directions in which a place for a badge is sought. */
const ANGLES = 24;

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
    const taken = obstacles(geometry);
    targets.replaceChildren(...slots.map((slot) => drawTarget(at(slot), taken)));
  }

  /** @param {Mark} mark */
  function drawRoute({ option, kind }) {
    const points = option.path.map((slot) => geometry.point(slot));
    if (option.via) points.splice(-1, 1, ...geometry.ride(option.via));
    return svg("path", { class: `route ${kind}`, d: through(points) });
  }

  /**
   * @param {Mark[]} marks All that land on one slot. Each has a badge, and each kind a ring.
   * @param {Disc[]} taken
   */
  function drawTarget(marks, taken) {
    const slot = target(marks[0].option);
    const point = geometry.point(slot);
    const kinds = [...new Set(marks.map((mark) => mark.kind))];
    const radii = kinds.map((_, index) => geometry.hole + 7 + 11 * index);
    const rings = kinds.flatMap((kind, index) =>
      ["backing", kind].map((name) => svg("circle", { class: name, r: radii[index] })),
    );
    const badges = marks.map((mark) => {
      const place = freePlace(point, Math.max(...radii), widthOf(mark), taken);
      const [x, y] = [place.x - point.x, place.y - point.y];
      const share = Math.max(...radii) / Math.hypot(x, y);
      const d = through([share, 1].map((it) => ({ x: it * x, y: it * y })));
      return [svg("path", { class: "leader", d }), badge(mark, { x, y })];
    });
    const attributes = { class: "target", transform: translate(point), "data-target": slot };
    const [leaders, faces] = [0, 1].map((layer) => badges.map((it) => it[layer]));
    return svg("g", attributes, ...rings, ...leaders, ...faces);
  }
}

/** @type {(geometry: Geometry) => Disc[]} What no badge may cover. */
function obstacles(geometry) {
  const slots = [...geometry.slotNames().keys()].map((slot) => ({
    ...geometry.point(slot),
    r: isHome(slot) ? HOME.radius : geometry.hole + 5,
  }));
  const names = geometry.spaces.flatMap(({ kinds }, space) => {
    const along = kinds.includes("warp") ? [-40, 0, 40] : [];
    return along.map((it) => ({ ...geometry.warpName(space + it / geometry.pitch), r: 18 }));
  });
  return [{ x: 0, y: 0, r: DOME }, ...slots, ...names];
}

/**
 * The nearest place outside a ring where a badge covers nothing that is `taken`, which it joins.
 * @type {(centre: Point, radius: number, width: number, taken: Disc[]) => Point}
 */
function freePlace(centre, radius, width, taken) {
  const outward = Math.atan2(centre.y, centre.x);
  for (let tried = 0; ; tried += 1) {
    const [lap, turn] = [Math.floor(tried / ANGLES), tried % ANGLES];
    const angle = outward + ((-1) ** turn * Math.ceil(turn / 2) * 2 * Math.PI) / ANGLES;
    const reach = radius + BADGE + 12 * lap;
    const [x, y] = [centre.x + reach * Math.cos(angle), centre.y + reach * Math.sin(angle)];
    const ends = [-1, 1].map((side) => ({ x: x + side * (width / 2 - BADGE), y, r: BADGE }));
    /** @param {Disc} end */
    const isFree = (end) =>
      Math.max(Math.abs(end.x), Math.abs(end.y)) + BADGE < EDGE &&
      taken.every((it) => Math.hypot(it.x - end.x, it.y - end.y) >= it.r + BADGE);
    if (!ends.every(isFree) && reach < 2 * EDGE) continue;
    taken.push(...ends);
    return { x, y };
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
