// The lab's three questions. The address holds the answers to its form, so it can be kept as a link.

import { refusal, request } from "./api.js";
import { html, part } from "./dom.js";
import { findOut } from "./findings.js";

export const LAB = "#lab";
const SEATS = [0, 1, 2, 3];

/** @typedef {Pick<Order, "rules" | "changes">} Rules */

/**
 * Builds the form, and gives a function that shows it, filled in from an address if there is one.
 * @param {Menu} menu
 * @param {ReturnType<import("./setup.js").makeSetup>} openSetup
 * @param {import("./findings.js").Board} board
 */
export function makeLab({ ruleSets, people, bots }, openSetup, board) {
  const form = part("question", HTMLFormElement);
  const usual = { rules: ruleSets[0].name, changes: {} };
  /** @type {{seed: number, start: Rules, changed: Rules}} What has no field of its own. */
  let held = { seed: 1 + Math.floor(Math.random() * 999_999_999), start: usual, changed: usual };
  const answers = (/** @type {string} */ name) => new FormData(form).getAll(name).map(String);

  part("people").append(...SEATS.map(personRow));
  part("strategies").append(
    ...bots.map((value) => {
      const checked = ["random", "greedy", "expectimax"].includes(value);
      const box = html("input", { type: "checkbox", name: "bot", value, checked });
      return html("label", { class: "chip" }, box, value);
    }),
  );
  const showRules = [rulesField("start"), rulesField("changed")];
  form.oninput = refresh;
  form.onsubmit = (event) => {
    event.preventDefault();
    void findOut(question(), board);
  };

  return (address = LAB) => {
    document.body.classList.add("in-lab");
    try {
      if (address !== LAB) fillIn(JSON.parse(decodeURIComponent(address.slice(LAB.length + 1))));
    } catch {
      part("lab-error").textContent = "That link is damaged or cut short. Copy the whole of it.";
    }
    refresh();
  };

  /** @param {{held: typeof held, answers: [string, string][]}} link */
  function fillIn(link) {
    const rules = (/** @type {Rules} */ it) => ({ rules: it.rules, changes: { ...it.changes } });
    const { seed, start, changed } = link.held;
    held = { seed, start: rules(start), changed: rules(changed) };
    for (const field of form.querySelectorAll("[name]")) {
      const values = link.answers.filter((it) => it[0] === field.getAttribute("name"));
      const input = /** @type {HTMLInputElement} */ (field);
      if (input.matches("[type=radio], [type=checkbox]"))
        input.checked = values.some((it) => it[1] === input.value);
      else input.value = values[0]?.[1] ?? "";
    }
  }

  function refresh() {
    const [asks] = answers("asks");
    for (const section of form.querySelectorAll("fieldset"))
      section.hidden = !section.classList.contains(asks);
    showRules.forEach((show) => show());
    const link = JSON.stringify({ held, answers: [...new FormData(form)] });
    history.replaceState(null, "", `${LAB}=${encodeURIComponent(link)}`);
  }

  /** Those who play, with their names and levels where the question is about them. */
  function seated() {
    if (answers("asks")[0] !== "fairness")
      return SEATS.slice(0, Number(answers("players")[0])).map(() => ({ name: "", bot: null }));
    const rows = SEATS.map((it) => [answers(`name-${it}`)[0].trim(), answers(`level-${it}`)[0]]);
    return rows.filter((row) => row[1]).map(([name, bot]) => ({ name, bot }));
  }

  /** @param {Rules} rules */
  function orderOf(rules) {
    return { ...rules, players: seated().map((it) => it.bot) };
  }

  /** @returns {Question} */
  function question() {
    const [[kind], [minutes]] = [answers("asks"), answers("minutes")];
    const names = seated().map(({ name }, seat) => name || `Player ${seat + 1}`);
    const fairness = {
      names: seated().some((it) => it.name) ? names : [],
      minutes: minutes ? Number(minutes) : null,
    };
    const asked = { fairness, change: orderOf(held.changed), strategy: answers("bot") }[kind];
    return { seed: held.seed, table: orderOf(held.start), asks: { [kind]: asked } };
  }

  /** @param {number} seat */
  function personRow(seat) {
    const who = `Player ${seat + 1}`;
    const usual = [people[0], people[2]][seat];
    const levels = people.map((value) =>
      html("option", { value, selected: value === usual }, value.replace("-", " ")),
    );
    const name = { name: `name-${seat}`, placeholder: who, "aria-label": `${who}’s name` };
    const level = { name: `level-${seat}`, "aria-label": `How well ${who} plays` };
    return html(
      "div",
      { class: "row" },
      html("input", { ...name, maxlength: 20, autocomplete: "off" }),
      html("select", level, !usual && html("option", { value: "" }, "nobody"), ...levels),
    );
  }

  /**
   * A rule set with any house rules, and a function that shows what it holds now.
   * @param {"start" | "changed"} which
   */
  function rulesField(which) {
    const list = html("select", {}, ...ruleSets.map(({ name }) => html("option", {}, name)));
    const [button, words] = [html("button", { type: "button" }, "House rules…"), html("ul")];
    let shown = "";
    /** @param {Rules} next The changed rules follow the first until they have been changed. */
    const take = ({ rules, changes }) => {
      if (JSON.stringify(held.changed) === JSON.stringify(held.start))
        held.changed = { rules, changes };
      held[which] = { rules, changes };
      refresh();
    };
    list.ariaLabel = part(`${which}-rules`).querySelector("legend")?.textContent ?? "";
    list.oninput = () => take({ ...held[which], rules: list.value });
    button.onclick = () =>
      openSetup(orderOf(held[which]), {
        title: `Changes to ${held[which].rules}`,
        verb: "Use these",
        isOfRulesOnly: true,
        accept: (order) => request("rules", order).then(() => take(order)),
      });
    part(`${which}-rules`).append(html("div", { class: "row" }, list, button), words);

    return async () => {
      const order = orderOf(held[which]);
      const wanted = JSON.stringify(order);
      if (shown === wanted) return;
      [shown, list.value] = [wanted, order.rules];
      const summary = ruleSets.find((it) => it.name === order.rules)?.summary ?? "";
      /** @type {string[]} */
      const lines = await request("rules", order).then(
        (view) => [summary, ...view.changes],
        (error) => [refusal(error).message],
      );
      if (shown === wanted) words.replaceChildren(...lines.map((line) => html("li", {}, line)));
    };
  }
}
