// The house rules of the window for a new game: a field for each setting.

import { html, part, set } from "./dom.js";

/** @import {Setting, Values} from "./types.js" */

export class Settings {
  #fields;
  /** @type {Values} Those of the rule set. */
  #base = {};
  /** @type {Values} What the player has entered, which outlasts a change of rule set. */
  #entered = {};

  /** @param {Setting[]} settings */
  constructor(settings) {
    const fields = settings.map(control);
    this.#fields = fields;
    part("settings").append(
      ...settings.map(({ key, meaning, values, choices }, index) => {
        const aside = html("small", {}, choices.length > 0 ? key : `${key}: ${values}`);
        return html("label", {}, html("span", {}, meaning, aside), fields[index]);
      }),
    );
    for (const field of fields) {
      field.addEventListener("input", () => {
        if (field.value === this.#base[field.name]) delete this.#entered[field.name];
        else this.#entered[field.name] = field.value;
        this.#markChanges();
      });
    }
    part("reset-settings").addEventListener("click", () => this.fill(this.#base, {}));
  }

  /** @returns {Values} Those that differ from the rule set. */
  get changes() {
    const entered = Object.entries(this.#entered);
    return Object.fromEntries(entered.filter(([key, value]) => value !== this.#base[key]));
  }

  /**
   * @param {Values} base
   * @param {Values} entered
   */
  fill(base, entered = this.#entered) {
    [this.#base, this.#entered] = [base, { ...entered }];
    for (const field of this.#fields) field.value = entered[field.name] ?? base[field.name];
    this.#markChanges();
  }

  /**
   * Marks the field of one setting as the one to mend, and no other.
   * @param {string | null} key
   */
  blame(key) {
    for (const field of this.#fields) {
      const isWrong = field.name === key;
      set(field, {
        "aria-invalid": isWrong && "true",
        "aria-describedby": isWrong && "setup-error",
      });
      if (!isWrong) continue;
      part("house-rules", HTMLDetailsElement).open = true;
      field.focus();
      field.parentElement?.scrollIntoView({ block: "nearest" });
    }
  }

  #markChanges() {
    const changed = Object.keys(this.changes);
    for (const field of this.#fields)
      field.classList.toggle("changed", changed.includes(field.name));
    part("changes").textContent = changed.length > 0 ? `Changed: ${changed.join(", ")}` : "";
    part("reset-settings").hidden = changed.length === 0;
  }
}

/** @param {Setting} setting */
function control({ key, choices }) {
  if (choices.length === 0)
    return html("input", { name: key, autocomplete: "off", spellcheck: "false" });
  /** @type {Record<string, string>} */
  const words = { true: "yes", false: "no" };
  const option = (/** @type {string} */ value) =>
    html("option", { value }, words[value] ?? value.replaceAll("_", " "));
  return html("select", { name: key }, ...choices.map(option));
}
