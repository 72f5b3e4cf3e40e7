// The page of `sim play` and `sim hint`. The address names the game, so a reload keeps it.

import { ILLEGAL, Refusal, fetchGame, fetchHint, fetchMenu, reason, startGame } from "./api.js";
import { part, set } from "./dom.js";
import { Editor } from "./editor.js";
import { Match } from "./match.js";
import { Setup } from "./setup.js";
import { GETTING_READY, announce, complain } from "./status.js";

/** @import {LiveView, Order} from "./types.js" */

/** The address of a position that is being set up. */
const EDITING = "#position";
const NEW_GAME = { title: "New game", verb: "Start", accept: start };
const NEW_RULES = { title: "Players and rules", verb: "Use these", accept: changeRules };

/** @type {Match | Editor | undefined} */
let screen;
/** @type {Order} That of the game or the position on the board. */
let order;
/** @type {Setup | undefined} */
let setup;
let isChanging = false;

/** @param {LiveView} view */
function show(view) {
  screen?.close();
  screen = new Match(view, load);
  order = view.order;
  history.replaceState(null, "", `#${view.id}`);
  set(part("save-record"), { href: `games/${view.id}/trouble-game.json` });
  set(part("save-page"), { href: `games/${view.id}/trouble-game.html` });
  part("save").hidden = false;
}

/**
 * @param {Order} wanted
 * @param {AbortSignal} [signal] Leaves the board as it is.
 */
async function start(wanted, signal) {
  const view = await startGame(wanted);
  if (!signal?.aborted) show(view);
}

/**
 * @param {Order} wanted
 * @param {AbortSignal} [signal] Leaves the board as it is.
 */
async function edit(wanted, signal) {
  const keep = (/** @type {Order} */ changed) =>
    history.replaceState((order = changed), "", EDITING);
  const view = await fetchHint(wanted);
  if (signal?.aborted) return;
  screen?.close();
  screen = new Editor(view, wanted, keep);
  keep(wanted);
}

/**
 * Keeps what is set up, as far as it fits.
 * @param {Order} wanted
 * @param {AbortSignal} signal
 */
async function changeRules(wanted, signal) {
  const { start, pop } = order;
  for (const kept of [{ start, pop }, { start }]) {
    try {
      return await edit({ ...wanted, ...kept }, signal);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === ILLEGAL)) throw error;
    }
  }
  await edit(wanted, signal);
  if (!signal.aborted)
    complain("The position did not fit these players and rules, so the board is cleared.");
}

/**
 * Puts something else on the board, unless an earlier click is still doing so.
 * @param {() => Promise<void>} task
 */
async function change(task) {
  if (isChanging) return;
  isChanging = true;
  announce(null, "One moment", GETTING_READY);
  await task().catch(fail);
  isChanging = false;
}

/** The game that the address names, unless the server has none by that name. */
async function find() {
  try {
    return location.hash.length > 1 ? await fetchGame(location.hash.slice(1)) : null;
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return null;
    throw error;
  }
}

async function load() {
  announce(null, "One moment", GETTING_READY);
  try {
    const menu = await fetchMenu();
    const isEditing = location.hash ? location.hash === EDITING : menu.beginsWithPosition;
    const view = isEditing ? null : await find();
    const first = { rules: menu.ruleSets[0].name, changes: {}, players: [null, ...menu.opponents] };
    setup ??= new Setup(menu);
    order = first;
    part("new-game").hidden = part("set-up").hidden = false;
    // What was kept may be from a server that offered other rules.
    if (isEditing) return await edit(history.state ?? first).catch(() => edit(first));
    if (view) return show(view);
    const wasLost = location.hash.length > 1;
    await start(first);
    if (wasLost) complain("That game is no longer open, so this is a new one.");
    else setup.open(first, NEW_GAME);
  } catch (error) {
    fail(error);
  }
}

/** @param {unknown} error */
function fail(error) {
  announce(null, "Something went wrong", "");
  complain(reason(error));
  part("retry").hidden = false;
}

/** Lets the keyboard play at once, where the browser would go back to the button in the header. */
function focusBoard() {
  document.getElementById("dome")?.focus({ preventScroll: true });
}

const winner = part("winner", HTMLDialogElement);
winner.addEventListener("close", () => {
  if (winner.returnValue === "again") void change(() => start(order));
  else if (winner.returnValue === "review") part("review").focus();
  else part("table").scrollIntoView({ block: "nearest" });
});
part("setup").addEventListener("close", focusBoard);
part("new-game").addEventListener("click", () => setup?.open(order, NEW_GAME));
part("change-rules").addEventListener("click", () => setup?.open(order, NEW_RULES));
part("set-up").addEventListener("click", () => {
  const match = screen;
  if (match instanceof Match) void change(() => edit({ ...order, ...match.standing }));
});
part("play-on").addEventListener("click", () => {
  const editor = screen;
  if (editor instanceof Editor) void change(async () => start(await editor.current()));
});
part("copy").addEventListener("click", () => {
  const notation = part("notation", HTMLInputElement);
  // Where the clipboard is closed to the page, the text is at least selected.
  notation.select();
  navigator.clipboard.writeText(notation.value).catch(() => notation.focus());
});
part("retry").addEventListener("click", () => {
  part("retry").hidden = true;
  void load();
});
addEventListener("hashchange", load);
void load();
