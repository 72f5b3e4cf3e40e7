// A person's options as a list of buttons, with the hint.

import { html, part, set } from "./dom.js";
import { percent } from "./figures.js";
import { dieIcon } from "./icons.js";

/** @import {Prompt} from "./types.js" */

/**
 * Lists the options. Their chances stay out of sight until the hint is on.
 * @param {Prompt} prompt
 */
export function listOptions({ options, best }) {
  const buttons = options.map(({ label, tags, mark, chance }, index) =>
    html(
      "button",
      { class: "entry", "aria-keyshortcuts": index + 1 },
      html("kbd", {}, String(index + 1)),
      html(
        "span",
        {},
        mark && dieIcon(mark),
        label,
        html("span", { class: "tags" }, ...tags.map((tag) => html("span", { class: "tag" }, tag))),
      ),
      html(
        "span",
        { class: "figure advice" },
        percent(chance, 1),
        options.length > 1 && chance === options[best].chance && html("small", {}, "★ best"),
      ),
    ),
  );
  part("options").replaceChildren(...buttons);
  part("hint").hidden = false;
  return buttons;
}

/**
 * Tells when the pointer or the keyboard comes to an option, and when it leaves.
 * @param {HTMLElement} button
 * @param {(isOn: boolean) => unknown} tell
 */
export function onPoint(button, tell) {
  button.addEventListener("pointerenter", () => tell(true));
  button.addEventListener("focus", () => button.matches(":focus-visible") && tell(true));
  for (const leaving of ["pointerleave", "blur"])
    button.addEventListener(leaving, () => tell(false));
}

export function clearOptions() {
  part("options").replaceChildren();
  part("hint").hidden = true;
}

/** It stays as it is from pop to pop. */
export function toggleHint() {
  set(part("hint"), { "aria-pressed": String(part("options").classList.toggle("hinted")) });
}
