// The window with the rules in play.

import { html, part } from "./dom.js";
import { signIcon } from "./icons.js";

/** @param {Instructions} rules */
export function showInstructions({ instructions, layout }) {
  const sections = instructions.flatMap(({ title, rules }) => [
    html("h3", {}, title),
    html("ul", {}, ...rules.map((rule) => html("li", {}, rule))),
  ]);
  part("rulebook").replaceChildren(...sections);

  /** @type {[boolean, string, string][]} */
  const signs = [
    [true, "start", "a start"],
    [layout.doubleTrouble.length > 0, "double", "Double Trouble"],
    [layout.warps.length > 0, "warp", "a warp, to the one with the same letter"],
    [layout.safe.length > 0, "safe", "a safe space"],
    [layout.hasPowerDie, "plus_one", "plus one"],
    [layout.hasPowerDie, "house", "the house"],
    [layout.hasPowerDie, "arrows", "the arrows"],
    [layout.hasShield, "shield", "the shield"],
  ];
  const inPlay = signs.filter(([isInPlay]) => isInPlay);
  part("legend").replaceChildren(
    ...inPlay.map(([, name, words]) => html("li", {}, signIcon(name), words)),
  );
  part("instructions", HTMLDialogElement).showModal();
}
