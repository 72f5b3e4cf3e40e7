// Sets a position up by clicks. The library checks each change, and ranks the options of the pop.

import { refusal, request } from "./api.js";
import { onKeys, part, set } from "./dom.js";
import { isHome } from "./geometry.js";
import { target } from "./marks.js";
import { offerOptions } from "./options.js";
import { Scene } from "./scene.js";
import { fillControls, ownerOf, showControls, sketchOf, togglePeg } from "./sketch.js";
import { sound } from "./sound.js";
import { addSpots, linkByArrows } from "./spots.js";
import { announce, refuse } from "./status.js";

/**
 * @param {HintView} view
 * @param {Order} order The one that the view answers.
 * @param {(order: Order) => void} keep Is told of each change.
 * @returns {() => Promise<Order | null>} Gives the order once every change has been answered, or
 *   nothing while the notation is one that was refused.
 */
export function openEditor(view, order, keep) {
  const scene = new Scene(view);
  const spots = addSpots(scene, press);
  const { faces } = view.layout;
  const notation = part("notation", HTMLInputElement);
  /** The seat whose pegs a click puts on the track. */
  let colour = 0;
  /** The face of the Power Die waits here until there is a number too. */
  let face = view.prompt?.pop.face ?? (faces.includes("blank") ? "blank" : faces[0]);
  /** Changes are made one after another, each to what the last one left. */
  let queue = Promise.resolve();
  let offering = new AbortController();
  /** @type {string | null} The slot of a peg with a move, from its first click to the next. */
  let held = null;
  /** @type {Order[]} What the board was before each change. */
  const earlier = [];

  linkByArrows([...spots.values()]);
  showControls(view, setControl);
  notation.onchange = () => jump(notation.value);
  part("clear").onclick = () => jump(undefined);
  part("undo").onclick = () =>
    change(() => ({ start: undefined, pop: undefined, ...earlier.at(-1) }), true);
  for (const [seat, { name }] of view.players.entries())
    onKeys({ [name[0].toLowerCase()]: () => setControl("colour", seat) }, scene.signal);
  document.body.classList.add("editing");
  scene.signal.addEventListener("abort", () => {
    offering.abort();
    document.body.classList.remove("editing");
  });
  show();
  refreshControls();
  return async () => {
    await queue;
    if (notation.value === view.moments[0].position) return order;
    refuse(part("refusal").textContent || "That notation was refused. Mend it, or click Clear.");
    return null;
  };

  /** @param {string} slot */
  function press(slot) {
    const [options, from] = [view.prompt?.options ?? [], held];
    const way = options.find((it) => it.path[0] === from && [target(it), it.via].includes(slot));
    held = slot !== from && options.some((it) => it.path[0] === slot) && !way ? slot : null;
    scene.pegs.highlight(view.moments[0].turn, [], held);
    if (way) return take(way);
    if (isHome(slot)) return setControl("colour", ownerOf(slot));
    if (held) return tell("Click its ringed slot to play that, or the peg again to send it home.");
    const seat = colour;
    change(() => ({ start: { ...sketchOf(view), pegs: togglePeg(view, slot, seat) } }));
  }

  /** @type {(row: string, value: any) => void} */
  function setControl(row, value) {
    if (row === "colour") {
      colour = value;
      return refreshControls();
    }
    change(() => {
      // Extra pops and tries are those of one turn.
      const afresh = row === "turn" && { extra: 0, tries: 0 };
      if (row === "face") face = value;
      else if (row !== "number") return { start: { ...sketchOf(view), ...afresh, [row]: value } };
      const number = row === "number" ? value : view.prompt?.pop.number;
      return { pop: Number.isInteger(number) ? `${number}:${face}` : undefined };
    });
  }

  /** @param {string | undefined} start In notation, or the opening. */
  function jump(start) {
    change(() => ({ start, pop: undefined }));
  }

  /** @param {Move} option A game that is won is no position, so the board stays as it is. */
  function take({ wins, result, label }) {
    if (wins) tell(`${label}: that wins the game!`);
    else jump(result);
  }

  /** @param {string} message */
  function tell(message) {
    part("message").textContent = message;
  }

  /** @param {() => Partial<Order>} make What is to differ. */
  function change(make, isUndoing = false) {
    set(part("controls"), { "aria-busy": "true" });
    const queued = (queue = queue.then(async () => {
      try {
        if (isUndoing && earlier.length === 0) throw new Error("There is nothing more to undo.");
        const wanted = { ...order, ...make() };
        view = await request("hints", wanted);
        if (scene.signal.aborted) return;
        if (isUndoing) earlier.pop();
        else earlier.push(order);
        keep((order = { ...wanted, start: view.moments[0].position }));
        show();
        sound("click");
      } catch (error) {
        refuse(refusal(error).message);
      }
      if (queued === queue) refreshControls();
    }));
  }

  function refreshControls() {
    fillControls({ ...sketchOf(view), colour, number: view.prompt?.pop.number ?? null, face });
    set(part("controls"), { "aria-busy": "false" });
  }

  function show() {
    const { moments, players, prompt, basis } = view;
    const { pegs, turn, position } = moments[0];
    offering.abort();
    offering = new AbortController();
    face = prompt?.pop.face ?? face;
    scene.moments = moments;
    scene.show(0);
    scene.pegs.highlight(turn, [], (held = null));
    part("undo", HTMLButtonElement).disabled = earlier.length === 0;
    for (const [slot, spot] of spots) {
      const standing = !isHome(slot) && players[pegs.findIndex((slots) => slots.includes(slot))];
      const label = `${scene.slotNames.get(slot)}${standing ? `, with ${standing.name}’s peg` : ""}`;
      set(spot, { role: "button", "aria-label": label });
    }
    notation.value = position;
    part("basis").textContent = prompt ? `${basis} Click an option to play it on the board.` : "";
    const how = "Click a slot to put a peg there or take it off. Say what was popped for a hint.";
    if (!prompt) return announce(null, "Set up the board", how);

    const { options, best, pop } = prompt;
    const advice = `${options.length > 1 ? "Best" : "The only option"}: ${options[best].label}.`;
    announce(turn, `${players[turn].name} popped ${pop.words}`, advice);
    scene.dome.show(pop);
    prompt.hops.forEach((hop) => void scene.pegs.move(hop));
    const play = (/** @type {number} */ index) => take(options[index]);
    offerOptions(scene, prompt, play, offering.signal, (index, pointed = best) => ({
      hasRoute: index === pointed,
      kind: index === best ? "better" : "open",
    })).mark();
  }
}
