// Everyone's chances over the game.

import { part, svg } from "./dom.js";
import { through, translate } from "./geometry.js";
import { emblem } from "./icons.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 350, 9, 109];
const SHORTEST_AXIS = 40;
const MOST_POINTS = 600;

/**
 * @param {Moment[]} moments
 * @param {number} now The moment on the board.
 */
export function showChart(moments, now) {
  const last = moments.length - 1;
  const span = Math.max(last, SHORTEST_AXIS);
  const x = (/** @type {number} */ pops) => LEFT + ((RIGHT - LEFT) * pops) / span;
  const y = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const stride = Math.ceil(moments.length / MOST_POINTS);
  const shown = [...moments.keys()].filter((pops) => pops % stride === 0 || pops === last);

  const grid = [0, 0.5, 1].flatMap((chance) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(chance)}H${RIGHT}` }),
    svg("text", { x: LEFT - 6, y: y(chance) + 3.5, "text-anchor": "end" }, `${chance * 100}%`),
  ]);
  const lines = moments[0].chances.map((_, seat) => {
    const points = shown.map((pops) => ({ x: x(pops), y: y(moments[pops].chances[seat]) }));
    return svg("path", { class: `line seat-${seat}`, d: through(points) });
  });
  const tips = moments[now].chances.map((chance, seat) =>
    svg(
      "g",
      { class: `token seat-${seat}`, transform: translate({ x: x(now), y: y(chance) }) },
      svg("circle", { r: 7 }),
      emblem(seat, 0.42),
    ),
  );
  part("chart").replaceChildren(
    svg(
      "svg",
      {
        viewBox: "0 0 360 128",
        role: "img",
        "aria-label": `The chances of winning over ${last} pops`,
      },
      ...grid,
      svg("text", { x: LEFT, y: 125 }, "start"),
      svg("text", { x: RIGHT, y: 125, "text-anchor": "end" }, `pop ${span}`),
      now < last && svg("path", { class: "cursor", d: `M${x(now)} ${TOP}V${BOTTOM}` }),
      ...lines,
      ...tips,
    ),
  );
}
