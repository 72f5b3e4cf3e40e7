// The window in which the players and the rules are chosen.

import { reason } from "./api.js";
import { html, part } from "./dom.js";
import { seatIcon } from "./icons.js";

/** @import {Menu, Order, Setting} from "./types.js" */

const SEATS = ["Red", "Blue", "Yellow", "Green"];
const FEWEST_PLAYERS = 2;
// No bot's name has a colon in front.
const [PERSON, NOBODY] = [":person", ":nobody"];

export class Setup {
  #menu;
  #dialog = part("setup", HTMLDialogElement);
  #seats;
  #ruleSets;
  #fields;
  /** @type {(order: Order) => Promise<void>} */
  #accept = async () => {};

  /** @param {Menu} menu */
  constructor(menu) {
    this.#menu = menu;
    this.#seats = SEATS.map((_, seat) => seatControl(seat, menu.bots));
    this.#ruleSets = menu.ruleSets.map(({ name }) =>
      html("input", { type: "radio", name: "rules", value: name }),
    );
    this.#fields = new Map(menu.settings.map((setting) => [setting.key, settingControl(setting)]));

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
    part("settings").append(
      ...menu.settings.map(({ key, meaning, values, choices }) =>
        html(
          "label",
          {},
          html(
            "span",
            {},
            meaning,
            html("small", {}, choices.length > 0 ? key : `${key}: ${values}`),
          ),
          this.#fields.get(key) ?? null,
        ),
      ),
    );
    part("seats").addEventListener("change", () => this.#closeGaps());
    part("rule-sets").addEventListener("change", () => this.#fillSettings({}));
    part("cancel-setup").addEventListener("click", () => this.#dialog.close());
    part("setup-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#accept(this.#order()).then(
        () => this.#dialog.close(),
        (error) => (part("setup-error").textContent = reason(error)),
      );
    });
  }

  /**
   * @param {Order} order What the window offers at first.
   * @param {{title: string, verb: string, accept: (order: Order) => Promise<void>}} purpose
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
    this.#fillSettings(changes);
    part("setup-error").textContent = "";
    this.#dialog.showModal();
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

  /** @param {Record<string, string>} changes */
  #fillSettings(changes) {
    for (const [key, field] of this.#fields)
      field.value = changes[key] ?? this.#base().settings[key];
  }

  /** @returns {Order} */
  #order() {
    const { name, settings } = this.#base();
    const values = [...this.#fields].map(([key, field]) => [key, field.value]);
    const taken = this.#seats.map((control) => control.value).filter((value) => value !== NOBODY);
    return {
      rules: name,
      changes: Object.fromEntries(values.filter(([key, value]) => value !== settings[key])),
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

/** @param {Setting} setting */
function settingControl({ key, choices }) {
  if (choices.length === 0)
    return html("input", { name: key, autocomplete: "off", spellcheck: "false" });
  /** @type {Record<string, string>} */
  const words = { true: "yes", false: "no" };
  const option = (/** @type {string} */ value) =>
    html("option", { value }, words[value] ?? value.replaceAll("_", " "));
  return html("select", { name: key }, ...choices.map(option));
}
