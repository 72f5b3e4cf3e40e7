// The page of `sim play` and `sim hint`. The address names the game, so a reload keeps it.

import { ILLEGAL, refusal, request } from "./api.js";
import { part, set } from "./dom.js";
import { openEditor } from "./editor.js";
import { openMatch } from "./match.js";
import { makeSetup } from "./setup.js";
import { GETTING_READY, announce, complain } from "./status.js";

/** @typedef {(order: Order, signal?: AbortSignal) => Promise<void>} Opener */

/** The address of a position that is being set up. */
const EDITING = "#position";
const NEW_GAME = { title: "New game", verb: "Start", accept: start };
const NEW_RULES = { title: "Players and rules", verb: "Use these", accept: changeRules };

/** @type {Order} The one that began the game on the board, or that has the position on it. */
let order;
/** @type {() => Order | Promise<Order>} Gives an order for the board as it stands now. */
let standing;
/** @type {ReturnType<makeSetup>} */
let openSetup;
let isChanging = false;

/** @param {LiveView} view */
function show(view) {
  [standing, order] = [openMatch(view, load), view.order];
  history.replaceState(null, "", `#${view.id}`);
  set(part("save-record"), { href: `games/${view.id}/trouble-game.json` });
  set(part("save-page"), { href: `games/${view.id}/trouble-game.html` });
  part("save").hidden = false;
}

/** @type {Opener} */
async function start(wanted, signal) {
  const view = await request("games", wanted);
  if (!signal?.aborted) show(view);
}

/** @type {Opener} */
async function edit(wanted, signal) {
  const keep = (/** @type {Order} */ next) => history.replaceState((order = next), "", EDITING);
  const view = await request("hints", wanted);
  if (signal?.aborted) return;
  standing = openEditor(view, wanted, keep);
  keep(wanted);
}

/** @type {Opener} It keeps what is set up, as far as that fits. */
async function changeRules(wanted, signal) {
  const { start, pop } = order;
  for (const kept of [{ start, pop }, { start }]) {
    try {
      return await edit({ ...wanted, ...kept }, signal);
    } catch (error) {
      if (refusal(error).status !== ILLEGAL) throw error;
    }
  }
  await edit(wanted, signal);
  if (!signal?.aborted)
    complain("The position did not fit these players and rules, so the board is cleared.");
}

/** @param {() => Promise<void>} task Changes the board, unless an earlier click is doing so. */
async function change(task) {
  if (isChanging) return;
  isChanging = true;
  await attempt(task);
  isChanging = false;
}

/** @param {() => Promise<void>} task */
async function attempt(task) {
  announce(null, "One moment", GETTING_READY);
  part("retry").hidden = true;
  await task().catch((error) => {
    announce(null, "Something went wrong", "");
    complain(refusal(error).message);
    part("retry").hidden = false;
  });
}

function load() {
  void attempt(async () => {
    /** @type {Menu} */
    const menu = await request("menu");
    const first = { rules: menu.ruleSets[0].name, changes: {}, players: [null, ...menu.opponents] };
    const id = location.hash.slice(1);
    openSetup ??= makeSetup(menu);
    order = first;
    part("new-game").hidden = part("set-up").hidden = false;
    // What was kept may be from a server that offered other rules.
    if (id ? location.hash === EDITING : menu.beginsWithPosition)
      return edit(history.state ?? first).catch(() => edit(first));
    if (!id) return start(first).then(() => openSetup(first, NEW_GAME));
    await request(`games/${encodeURIComponent(id)}`).then(show, async (error) => {
      if (refusal(error).status !== 404) throw error;
      await start(first);
      complain("That game is no longer open, so this is a new one.");
    });
  });
}

const winner = part("winner", HTMLDialogElement);
winner.onclose = () => {
  if (winner.returnValue === "again") void change(() => start(order));
  else if (winner.returnValue === "review") part("review").focus();
  else part("table").scrollIntoView({ block: "nearest" });
};
// The keyboard can then play at once, where the browser would go back to the button in the header.
const focusBoard = () => document.getElementById("dome")?.focus({ preventScroll: true });
part("setup").addEventListener("close", focusBoard);
part("new-game").onclick = () => openSetup(order, NEW_GAME);
part("change-rules").onclick = () => openSetup(order, NEW_RULES);
part("set-up").onclick = () => change(async () => edit((await standing?.()) ?? order));
part("play-on").onclick = () => change(async () => start(await standing()));
part("copy").onclick = () => {
  const notation = part("notation", HTMLInputElement);
  // Where the clipboard is closed to the page, the text is at least selected.
  notation.select();
  navigator.clipboard.writeText(notation.value).catch(() => notation.focus());
};
part("retry").onclick = onhashchange = load;
load();
