// A game being played: asks the library for each pop, and shows what comes back.

import { ILLEGAL, STALE, refusal, request } from "./api.js";
import { offerChoice } from "./choice.js";
import { isBoardCovered, offerFocus, onKeys, onPress, part, set } from "./dom.js";
import { pause } from "./pace.js";
import { openReview } from "./review.js";
import { Scene } from "./scene.js";
import { announce, refuse } from "./status.js";
import { recall, remember } from "./storage.js";
import { celebrate } from "./winner.js";

/** @type {ReturnType<typeof keptGame>} For a browser that keeps nothing. */
let latest = null;

const BOT_DELAY = 650;
const DOME = {
  role: "button",
  tabindex: 0,
  "aria-label": "Pop the dome",
  "aria-keyshortcuts": "p",
};

/** @returns {Pick<LiveView, "id" | "saved"> & {isUnderWay: boolean} | null} The last game of this tab, as it stands. */
export function keptGame() {
  return JSON.parse(recall("game") ?? "null") ?? latest;
}

/**
 * @param {LiveView} view From the opening on.
 * @param {() => void} reload Fetches the game afresh, and replaces this match.
 * @returns {() => Order} Gives an order for the position on the board, or the opening once won.
 */
export function openMatch(view, reload) {
  const scene = new Scene(view);
  const { dome, signal } = scene;
  let choosing = new AbortController();
  /** Whether a person may act: no request or animation is under way, and no bot is to pop. */
  let isOpen = false;

  set(dome.element, DOME);
  onPress(dome.element, () => act("pop"));
  onKeys({ p: () => act("pop") }, signal);
  scene.element.onclick = (click) => {
    const isOnDome = click.composedPath().includes(dome.element);
    if (isOpen && !view.prompt && !isOnDome) refuse("Pop the dome first.");
  };
  signal.addEventListener("abort", () => {
    choosing.abort();
    part("retry").hidden = true;
  });
  keep();
  scene.show(scene.last);
  if (view.prompt) dome.show(view.prompt.pop);
  view.prompt?.hops.forEach((hop) => void scene.pegs.move(hop));
  void proceed();
  return () => {
    const [{ position, winner }, pop] = [scene.shown, view.prompt?.pop];
    const start = winner === null ? position : undefined;
    return { ...view.saved.order, start, pop: pop && `${pop.number}:${pop.face}` };
  };

  function keep() {
    const isUnderWay = view.saved.choices !== "" && !view.review;
    latest = { id: view.id, saved: view.saved, isUnderWay };
    remember("game", JSON.stringify(latest));
  }

  /** Does what the game waits for, or invites a person to. */
  async function proceed() {
    const { turn, play } = scene.shown;
    const { name, bot } = scene.players[turn];
    if (view.review) return openReview(scene, view.review, scene.last);
    isOpen = !bot;
    if (view.prompt) {
      choosing = new AbortController();
      offerChoice(scene, view.prompt, act, choosing.signal);
    } else if (isOpen) {
      const message = play?.text ?? "Click the dome in the middle, or press P.";
      announce(turn, `${name}, pop the dome`, message);
      dome.invite(true);
      offerFocus(dome.element);
    } else {
      announce(turn, `${name}’s turn`, play?.text ?? "");
      await pause(BOT_DELAY);
      while (isBoardCovered() && !signal.aborted)
        await new Promise((wake) => setTimeout(wake, 200));
      if (!signal.aborted) void send("pop");
    }
  }

  /** @param {Action} action A person's. */
  function act(action) {
    if (isOpen) void send(action);
  }

  /** @param {Action} action */
  async function send(action) {
    const asked = view.prompt;
    isOpen = false;
    part("retry").hidden = true;
    dome.invite(false);
    try {
      view = await request(`games/${view.id}`, { after: scene.last, action });
    } catch (error) {
      return signal.aborted || fail(refusal(error));
    }
    if (signal.aborted) return;
    choosing.abort();
    keep();

    const play = view.moments[0]?.play;
    if (view.prompt) await scene.perform(view.prompt.pop, view.prompt.hops);
    if (play && asked) announce(play.seat, `${scene.players[play.seat].name}’s turn`, play.text);
    // The dice, and any pegs that they freed, were shown before the person chose.
    if (play) await scene.perform(asked ? null : play.pop, play.hops.slice(asked?.hops.length));
    if (signal.aborted) return;
    scene.moments.push(...view.moments);
    if (play) scene.show(scene.last);
    void proceed();
    if (view.review) celebrate(scene, view.review);
  }

  /** @param {import("./api.js").Refusal} refusal */
  function fail({ status, message }) {
    if (status === STALE || (status === ILLEGAL && !view.prompt)) return reload();
    refuse(message);
    // The next click tries again. If this request did arrive, that one is stale, and reloads.
    isOpen = true;
    dome.invite(!view.prompt);
    part("retry").hidden = status === ILLEGAL;
  }
}
