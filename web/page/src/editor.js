// Sets a position up by clicks. The server checks each change, and ranks the options of the pop.

import { refusal, request } from "./api.js";
import { onKeys, part, set } from "./dom.js";
import { isHome } from "./geometry.js";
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
 * @returns {() => Promise<Order>} Gives the order once every change has been answered.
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

  linkByArrows([...spots.values()]);
  showControls(view, setControl);
  notation.onchange = () => jump(notation.value);
  part("clear").onclick = () => jump(undefined);
  for (const [seat, { name }] of view.players.entries())
    onKeys({ [name[0].toLowerCase()]: () => setControl("colour", seat) }, scene.signal);
  document.body.classList.add("editing");
  scene.signal.addEventListener("abort", () => {
    offering.abort();
    document.body.classList.remove("editing");
  });
  show();
  refreshControls();
  return () => queue.then(() => order);

  /** @param {string} slot */
  function press(slot) {
    if (isHome(slot)) return setControl("colour", ownerOf(slot));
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
      if (row === "face") face = value;
      else if (row !== "number") return { start: { ...sketchOf(view), [row]: value } };
      const number = row === "number" ? value : view.prompt?.pop.number;
      return { pop: Number.isInteger(number) ? `${number}:${face}` : undefined };
    });
  }

  /** @param {string | undefined} start In notation, or the opening. */
  function jump(start) {
    change(() => ({ start, pop: undefined }));
  }

  /** @param {() => Partial<Order>} make What is to differ. */
  function change(make) {
    set(part("controls"), { "aria-busy": "true" });
    const queued = (queue = queue.then(async () => {
      try {
        const wanted = { ...order, ...make() };
        view = await request("hints", wanted);
        if (scene.signal.aborted) return;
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
    scene.moments = moments;
    scene.show(0);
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
    const take = (/** @type {number} */ index) => jump(options[index].result);
    offerOptions(scene, prompt, take, offering.signal, (index, pointed = best) => ({
      hasRoute: index === pointed,
      kind: index === best ? "better" : "open",
    })).mark();
  }
}
