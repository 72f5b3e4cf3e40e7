// Every wait and animation, stretched or skipped by the pace that the player chose.

import { part, yieldKeys } from "./dom.js";
import { recall, remember } from "./storage.js";

const control = part("pace", HTMLSelectElement);
control.value = recall("pace") ?? control.value;
control.addEventListener("change", () => remember("pace", control.value));
yieldKeys(control);

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} milliseconds At the steady pace. */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds * Number(control.value)));
}

/**
 * Takes the same time for someone who wants no motion, so that they can follow the game too.
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {number} milliseconds At the steady pace.
 */
export async function animate(element, keyframes, milliseconds) {
  if (isInstant()) return;
  if (!prefersStillness.matches) element.animate(keyframes, milliseconds * Number(control.value));
  await pause(milliseconds);
}

export function isInstant() {
  return Number(control.value) === 0;
}
