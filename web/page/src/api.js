// Requests to the server, which holds the game and all of the rules.

/** The status of a refusal by the rules. */
export const ILLEGAL = 422;
/** The status of a request that came too late, as from a second tab. */
export const STALE = 409;

/** @typedef {Error & {status?: number, setting?: string}} Refusal `setting` is the one to mend. */

/**
 * Gets the JSON at an address, or posts `body` to it. It throws a `Refusal` for the player.
 * @param {string} path
 * @param {object} [body]
 */
export async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  let response, answer;
  try {
    response = await fetch(path, body && { method: "POST", headers, body: JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new Error("The server does not answer. Is sim still running?");
  }
  if (response.ok) return answer;
  const { status } = response;
  throw Object.assign(new Error(answer.error), { status, setting: answer.setting });
}

/** @param {unknown} error Something that was thrown. */
export function refusal(error) {
  return /** @type {Refusal} */ (error);
}
