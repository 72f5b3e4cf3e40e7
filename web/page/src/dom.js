// Builds elements. Text only ever becomes text nodes, so a name cannot turn into markup.

/** @typedef {Record<string, string | number | boolean | null>} Attributes */
/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Sets attributes, and removes those that are `null` or `false`. `--name` sets a CSS variable.
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  set(element, attributes);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * An element of the shell.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [kind]
 * @returns {E}
 */
export function part(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {E} */ (element);
}

/**
 * Makes a drawn thing answer a click, Enter and Space, as a button does.
 * @param {SVGElement} element
 * @param {() => void} act
 */
export function onPress(element, act) {
  element.addEventListener("click", act);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  });
}

/**
 * Calls the action of a key, unless the key is meant for a window, a field or the browser.
 * @param {Record<string, () => void>} actions By the key's name in lower case.
 * @param {AbortSignal} signal Ends the shortcuts.
 */
export function onKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const act = actions[event.key.toLowerCase()];
    // A list or a slider has a use only for the arrows.
    const fields = event.key.startsWith("Arrow") ? "input, select" : "input:not([type])";
    const isInField = event.target instanceof Element && event.target.matches(fields);
    if (!act || isInField || isBoardCovered() || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    act();
  };
  document.addEventListener("keydown", listener, { signal });
}

/**
 * Has a list give the keyboard back to the game, once the pointer has picked from it.
 * @param {HTMLSelectElement} list
 */
export function yieldKeys(list) {
  let isByPointer = false;
  list.addEventListener("pointerdown", () => (isByPointer = true));
  list.addEventListener("keydown", () => (isByPointer = false));
  list.addEventListener("change", () => isByPointer && list.blur());
}

/** Whether a window or the lab has the player's attention. */
export function isBoardCovered() {
  return document.querySelector("dialog[open], .in-lab") !== null;
}

/**
 * Brings something into sight, or its top if it is taller than the screen. On a phone, what was
 * just asked for is often far from the button.
 * @param {Element} element
 */
export function reveal(element) {
  const isTall = element.getBoundingClientRect().height > 0.7 * innerHeight;
  const { top } = element.getBoundingClientRect();
  const isUnderWay = top >= 0 && top < 0.3 * innerHeight;
  if (!(isTall && isUnderWay)) element.scrollIntoView({ block: isTall ? "start" : "nearest" });
}

/**
 * Moves the focus on with the game, unless the player has put it somewhere else.
 * @param {HTMLElement | SVGElement} element
 */
export function offerFocus(element) {
  if (!document.activeElement?.closest("header, dialog[open]"))
    element.focus({ preventScroll: true });
}
