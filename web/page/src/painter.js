// The small board among the house rules, on which special spaces and a handicap are set by clicks.

import { drawBoard } from "./board.js";
import { html, part, set, svg } from "./dom.js";
import { Geometry, isHome } from "./geometry.js";
import { SIGNS, seatIcon, signIcon } from "./icons.js";
import { Pegs } from "./pegs.js";
import { itemsOf, valueOf } from "./settings.js";
import { togglePeg } from "./sketch.js";
import { addSpots, linkByArrows } from "./spots.js";

/** @typedef {{key: string, value?: string | string[], start?: Sketch}} Stroke */

/** @type {Values} */
const HOW = {
  spaces: "Click a space to make it one, or to clear it. Every side gets the same.",
  slides: "Click where a slide begins and then where it ends, or click one to clear it.",
  pegs: "A handicap: click where a peg begins the game, or a peg to send it home.",
};

/** The index of the tool in hand. It outlasts each drawing. */
let chosen = 0;

/**
 * @param {View} view The rules as they stand.
 * @param {Setting[]} settings Those that are set on the board.
 * @param {(make: () => Stroke) => void} paint Makes a change, or says why it cannot be made.
 */
export function showPainter(view, settings, paint) {
  Object.assign(SIGNS, view.layout.signs);
  const geometry = new Geometry(view.layout, view.players);
  const [pegs, targets] = [new Pegs(geometry), svg("g")];
  const board = svg(
    "svg",
    { class: "board", viewBox: "-500 -500 1000 1000", role: "group", "aria-label": "Your board" },
    ...[drawBoard(geometry), pegs.element, targets],
  );
  const slotNames = geometry.slotNames();
  const spots = addSpots({ geometry, marks: { targets }, slotNames }, press);
  const tools = settings.flatMap((setting) =>
    setting.sign
      ? { ...setting, seat: 0, label: [signIcon(setting.sign), SIGNS[setting.sign].words] }
      : view.players.map(({ name }, seat) => ({ ...setting, seat, label: [seatIcon(seat), name] })),
  );
  tools.sort((one, other) => Number(!one.sign) - Number(!other.sign));
  /** @type {number | null} The space at which a slide is to begin. */
  let begun = null;

  const chips = tools.map(({ label }, index) => {
    const radio = html("input", { type: "radio", name: "tool" });
    radio.onchange = () => pick(index);
    return html("label", { class: "chip" }, radio, ...label);
  });
  const focused = document.activeElement?.closest("#painter .spot")?.getAttribute("data-slot");
  spots.forEach((spot, slot) =>
    set(spot, { role: "button", "aria-label": `${slotNames.get(slot)}` }),
  );
  linkByArrows([...spots.values()]);
  pegs.show(view.moments[0]);
  part("painter").classList.toggle("two-opposite", view.players[1].name === "Yellow");
  part("tools").replaceChildren(...chips);
  part("canvas").replaceChildren(board);
  part("clear-tool").onclick = () => {
    const { key, sign } = tools[chosen];
    paint(() => ({ key, value: sign ? [] : "" }));
  };
  spots.get(focused ?? "")?.focus({ preventScroll: true });
  pick(Math.min(chosen, tools.length - 1));

  /** @param {number} index */
  function pick(index) {
    [chosen, begun] = [index, null];
    Object.assign(chips[index].children[0], { checked: true });
    const { sign, control } = tools[index];
    part("tool-help").textContent = `${sign ? SIGNS[sign].meaning : ""} ${HOW[control]}`;
  }

  /** @param {string} slot */
  function press(slot) {
    const { key, control, seat } = tools[chosen];
    if (control === "pegs" && !isHome(slot)) {
      const start = { turn: 0, shield: null, extra: 0, tries: 0 };
      return paint(() => ({ key, start: { ...start, pegs: togglePeg(view, slot, seat) } }));
    }
    if (!slot.startsWith("t")) return;
    const [space, { track }, items] = [Number(slot.slice(1)), geometry, itemsOf(valueOf(key))];
    const { offset } = geometry.spaces[begun ?? space];
    const others = items.filter((item) => parseInt(item) !== offset);
    if (others.length < items.length) return paint(() => ({ key, value: others }));
    if (control === "spaces") return paint(() => ({ key, value: [...items, `${offset}`] }));
    if (begun === null) {
      begun = space;
      return spots.get(slot)?.classList.add("begun");
    }
    const steps = ((space - begun + 1.5 * track) % track) - track / 2;
    spots.get(`t${begun}`)?.classList.remove("begun");
    begun = null;
    const slide = `${offset}${steps < 0 ? "" : "+"}${steps}`;
    if (steps) paint(() => ({ key, value: [...items, slide] }));
  }
}
