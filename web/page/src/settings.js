// The house rules of the window for a new game: a field for each setting.

import { html, part, set } from "./dom.js";

/** @type {Values} */
const WORDS = { true: "yes", false: "no", "": "as for all" };
/** @type {(HTMLInputElement | HTMLSelectElement)[]} */
const fields = [];
/** @type {Values} The values of the chosen rule set. */
let base = {};
/** @type {Values} What the player has entered, which outlasts a change of rule set. */
let entered = {};

part("reset-settings").onclick = () => fillSettings(base, {});

/** @param {Setting} setting */
export function addSetting({ key, scope, meaning, values, choices }) {
  const words = (/** @type {string} */ value) => WORDS[value] ?? value.replaceAll("_", " ");
  // A setting for some players is empty until it is given.
  const options = (scope && choices.length > 0 ? ["", ...choices] : choices).map((value) =>
    html("option", { value }, words(value)),
  );
  const field =
    options.length > 0
      ? html("select", { name: key }, ...options)
      : html("input", { name: key, autocomplete: "off", spellcheck: "false" });
  set(field, { placeholder: scope ? WORDS[""] : null });
  field.oninput = () => {
    if (field.value === base[key]) delete entered[key];
    else entered[key] = field.value;
    markChanges();
  };
  fields.push(field);
  const aside = html("small", {}, options.length > 0 ? key : `${key}: ${values}`);
  (scope ? groupOf(scope) : part("settings")).append(
    html("label", {}, html("span", {}, meaning, aside), field),
  );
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
  for (const field of fields) field.value = entered[field.name] ?? base[field.name];
  markChanges();
}

/** @param {string} [key] The setting to mark as the one to mend. */
export function blameSetting(key) {
  for (const field of fields) {
    const isWrong = field.name === key;
    set(field, { "aria-invalid": isWrong && "true", "aria-describedby": isWrong && "setup-error" });
    if (!isWrong) continue;
    for (const fold of part("setup").querySelectorAll("details"))
      fold.open ||= fold.contains(field);
    field.focus();
    field.parentElement?.scrollIntoView({ block: "nearest" });
  }
}

function markChanges() {
  const changed = Object.keys(changedSettings());
  for (const field of fields) field.classList.toggle("changed", changed.includes(field.name));
  part("changes").textContent = changed.length > 0 ? `Changed: ${changed.join(", ")}` : "";
  part("reset-settings").hidden = changed.length === 0;
}
