// The page of `sim play`. The address names the game, so a reload keeps it.

import { Refusal, fetchGame, fetchMenu, reason, startGame } from "./api.js";
import { part, set } from "./dom.js";
import { Match } from "./match.js";
import { Setup } from "./setup.js";
import { announce, complain } from "./status.js";

/** @import {LiveView, Order} from "./types.js" */

/** @type {Match | undefined} */
let match;
/** @type {Order} That of the game on the board. */
let order;
/** @type {Setup | undefined} */
let setup;

/** @param {LiveView} view */
function show(view) {
  match?.close();
  match = new Match(view, load);
  history.replaceState(order, "", `#${view.id}`);
  set(part("save-record"), { href: `games/${view.id}/trouble-game.json` });
  set(part("save-page"), { href: `games/${view.id}/trouble-game.html` });
  part("save").hidden = false;
}

/** @param {Order} wanted */
async function start(wanted) {
  const view = await startGame(wanted);
  order = wanted;
  show(view);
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
  try {
    const [menu, view] = await Promise.all([fetchMenu(), find()]);
    const first = { rules: menu.ruleSets[0].name, changes: {}, players: [null, ...menu.opponents] };
    setup ??= new Setup(menu, start);
    order = (view && history.state) ?? first;
    part("new-game").hidden = false;
    if (view) return show(view);
    const wasLost = location.hash.length > 1;
    await start(first);
    if (wasLost) complain("That game is no longer open, so this is a new one.");
    else setup.open(first);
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
  if (winner.returnValue === "again") start(order).catch(fail);
  if (winner.returnValue === "review") part("review").focus();
});
part("setup").addEventListener("close", focusBoard);
part("new-game").addEventListener("click", () => setup?.open(order));
part("retry").addEventListener("click", () => {
  part("retry").hidden = true;
  void load();
});
addEventListener("hashchange", load);
void load();
