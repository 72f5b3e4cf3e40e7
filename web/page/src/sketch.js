// A position that is being set up: what a click does to its pegs, and the controls for the rest.

import { html, part } from "./dom.js";
import { isHome } from "./geometry.js";
import { dieIcon, seatIcon } from "./icons.js";

/** @typedef {[value: string | number | null, ...label: (Node | string)[]]} Chip */

/** @param {HintView} view */
export function sketchOf({ moments: [{ pegs, turn, shield }], extra, tries }) {
  return { pegs, turn, shield, extra: extra.now, tries: tries.now };
}

/**
 * The pegs after a click: one that stands on the slot goes home, or else one comes from home.
 * @param {View} view
 * @param {string} slot Of the track or a finish.
 * @param {number} seat Whose peg goes on the track. A finish takes only its owner's.
 */
export function togglePeg({ moments: [{ pegs }], players }, slot, seat) {
  const standing = pegs.findIndex((slots) => slots.includes(slot));
  const owner = standing >= 0 ? standing : (ownerOf(slot) ?? seat);
  const [from, to] = standing >= 0 ? [slot, `h${owner}`] : [`h${owner}`, slot];
  const index = pegs[owner].indexOf(from);
  if (index < 0)
    throw new Error(`${players[owner].name} has no peg left at home. Click one to take it off.`);
  const changed = pegs.map((slots) => [...slots]);
  changed[owner][index] = to;
  return changed;
}

/**
 * The seat that a home or a finish slot belongs to.
 * @param {string} slot
 */
export function ownerOf(slot) {
  return isHome(slot) || slot.startsWith("f") ? Number(slot[1]) : null;
}

/**
 * Shows a row of choices for each thing that matters under the rules.
 * @param {HintView} view
 * @param {(name: string, value: any) => void} change
 */
export function showControls({ players, layout, extra, tries }, change) {
  /** @type {() => Chip[]} */
  const seats = () =>
    players.map(({ name }, seat) => [seat, seatIcon(seat), html("span", {}, name)]);
  /** @type {(number: number) => Chip} */
  const figure = (number) => [number, `${number}`];
  const upTo = (/** @type {Count} */ { most }) => [...Array(most + 1).keys()].map(figure);
  /** @type {(face: string) => Chip} */
  const side = (face) => [face, dieIcon(face), html("span", {}, face.replace("_", " "))];

  /** @type {[string, string, Chip[]][]} */
  const rows = [
    ["colour", "Place", seats()],
    ["turn", "Turn", seats()],
    ["shield", "Shield", layout.faces.includes("shield") ? [...seats(), [null, "Nobody"]] : []],
    ["extra", "Extra pops so far", upTo(extra)],
    ["tries", "Failed tries", upTo(tries)],
    ["number", "Popped", [...layout.numbers.map(figure), [null, "None"]]],
    ["face", "Power Die", layout.faces.map(side)],
  ];
  const drawn = rows
    .filter(([, , chips]) => chips.length > 1)
    .map(([name, title, chips]) => {
      const labels = chips.map(([value, ...label]) => {
        const radio = html("input", { type: "radio", name, value: String(value) });
        radio.addEventListener("change", () => change(name, value));
        return html("label", { class: "chip", title: name === "face" && value }, radio, ...label);
      });
      const group = { role: "radiogroup", "aria-label": title };
      return html("div", group, html("span", {}, title), html("div", {}, ...labels));
    });
  part("controls").replaceChildren(...drawn);
}

/** @param {Record<string, unknown>} values By the name of their row. */
export function fillControls(values) {
  for (const radio of part("controls").querySelectorAll("input"))
    radio.checked = radio.value === String(values[radio.name]);
}
