// Requests to the server, which holds the game and all of the rules.

/** @import {Action, HintView, Instructions, LiveView, Menu, Order} from "./types.js" */

/** The status of a refusal by the rules. */
export const ILLEGAL = 422;
/** The status of a request that came too late, as from a second tab. */
export const STALE = 409;

export class Refusal extends Error {
  /**
   * @param {number} status Of the response, or 0 if there was none.
   * @param {string} message For the player.
   * @param {string | null} setting The key of the one to mend.
   */
  constructor(status, message, setting = null) {
    super(message);
    this.status = status;
    this.setting = setting;
  }
}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function request(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(path, body ? post : {});
    answer = await response.json();
  } catch {
    throw new Refusal(0, "The server does not answer. Is sim still running?");
  }
  if (!response.ok) throw new Refusal(response.status, answer.error, answer.setting);
  return answer;
}

/** @returns {Promise<Menu>} */
export function fetchMenu() {
  return request("menu");
}

/**
 * @param {Order} order
 * @returns {Promise<LiveView>}
 */
export function startGame(order) {
  return request("games", order);
}

/**
 * @param {Order} order
 * @returns {Promise<HintView>}
 */
export function fetchHint(order) {
  return request("hints", order);
}

/**
 * @param {Order} order
 * @returns {Promise<Instructions>}
 */
export function fetchInstructions(order) {
  return request("instructions", order);
}

/**
 * @param {string} id
 * @returns {Promise<LiveView>}
 */
export function fetchGame(id) {
  return request(`games/${encodeURIComponent(id)}`);
}

/**
 * @param {string} id
 * @param {number} after The pops that the page knows of.
 * @param {Action} action
 * @returns {Promise<LiveView>} With only the moments that are new.
 */
export function playOn(id, after, action) {
  return request(`games/${id}`, { after, action });
}

/**
 * What to tell the player of something that was thrown.
 * @param {unknown} error
 */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
