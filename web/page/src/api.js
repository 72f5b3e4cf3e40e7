// Requests to the library, which holds the game and all of the rules.

/** The status of a refusal by the rules. */
export const ILLEGAL = 422;
/** The status of a request that came too late, as from a second tab. */
export const STALE = 409;

/** @typedef {Error & {status?: number, setting?: string}} Refusal `setting` is the one to mend. */

const NO_ANSWER = "The server does not answer. Is sim still running?";

/**
 * Gets an address, or posts `body` to it. It throws a `Refusal` for the player.
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
export async function send(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const post = { method: "POST", headers, body: JSON.stringify(body), signal };
  const response = await fetch(path, body === undefined ? {} : post).catch(() => null);
  if (!response) throw new Error(NO_ANSWER);
  if (response.ok) return response;
  const { error, setting } = await response.json();
  throw Object.assign(new Error(error), { status: response.status, setting });
}

/** @type {(path: string, body?: unknown) => Promise<any>} As `send`, for a reply in JSON. */
export async function request(path, body) {
  return (await send(path, body)).json();
}

/**
 * Asks a question of the lab, and tells `hear` how it is getting on. The signal stops the work.
 * @param {Question} question
 * @param {(progress: Progress) => void} hear
 * @param {AbortSignal} signal
 * @returns {Promise<Findings>}
 */
export async function study(question, hear, signal) {
  const { body } = await send("studies", question, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = "", part; (part = (await reader?.read().catch(() => null))?.value);) {
    const lines = (unread + part).split("\n");
    unread = lines.pop() ?? "";
    for (const news of lines.map((line) => JSON.parse(line))) {
      if (news.error) throw new Error(news.error);
      if (news.files) return news;
      hear(news);
    }
  }
  throw new Error(NO_ANSWER);
}

/** @param {unknown} error Something that was thrown. */
export function refusal(error) {
  return /** @type {Refusal} */ (error);
}
