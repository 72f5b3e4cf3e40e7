// The window in which the players and the rules are chosen.

import { refusal, request } from "./api.js";
import { html, part, set } from "./dom.js";
import { showInstructions } from "./instructions.js";
import { addSetting, blameSetting, changedSettings, fillSettings } from "./settings.js";
import { GETTING_READY } from "./status.js";

/** @typedef {(order: Order, signal: AbortSignal) => Promise<void>} Task It heeds the signal. */
/** @typedef {{title: string, verb: string, accept: Task}} Purpose */

// Seats go by number here, since the colour of the second depends on how many play.
const SEATS = ["Player 1", "Player 2", "Player 3", "Player 4"];
const FEWEST_PLAYERS = 2;
// No bot's name has a colon in front.
const [PERSON, NOBODY] = [":person", ":nobody"];

/**
 * Builds the window, and gives a function that opens it with an order filled in.
 * @param {Menu} menu
 * @returns {(order: Order, purpose: Purpose) => void}
 */
export function makeSetup({ bots, ruleSets, settings }) {
  const dialog = part("setup", HTMLDialogElement);
  /** @type {AbortController | null} Set while the server is being waited for. */
  let waiting = null;

  const seats = SEATS.map((name, seat) => {
    const control = html(
      "select",
      { name: `seat-${seat}` },
      seat >= FEWEST_PLAYERS && html("option", { value: NOBODY }, "Nobody"),
      html("option", { value: PERSON }, "A person"),
      html("optgroup", { label: "Bots" }, ...bots.map((value) => html("option", { value }, value))),
    );
    control.onchange = closeGaps;
    part("seats").append(html("label", {}, name, control));
    return control;
  });
  const radios = ruleSets.map(({ name, summary, settings }) => {
    const radio = html("input", { type: "radio", name: "rules", value: name });
    radio.onchange = () => fillSettings(settings);
    const words = html("span", {}, html("b", {}, name), html("small", {}, summary));
    part("rule-sets").append(html("label", {}, radio, words));
    return radio;
  });
  const ruleSet = () => ruleSets[radios.findIndex((radio) => radio.checked)];
  settings.forEach(addSetting);
  dialog.onclose = stopWaiting;
  part("cancel-setup").onclick = () => dialog.close();
  part("setup-instructions").onclick = () =>
    ask(async (order, signal) => {
      const instructions = await request("instructions", order);
      if (!signal.aborted) showInstructions(instructions);
    });

  return ({ rules, changes, players }, { title, verb, accept }) => {
    part("setup-title").textContent = title;
    part("accept-setup").textContent = verb;
    part("setup-form").onsubmit = (event) => {
      event.preventDefault();
      void ask(async (order, signal) => {
        await accept(order, signal);
        if (!signal.aborted) dialog.close();
      });
    };
    seats.forEach((control, seat) => {
      control.value = seat < players.length ? (players[seat] ?? PERSON) : NOBODY;
      if (control.selectedIndex < 0) control.value = PERSON;
    });
    (radios.find((radio) => radio.value === rules) ?? radios[0]).checked = true;
    closeGaps();
    fillSettings(ruleSet().settings, changes);
    complain({ message: "" });
    dialog.showModal();
  };

  /** @param {Task} task Is done with the order in the window, unless one is under way. */
  async function ask(task) {
    if (waiting) return;
    const { signal } = (waiting = new AbortController());
    const taken = seats.map((control) => control.value).filter((value) => value !== NOBODY);
    const players = taken.map((value) => (value === PERSON ? null : value));
    complain({ message: "" });
    part("setup-wait").textContent = GETTING_READY;
    set(part("accept-setup"), { "aria-disabled": "true" });
    const order = { rules: ruleSet().name, changes: changedSettings(), players };
    await task(order, signal).catch((error) => signal.aborted || complain(refusal(error)));
    if (!signal.aborted) stopWaiting();
  }

  function stopWaiting() {
    waiting?.abort();
    waiting = null;
    part("setup-wait").textContent = "";
    set(part("accept-setup"), { "aria-disabled": null });
  }

  /** Seats go in turn order, so the fourth seat opens only once the third is taken. */
  function closeGaps() {
    const [third, fourth] = seats.slice(FEWEST_PLAYERS);
    fourth.disabled = third.value === NOBODY;
    if (fourth.disabled) fourth.value = NOBODY;
  }
}

/** @param {{message: string, setting?: string}} refusal */
function complain({ message, setting }) {
  part("setup-error").textContent = message;
  blameSetting(setting);
}
