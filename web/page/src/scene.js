// One game on the screen: the board, and all that follows it from moment to moment.

import { drawBoard } from "./board.js";
import { showChart } from "./chart.js";
import { part, svg } from "./dom.js";
import { Dome } from "./dome.js";
import { Geometry } from "./geometry.js";
import { SIGNS } from "./icons.js";
import { showInstructions } from "./instructions.js";
import { makeMarks } from "./marks.js";
import { isInstant, pause } from "./pace.js";
import { Pegs } from "./pegs.js";
import { describeBoard, showPlayers } from "./players.js";
import { sound } from "./sound.js";
import { showLog } from "./status.js";

/** There is one scene at a time, and a new one ends the last. */
let lasting = new AbortController();

export class Scene {
  /** Counts the jumps to a moment, so that an animation can tell that it was overtaken. */
  #jumps = 0;
  #description = svg("desc");

  /** @param {View} view From the opening on. */
  constructor(view) {
    lasting.abort();
    /** Tells all that follows the scene when it has ended. */
    this.signal = (lasting = new AbortController()).signal;
    this.signal.addEventListener("abort", () => (this.#jumps += 1));
    Object.assign(SIGNS, view.layout.signs);
    this.players = view.players;
    this.teams = view.teams;
    this.moments = view.moments;
    /** The moment on the board. */
    this.shown = view.moments[0];
    this.geometry = new Geometry(view.layout, view.players);
    this.slotNames = this.geometry.slotNames();
    this.pegs = new Pegs(this.geometry);
    this.dome = new Dome(view.layout);
    this.marks = makeMarks(this.geometry);
    this.element = svg(
      "svg",
      {
        id: "board",
        class: "board",
        viewBox: "-500 -500 1000 1000",
        role: "group",
        "aria-label": "The board",
      },
      this.#description,
      drawBoard(this.geometry),
      this.marks.routes,
      this.dome.element,
      this.pegs.element,
      this.marks.targets,
    );
    part("table").replaceChildren(this.element);
    const subtitle = `Rules: ${view.title}`;
    Object.assign(part("subtitle"), { textContent: subtitle, title: subtitle });
    part("dead-ends").textContent = view.deadEnds.join(" ");
    part("open-instructions").onclick = () => showInstructions(view);
  }

  /** The number of pops so far. */
  get last() {
    return this.moments.length - 1;
  }

  /**
   * Jumps to the moment after so many pops.
   * @param {number} pops
   */
  show(pops) {
    const moment = (this.shown = this.moments[pops]);
    this.#jumps += 1;
    this.pegs.show(moment);
    this.dome.show(moment.play?.pop ?? null);
    this.dome.tint(moment.turn);
    this.marks.show([]);
    this.#description.textContent = describeBoard(this);
    showPlayers(this);
    showChart(this.moments, pops);
    showLog(this.moments, pops);
  }

  /**
   * Tosses the dice, if there is a pop, and then moves pegs.
   * @param {Pop | null} pop
   * @param {Hop[]} hops
   * @returns {Promise<boolean>} Whether it ran to its end.
   */
  async perform(pop, hops) {
    const jumps = this.#jumps;
    if (pop) {
      sound("pop");
      await this.dome.roll(pop);
      if (hops.length > 0 && !isInstant()) await pause(300);
    }
    for (const hop of hops) {
      if (jumps !== this.#jumps) break;
      if (hop.cause === "captured") sound("capture");
      if (hop.cause === "warped" || hop.cause === "slid") sound("warp");
      const moving = this.pegs.move(hop);
      // The two pegs of a swap move at once.
      if (hop.cause === "swapping") continue;
      await moving;
      if (hop.cause !== "captured") sound("click");
    }
    return jumps === this.#jumps;
  }
}
