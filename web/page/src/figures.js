// Chances as people read them.

/**
 * Only a certainty is shown as 0% or 100%.
 * @param {number} chance
 * @param {number} decimals
 */
export function percent(chance, decimals = 0) {
  const least = 10 ** -decimals;
  if (chance > 0 && chance * 100 < least) return `<${least.toFixed(decimals)}%`;
  if (chance < 1 && chance * 100 > 100 - least) return `>${(100 - least).toFixed(decimals)}%`;
  return `${(chance * 100).toFixed(decimals)}%`;
}

/**
 * A change in percentage points, with its sign.
 * @param {number} change
 */
export function points(change) {
  const size = Math.abs(change * 100).toFixed(1);
  return size === "0.0" ? size : (change > 0 ? "+" : "−") + size;
}
