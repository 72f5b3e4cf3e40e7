// What the browser remembers between visits. Some refuse to, and the page then does without.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`trouble-${key}`);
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
    localStorage.setItem(`trouble-${key}`, value);
  } catch {
    // The choice still holds until the page is closed.
  }
}
