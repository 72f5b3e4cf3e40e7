// What takes the clicks and the keys on each slot of the board.

import { onPress, svg } from "./dom.js";
import { HOME, isHome } from "./geometry.js";

/**
 * Lays a spot over every slot, and under the badges.
 * @param {Pick<Scene, "geometry" | "slotNames"> & {marks: {targets: SVGElement}}} scene
 * @param {(slot: string) => void} press
 * @returns {Map<string, SVGElement>} By slot.
 */
export function addSpots({ geometry, marks, slotNames }, press) {
  const spots = new Map();
  for (const slot of slotNames.keys()) {
    const { x, y } = geometry.point(slot);
    const reach = slot.startsWith("t") ? Math.min(46, geometry.pitch / 2) : 29;
    const r = isHome(slot) ? HOME.radius : reach;
    const spot = svg("circle", { class: "spot", cx: x, cy: y, r, "data-slot": slot });
    onPress(spot, () => press(slot));
    spots.set(slot, spot);
    marks.targets.before(spot);
  }
  return spots;
}

/**
 * Makes the spots one stop of the Tab key, within which the arrow keys go round.
 * @param {SVGElement[]} spots
 */
export function linkByArrows(spots) {
  /** @type {Record<string, number>} */
  const steps = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
  /** @param {SVGElement} stop */
  const stopAt = (stop) => spots.forEach((spot) => (spot.tabIndex = spot === stop ? 0 : -1));
  spots.forEach((spot, index) =>
    spot.addEventListener("keydown", (event) => {
      const next = event.key in steps && spots.at((index + steps[event.key]) % spots.length);
      if (!next) return;
      event.preventDefault();
      stopAt(next);
      next.focus();
    }),
  );
  stopAt(spots[0]);
}
