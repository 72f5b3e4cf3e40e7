// The window in which the players and the rules are chosen.

import { Refusal, fetchInstructions, reason } from "./api.js";
import { html, part, set } from "./dom.js";
import { seatIcon } from "./icons.js";
import { showInstructions } from "./instructions.js";
import { Settings } from "./settings.js";
import { GETTING_READY } from "./status.js";

/** @import {Menu, Order} from "./types.js" */

/** @typedef {(order: Order, signal: AbortSignal) => Promise<void>} Task It heeds the signal. */

const SEATS = ["Red", "Blue", "Yellow", "Green"];
const FEWEST_PLAYERS = 2;
// No bot's name has a colon in front.
const [PERSON, NOBODY] = [":person", ":nobody"];

export class Setup {
  #menu;
  #dialog = part("setup", HTMLDialogElement);
  #seats;
  #ruleSets;
  #settings;
  /** @type {Task} */
  #accept = async () => {};
  /** @type {AbortController | null} Set while the server is being waited for. */
  #waiting = null;

  /** @param {Menu} menu */
  constructor(menu) {
    this.#menu = menu;
    this.#seats = SEATS.map((_, seat) => seatControl(seat, menu.bots));
    this.#ruleSets = menu.ruleSets.map(({ name }) =>
      html("input", { type: "radio", name: "rules", value: name }),
    );
    this.#settings = new Settings(menu.settings);

    part("seats").append(
      ...this.#seats.map((control, seat) =>
        html("label", {}, seatIcon(seat), SEATS[seat], control),
      ),
    );
    part("rule-sets").append(
      ...menu.ruleSets.map(({ name, summary }, index) =>
        html(
          "label",
          {},
          this.#ruleSets[index],
          html("span", {}, html("b", {}, name), html("small", {}, summary)),
        ),
      ),
    );
    part("seats").addEventListener("change", () => this.#closeGaps());
    part("rule-sets").addEventListener("change", () => this.#settings.fill(this.#base().settings));
    part("cancel-setup").addEventListener("click", () => this.#dialog.close());
    part("setup-instructions").addEventListener("click", () =>
      this.#ask(async (order, signal) => {
        const instructions = await fetchInstructions(order);
        if (!signal.aborted) showInstructions(instructions);
      }),
    );
    part("setup-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#ask(async (order, signal) => {
        await this.#accept(order, signal);
        if (!signal.aborted) this.#dialog.close();
      });
    });
    this.#dialog.addEventListener("close", () => this.#stopWaiting());
  }

  /**
   * @param {Order} order What the window offers at first.
   * @param {{title: string, verb: string, accept: Task}} purpose
   */
  open({ rules, changes, players }, { title, verb, accept }) {
    this.#accept = accept;
    part("setup-title").textContent = title;
    part("accept-setup").textContent = verb;
    this.#seats.forEach((control, seat) => {
      control.value = seat < players.length ? (players[seat] ?? PERSON) : NOBODY;
      if (control.selectedIndex < 0) control.value = PERSON;
    });
    (this.#ruleSets.find((radio) => radio.value === rules) ?? this.#ruleSets[0]).checked = true;
    this.#closeGaps();
    this.#settings.fill(this.#base().settings, changes);
    this.#complain("", null);
    this.#dialog.showModal();
  }

  /**
   * Does one task at a time with the order in the window. Closing the window gives it up.
   * @param {Task} task
   */
  async #ask(task) {
    if (this.#waiting) return;
    const { signal } = (this.#waiting = new AbortController());
    this.#complain("", null);
    part("setup-wait").textContent = GETTING_READY;
    set(part("accept-setup"), { "aria-disabled": "true" });
    try {
      await task(this.#order(), signal);
    } catch (error) {
      if (!signal.aborted)
        this.#complain(reason(error), error instanceof Refusal ? error.setting : null);
    }
    if (!signal.aborted) this.#stopWaiting();
  }

  #stopWaiting() {
    this.#waiting?.abort();
    this.#waiting = null;
    part("setup-wait").textContent = "";
    set(part("accept-setup"), { "aria-disabled": null });
  }

  /**
   * @param {string} message
   * @param {string | null} setting
   */
  #complain(message, setting) {
    part("setup-error").textContent = message;
    this.#settings.blame(setting);
  }

  /** Colours go in turn order, so the fourth seat opens only once the third is taken. */
  #closeGaps() {
    const [third, fourth] = this.#seats.slice(FEWEST_PLAYERS);
    fourth.disabled = third.value === NOBODY;
    if (fourth.disabled) fourth.value = NOBODY;
  }

  #base() {
    return this.#menu.ruleSets[this.#ruleSets.findIndex((radio) => radio.checked)];
  }

  /** @returns {Order} */
  #order() {
    const taken = this.#seats.map((control) => control.value).filter((value) => value !== NOBODY);
    return {
      rules: this.#base().name,
      changes: this.#settings.changes,
      players: taken.map((value) => (value === PERSON ? null : value)),
    };
  }
}

/**
 * @param {number} seat
 * @param {string[]} bots
 */
function seatControl(seat, bots) {
  return html(
    "select",
    { name: `seat-${seat}` },
    seat >= FEWEST_PLAYERS && html("option", { value: NOBODY }, "Nobody"),
    html("option", { value: PERSON }, "A person"),
    html("optgroup", { label: "Bots" }, ...bots.map((bot) => html("option", { value: bot }, bot))),
  );
}
