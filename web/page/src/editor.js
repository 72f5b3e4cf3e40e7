// Sets a position up by clicks. The server checks each change, and ranks the options of the pop.

import { fetchHint, reason } from "./api.js";
import { onKeys, part, set } from "./dom.js";
import { isHome } from "./geometry.js";
import { clearOptions, listOptions, onPoint } from "./options.js";
import { Scene } from "./scene.js";
import { fillControls, ownerOf, showControls, sketchOf, togglePeg } from "./sketch.js";
import { sound } from "./sound.js";
import { addSpots, linkByArrows } from "./spots.js";
import { announce, complain } from "./status.js";

/** @import {HintView, Order} from "./types.js" */

export class Editor {
  #view;
  #order;
  #keep;
  #scene;
  #spots;
  /** The seat whose pegs a click puts on the track. */
  #colour = 0;
  /** That of the Power Die, which waits here until there is a number too. */
  #face;
  #closing = new AbortController();
  /** Changes are made one after another, each to what the last one left. */
  #queue = Promise.resolve();

  /**
   * @param {HintView} view
   * @param {Order} order That of the view.
   * @param {(order: Order) => void} keep Is told of each change.
   */
  constructor(view, order, keep) {
    this.#view = view;
    this.#order = order;
    this.#keep = keep;
    this.#face = view.prompt?.pop.face ?? (view.faces.includes("blank") ? "blank" : view.faces[0]);
    this.#scene = new Scene(view);
    this.#spots = addSpots(this.#scene, (slot) => this.#press(slot));
    linkByArrows([...this.#spots.values()]);
    showControls(view, (name, value) => this.#set(name, value));

    const { signal } = this.#closing;
    const notation = part("notation", HTMLInputElement);
    notation.addEventListener("change", () => this.#jump(notation.value), { signal });
    part("clear").addEventListener("click", () => this.#jump(undefined), { signal });
    const colours = view.players.map(({ name }, seat) => [
      name[0].toLowerCase(),
      () => this.#set("colour", seat),
    ]);
    const options = [..."12345678"].map((key, index) => [key, () => this.#take(index)]);
    onKeys(Object.fromEntries([...colours, ...options]), signal);
    document.body.classList.add("editing");
    this.#show();
    this.#fillControls();
  }

  close() {
    this.#closing.abort();
    clearOptions();
    document.body.classList.remove("editing");
  }

  /** The order as it stands once every change has been answered. */
  async current() {
    await this.#queue;
    return this.#order;
  }

  /** @param {string} slot */
  #press(slot) {
    if (isHome(slot)) return this.#set("colour", ownerOf(slot));
    const seat = this.#colour;
    this.#change(() => ({
      start: { ...sketchOf(this.#view), pegs: togglePeg(this.#view, slot, seat) },
    }));
  }

  /**
   * @param {string} name Of a row of the controls.
   * @param {any} value
   */
  #set(name, value) {
    if (name === "colour") {
      this.#colour = value;
      return this.#fillControls();
    }
    this.#change(() => {
      if (name === "face") this.#face = value;
      else if (name !== "number") return { start: { ...sketchOf(this.#view), [name]: value } };
      const number = name === "number" ? value : this.#view.prompt?.pop.number;
      return { pop: number ? `${number}:${this.#face}` : undefined };
    });
  }

  /** @param {number} index Of the option to play on the board. */
  #take(index) {
    const option = this.#view.prompt?.options[index];
    if (option) this.#jump(option.result);
  }

  /** @param {string | undefined} start In notation, or the opening. */
  #jump(start) {
    this.#change(() => ({ start, pop: undefined }));
  }

  /** @param {() => Partial<Order>} make What is to differ. */
  #change(make) {
    set(part("controls"), { "aria-busy": "true" });
    const queued = (this.#queue = this.#queue.then(async () => {
      try {
        const order = { ...this.#order, ...make() };
        const view = await fetchHint(order);
        if (this.#closing.signal.aborted) return;
        [this.#view, this.#order] = [view, { ...order, start: view.moments[0].position }];
        this.#keep(this.#order);
        this.#show();
        sound("click");
      } catch (error) {
        complain(reason(error));
        sound("ding");
      }
      if (queued === this.#queue) this.#fillControls();
    }));
  }

  #fillControls() {
    const number = this.#view.prompt?.pop.number ?? null;
    fillControls({ ...sketchOf(this.#view), colour: this.#colour, number, face: this.#face });
    set(part("controls"), { "aria-busy": "false" });
  }

  #show() {
    const [scene, { moments, players, prompt, basis }] = [this.#scene, this.#view];
    const { pegs, turn, position } = moments[0];
    scene.moments = moments;
    scene.show(0);
    for (const [slot, spot] of this.#spots) {
      const standing = !isHome(slot) && players[pegs.findIndex((slots) => slots.includes(slot))];
      const label = `${scene.slotNames.get(slot)}${standing ? `, with ${standing.name}’s peg` : ""}`;
      set(spot, { role: "button", "aria-label": label });
    }
    part("notation", HTMLInputElement).value = position;
    part("basis").textContent = prompt ? `${basis} Click an option to play it on the board.` : "";
    clearOptions();
    if (!prompt) {
      const how = "Click a slot to put a peg there or take it off. Say what was popped for a hint.";
      return announce(null, "Set up the board", how);
    }

    const { options, best, pop } = prompt;
    const verdict = options.length > 1 ? "Best" : "The only option";
    announce(
      turn,
      `${players[turn].name} popped ${pop.words}`,
      `${verdict}: ${options[best].label}.`,
    );
    scene.dome.show(pop);
    /** @param {number | null} only */
    const mark = (only) =>
      scene.marks.show(
        options.map((option, index) => ({
          option,
          badge: String(index + 1),
          hasRoute: index === (only ?? best),
          press: () => this.#take(index),
          kind: index === best ? "better" : "open",
        })),
      );
    listOptions(prompt).forEach((button, index) => {
      button.addEventListener("click", () => this.#take(index));
      onPoint(button, (isOn) => this.#view.prompt === prompt && mark(isOn ? index : null));
    });
    mark(null);
  }
}
