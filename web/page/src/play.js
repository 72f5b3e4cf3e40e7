// The page of `sim play`, `sim hint` and `sim lab`. The address names the game, the position or the
// question, so a reload keeps it.

import { ILLEGAL, refusal, request, send } from "./api.js";
import { part, reveal } from "./dom.js";
import { openEditor } from "./editor.js";
import { LAB, makeLab } from "./lab.js";
import { keptGame, openMatch } from "./match.js";
import { openReview } from "./review.js";
import { Scene } from "./scene.js";
import { makeSetup } from "./setup.js";
import { GETTING_READY, announce, complain } from "./status.js";
import { download } from "./storage.js";

/** @typedef {(order: Order, signal?: AbortSignal) => Promise<void>} Opener */

/** The address of a position that is being set up. */
const EDITING = "#position";
const NEW_GAME = { title: "New game", verb: "Start", accept: start };
const NEW_RULES = { title: "Players and rules", verb: "Use these", accept: changeRules };

/** @type {Order} The one that began the game on the board, or that has the position on it. */
let order;
/** @type {(() => Order | Promise<Order | null>) | undefined} Gives an order for the board now. */
let standing;
/** @type {ReturnType<makeSetup>} */
let openSetup;
/** @type {ReturnType<makeLab>} */
let openLab;
let boardAddress = "";
let isChanging = false;

/** @param {string} address Of what is on the board, which takes the place of the lab. */
function showBoard(address) {
  document.body.classList.remove("in-lab");
  history.replaceState(address === EDITING ? order : null, "", (boardAddress = address));
  part("to-game").hidden = !keptGame() || address === `#${keptGame()?.id}`;
}

/** @param {LiveView} view */
function show(view) {
  [standing, order] = [openMatch(view, () => change(() => reopen(view.id))), view.saved.order];
  showBoard(`#${view.id}`);
  part("save").hidden = false;
  reveal(part("table"));
}

/** @type {Opener} */
async function start(wanted, signal) {
  const view = await request("games", wanted);
  if (!signal?.aborted) show(view);
}

/** @param {string} [id] A game that the library has lost is played again up to where it was. */
async function reopen(id = "") {
  const view = await request(`games/${encodeURIComponent(id)}`).catch((error) => {
    const kept = keptGame();
    if (refusal(error).status !== 404) throw error;
    return kept?.id === id && request("saved-games", kept.saved).catch(() => null);
  });
  if (view) return show(view);
  await start(order);
  complain("That game is no longer open, so this is a new one.");
}

/** @param {Order} trial Rules that the lab has found. */
async function play(trial) {
  if (keptGame()?.isUnderWay && !confirm("End the game that is on the board?")) return;
  showBoard(boardAddress || "#");
  await change(() => start(trial));
}

/** @param {View} view A game of a tournament. A reload leads back to the lab. */
function watch(view) {
  standing = () => order;
  showBoard(location.hash);
  part("save").hidden = true;
  openReview(new Scene(view), view.review, 0);
  reveal(part("table"));
}

/** @type {Opener} */
async function edit(wanted, signal) {
  const keep = (/** @type {Order} */ next) => ((order = next), showBoard(EDITING));
  const view = await request("hints", wanted);
  if (signal?.aborted) return;
  standing = openEditor(view, wanted, keep);
  keep(wanted);
}

/** @type {Opener} It keeps what is set up, and asks before it clears what does not fit. */
async function changeRules(wanted, signal) {
  const { start, pop } = order;
  await request("rules", wanted);
  for (const kept of [{ start, pop }, { start }]) {
    try {
      return await edit({ ...wanted, ...kept }, signal);
    } catch (error) {
      if (refusal(error).status !== ILLEGAL) throw error;
    }
  }
  const misfit = "The position does not fit these players and rules.";
  if (!confirm(`${misfit} Clear the board?`)) throw new Error(misfit);
  await edit(wanted, signal);
}

/** @param {() => Promise<void>} task Changes the board, unless an earlier click is doing so. */
async function change(task) {
  if (isChanging) return;
  isChanging = true;
  announce(null, "One moment", GETTING_READY);
  part("retry").hidden = true;
  await task().catch((error) => {
    announce(null, "Something went wrong", "");
    complain(refusal(error).message);
    part("retry").hidden = false;
  });
  isChanging = false;
}

/** @param {Opener} open Is given the board as it stands, unless its notation was refused. */
async function fromHere(open) {
  const here = await standing?.();
  if (here !== null) await change(() => open(here ?? order));
}

function load() {
  void change(async () => {
    /** @type {Menu} */
    const menu = await request("menu");
    const first = { rules: menu.ruleSets[0].name, changes: {}, players: [null, ...menu.opponents] };
    const address = location.hash || { game: "", position: EDITING, lab: LAB }[menu.opensAt];
    openSetup ??= makeSetup(menu);
    openLab ??= makeLab(menu, openSetup, { play, watch });
    order ??= first;
    for (const id of ["new-game", "set-up", "to-lab"]) part(id).hidden = false;
    if (address.startsWith(LAB)) return openLab(address);
    // What was kept may be from a server that offered other rules.
    if (address === EDITING) return edit(history.state ?? first).catch(() => edit(first));
    if (address) return reopen(address.slice(1));
    await start(first);
    openSetup(first, NEW_GAME);
  });
}

/** @param {string} name */
async function save(name) {
  const file = send(`games/${keptGame()?.id}/${name}`).then((reply) => reply.text());
  await file.then((text) => download(name, text)).catch((it) => complain(refusal(it).message));
}

const winner = part("winner", HTMLDialogElement);
winner.onclose = () => {
  if (winner.returnValue === "again") return void change(() => start(order));
  if (winner.returnValue === "review") part("review").focus({ preventScroll: true });
  reveal(part(winner.returnValue === "review" ? "review" : "table"));
};
// The keyboard can then play at once, where the browser would go back to the button in the header.
const focusBoard = () => document.getElementById("dome")?.focus({ preventScroll: true });
part("setup").addEventListener("close", focusBoard);
part("new-game").onclick = () => openSetup(order, NEW_GAME);
part("change-rules").onclick = () => openSetup(order, NEW_RULES);
part("set-up").onclick = () => fromHere(edit);
part("play-on").onclick = () => fromHere(start);
part("to-game").onclick = () => change(() => reopen(keptGame()?.id));
part("to-lab").onclick = () => openLab();
part("to-board").onclick = () => {
  showBoard(boardAddress || "#");
  if (!standing) void change(() => (keptGame() ? reopen(keptGame()?.id) : start(order)));
};
part("save-record").onclick = () => save("trouble-game.json");
part("save-page").onclick = () => save("trouble-game.html");
part("copy").onclick = () => {
  const notation = part("notation", HTMLInputElement);
  // Where the clipboard is closed to the page, the text is at least selected.
  notation.select();
  navigator.clipboard.writeText(notation.value).catch(() => notation.focus());
};
part("retry").onclick = load;
onhashchange = () => (location.hash.startsWith(LAB) && openLab ? openLab(location.hash) : load());
load();
