// The window with the rules in play.

import { html, part } from "./dom.js";
import { SIGNS, signIcon } from "./icons.js";

/** @param {Table} table */
export function showInstructions({ instructions, layout }) {
  const sections = instructions.flatMap(({ title, rules }) => [
    html("h3", {}, title),
    html("ul", {}, ...rules.map((rule) => html("li", {}, rule))),
  ]);
  part("rulebook").replaceChildren(...sections);

  Object.assign(SIGNS, layout.signs);
  const inPlay = new Set(["start", ...layout.spaces.flatMap((it) => it.kinds), ...layout.faces]);
  const legend = [...inPlay].map((name) => {
    const { words, meaning, picture } = SIGNS[name];
    return picture && html("li", { title: meaning }, signIcon(name), words);
  });
  part("legend").replaceChildren(...legend);
  part("instructions", HTMLDialogElement).showModal();
}
