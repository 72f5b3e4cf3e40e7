// What the browser keeps for the page. Some refuse to, and the page then does without.

import { html } from "./dom.js";

/** A game belongs to its tab. All else is kept between visits. */
const storeFor = (/** @type {string} */ key) => (key === "game" ? sessionStorage : localStorage);

/** @param {string} key */
export function recall(key) {
  try {
    return storeFor(key).getItem(`trouble-${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    storeFor(key).setItem(`trouble-${key}`, value);
  } catch {
    // The choice still holds until the page is closed.
  }
}

/**
 * Saves a file among the user's downloads.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
}
