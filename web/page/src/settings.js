// The house rules of the window for a new game: a control for each setting.

import { html, part, reveal, set } from "./dom.js";

/** @typedef {{element: HTMLElement, show: (value: string) => void}} Control */

/** @type {Values} */
const WORDS = { true: "yes", false: "no", "": "as for all" };
const MOST_SIDES = 12;
/** @type {Map<string, Control>} By key. */
const controls = new Map();
/** @type {Values} The values of the chosen rule set. */
let base = {};
/** @type {Values} What the player has entered, which outlasts a change of rule set. */
let entered = {};

/** @param {string} name Of a setting or a value. */
export function inWords(name) {
  return WORDS[name] ?? name.replace(/[._]/g, " ");
}

/** @param {string} key */
export function valueOf(key) {
  return entered[key] ?? base[key];
}

/** @param {string} list As in `[1, 6]`. */
export function itemsOf(list) {
  return list.match(/[^[\], ]+/g) ?? [];
}

/** @type {(key: string, value: string | string[]) => void} */
export function enter(key, value) {
  const text = Array.isArray(value) ? `[${value.join(", ")}]` : value;
  const inOrder = (/** @type {string} */ list) => `${itemsOf(list).toSorted()}`;
  if (Array.isArray(value) ? inOrder(text) === inOrder(base[key]) : text === base[key])
    delete entered[key];
  else entered[key] = text;
  fillSettings(base);
}

/** @param {Setting} setting One that is not set on the board. */
export function addSetting(setting) {
  const { key, scope, meaning, control } = setting;
  const made = control === "one" ? oneOf(setting) : severalOf(setting);
  controls.set(key, made);
  (scope ? groupOf(scope) : part("settings")).append(
    html(control === "one" ? "label" : "div", {}, html("span", {}, meaning), made.element),
  );
}

/** @type {(setting: Setting) => Control} A setting for some players is empty until it is given. */
function oneOf({ key, scope, choices }) {
  const values = scope ? ["", ...choices] : choices;
  const options = values.map((value) => html("option", { value }, inWords(value)));
  const element = html("select", { name: key }, ...options);
  element.oninput = () => enter(key, element.value);
  return { element, show: (value) => (element.value = value) };
}

/** @type {(setting: Setting) => Control} A box for each choice, or for a die its number of sides. */
function severalOf({ key, scope, meaning, control, choices }) {
  const isDie = control === "sides";
  /** @type {import("./dom.js").Attributes} */
  const kind = isDie ? { type: "number", min: 0, max: MOST_SIDES } : { type: "checkbox" };
  const inputs = choices.map(() => html("input", kind));
  const labels = choices.map((choice, index) =>
    html("label", { class: isDie ? "sides" : "chip" }, inWords(choice), inputs[index]),
  );
  const group = { class: "several", role: "group", "aria-label": meaning, "data-key": key };
  const element = html("div", group, ...labels, isDie && html("small", {}, "Sides that show each"));
  element.oninput = () => {
    const counts = inputs.map((it) => Math.min(MOST_SIDES, Number(isDie ? it.value : it.checked)));
    const items = choices.flatMap((it, index) => Array.from({ length: counts[index] }, () => it));
    enter(key, scope && items.length === 0 ? "" : items);
  };
  /** @param {string} value */
  const show = (value) =>
    inputs.forEach((input, index) => {
      const count = itemsOf(value).filter((item) => item === choices[index]).length;
      Object.assign(input, isDie ? { value: count } : { checked: count > 0 });
    });
  return { element, show };
}

/**
 * The folded section with the settings of some players. Those of one scope come one after another.
 * @param {string} scope
 */
function groupOf(scope) {
  const last = part("settings").lastElementChild;
  if (last?.firstChild?.textContent === scope) return last;
  return part("settings").appendChild(html("details", {}, html("summary", {}, scope)));
}

/** The values that differ from the rule set's. */
export function changedSettings() {
  return Object.fromEntries(Object.entries(entered).filter(([key, value]) => value !== base[key]));
}

/** @param {Values} ofRuleSet */
export function fillSettings(ofRuleSet, changes = entered) {
  [base, entered] = [ofRuleSet, { ...changes }];
  const changed = Object.keys(changedSettings());
  for (const [key, { element, show }] of controls) {
    show(valueOf(key));
    element.classList.toggle("changed", changed.includes(key));
  }
  part("changes").textContent = changed.length ? `Changed: ${changed.map(inWords).join(", ")}` : "";
  part("reset-settings", HTMLButtonElement).disabled = changed.length === 0;
}

/** @param {string} [wrong] The setting to mark as the one to mend. */
export function blameSetting(wrong) {
  for (const [key, { element }] of controls) {
    const isWrong = key === wrong;
    const described = { "aria-describedby": isWrong && "setup-error" };
    set(element, { "aria-invalid": isWrong && "true", ...described });
  }
  if (!wrong) return;
  const element = controls.get(wrong)?.element ?? part("painter");
  for (const fold of part("setup").querySelectorAll("details"))
    fold.open ||= fold.contains(element);
  (element.querySelector("input") ?? element).focus({ preventScroll: true });
  reveal(element);
}
