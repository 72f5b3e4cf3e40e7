// The window in which the players and the rules are chosen.

import { refusal, request, send } from "./api.js";
import { html, part, set } from "./dom.js";
import { showInstructions } from "./instructions.js";
import { showPainter } from "./painter.js";
import { addSetting, blameSetting, changedSettings, enter, fillSettings } from "./settings.js";
import { GETTING_READY } from "./status.js";
import { download } from "./storage.js";

/** @typedef {(order: Order, signal: AbortSignal) => Promise<void>} Task It heeds the signal. */
/** @typedef {{title: string, verb: string, accept: Task, isOfRulesOnly?: boolean}} Purpose */

// Seats go by number here, since the colour of the second depends on how many play.
const SEATS = ["Player 1", "Player 2", "Player 3", "Player 4"];
const FEWEST_PLAYERS = 2;
/** More bytes than the library takes, so that it refuses a huge file without its being read. */
const TOO_MANY_BYTES = 1 << 18;
// No bot's name has a colon in front.
const [PERSON, NOBODY] = [":person", ":nobody"];

/**
 * Builds the window, and gives a function that opens it with an order filled in.
 * @param {Menu} menu
 * @returns {(order: Order, purpose: Purpose) => void}
 */
export function makeSetup({ bots, ruleSets, settings }) {
  const dialog = part("setup", HTMLDialogElement);
  /** @type {AbortController | null} Set while the library is being waited for. */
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
  const onBoard = settings.filter((it) => it.choices.length === 0);
  const houseRules = part("house-rules", HTMLDetailsElement);
  const filePicker = part("rule-file", HTMLInputElement);
  /** Drawings of the board are made one after another. */
  let drawing = Promise.resolve();

  settings.filter((it) => !onBoard.includes(it)).forEach(addSetting);
  houseRules.ontoggle = () => redraw();
  houseRules.querySelector("summary")?.addEventListener("click", () => {
    requestAnimationFrame(() => houseRules.open && houseRules.scrollIntoView());
  });
  dialog.onchange = ({ target }) => /** @type {Element} */ (target).closest("#painter") || redraw();
  // Only a field of text would do this by itself.
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !(/** @type {Element} */ (event.target).matches("input, select")))
      return;
    event.preventDefault();
    part("accept-setup").focus();
    part("accept-setup").click();
  };
  part("reset-settings").onclick = () => (fillSettings(ruleSet().settings, {}), redraw());
  part("open-rules").onclick = () => filePicker.click();
  filePicker.onchange = () =>
    ask(async ({ players }) => {
      const text = await filePicker.files?.[0].slice(0, TOO_MANY_BYTES).text();
      filePicker.value = "";
      /** @type {Order} */
      const opened = await request("rule-files", text);
      const fits = await request("rules", { ...opened, players }).catch(() => false);
      const needed = opened.players.map((_, seat) => players[seat] ?? null);
      fillIn({ ...opened, players: fits ? players : needed });
    });
  part("save-rules").onclick = () =>
    ask(async (order) =>
      download("house-rules.toml", await (await send("rules.toml", order)).text()),
    );
  dialog.onclose = stopWaiting;
  part("cancel-setup").onclick = () => dialog.close();
  part("setup-instructions").onclick = () =>
    ask(async (order, signal) => {
      const instructions = await request("rules", order);
      if (!signal.aborted) showInstructions(instructions);
    });

  return (order, { title, verb, accept, isOfRulesOnly = false }) => {
    part("players-and-rules").hidden = isOfRulesOnly;
    houseRules.open ||= isOfRulesOnly;
    part("setup-title").textContent = title;
    part("accept-setup").textContent = verb;
    part("setup-form").onsubmit = (event) => {
      event.preventDefault();
      void ask(async (order, signal) => {
        await accept(order, signal);
        if (!signal.aborted) dialog.close();
      });
    };
    complain({ message: "" });
    fillIn(order);
    dialog.showModal();
  };

  /** @param {Order} order */
  function fillIn({ rules, changes, players }) {
    seats.forEach((control, seat) => {
      control.value = seat < players.length ? (players[seat] ?? PERSON) : NOBODY;
      if (control.selectedIndex < 0) control.value = PERSON;
    });
    (radios.find((radio) => radio.value === rules) ?? radios[0]).checked = true;
    closeGaps();
    fillSettings(ruleSet().settings, changes);
    redraw();
  }

  /** The order in the window. */
  function entered() {
    const taken = seats.map((control) => control.value).filter((value) => value !== NOBODY);
    const players = taken.map((value) => (value === PERSON ? null : value));
    return { rules: ruleSet().name, changes: changedSettings(), players };
  }

  /**
   * Draws the board of the rules in the window, after a stroke on it if the rules allow that.
   * @param {() => import("./painter.js").Stroke} [makeStroke]
   */
  function redraw(makeStroke) {
    drawing = drawing.then(async () => {
      if (!houseRules.open) return;
      const before = changedSettings();
      let isKept = true;
      try {
        const { key, value, start } = makeStroke?.() ?? {};
        // Clearing is kept even if it is refused, since it may be one of several steps to a mend.
        isKept = !value?.length;
        if (key && value !== undefined) enter(key, value);
        /** @type {View} */
        const view = await request("rules", { ...entered(), start });
        if (key && start) enter(key, view.moments[0].position);
        showPainter(view, onBoard, redraw);
        part("setup-error").textContent = "";
      } catch (error) {
        if (!isKept) fillSettings(ruleSet().settings, before);
        part("setup-error").textContent = refusal(error).message;
      }
    });
  }

  /** @param {Task} task Is done with the order in the window, unless one is under way. */
  async function ask(task) {
    if (waiting) return;
    const { signal } = (waiting = new AbortController());
    complain({ message: "" });
    part("setup-wait").textContent = GETTING_READY;
    set(part("accept-setup"), { "aria-disabled": "true" });
    await drawing;
    await task(entered(), signal).catch((error) => signal.aborted || complain(refusal(error)));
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
