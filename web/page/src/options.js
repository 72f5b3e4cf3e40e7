// A person's options: as a list of buttons with the hint, and as marks on the board.

import { html, onKeys, part, set } from "./dom.js";
import { percent } from "./figures.js";
import { dieIcon } from "./icons.js";
import { recall, remember } from "./storage.js";

/**
 * Offers the options until the signal. Their chances stay out of sight until the hint is on.
 * @param {Scene} scene
 * @param {Prompt} prompt
 * @param {(index: number) => void} take
 * @param {AbortSignal} signal
 * @param {(index: number, pointed?: number) => {hasRoute: boolean, kind: string} | false} look
 *   How an option is marked on the board, while the pointer or the keyboard may be at one.
 */
export function offerOptions(scene, { options, best }, take, signal, look) {
  /** @param {number} [pointed] */
  function mark(pointed) {
    const marks = options.flatMap((option, index) => {
      const looks = look(index, pointed);
      return looks ? { option, badge: `${index + 1}`, press: () => take(index), ...looks } : [];
    });
    if (!signal.aborted) scene.marks.show(marks);
  }

  const buttons = options.map(({ label, tags, mark: face, chance }, index) => {
    const effects = tags.map((tag) => html("span", { class: "tag" }, tag));
    const isBest = options.length > 1 && chance === options[best].chance;
    const advice = [percent(chance, 1), isBest && html("small", {}, "★ best")];
    const button = html(
      "button",
      { class: "entry", "aria-keyshortcuts": index + 1 },
      html("kbd", {}, `${index + 1}`),
      html("span", {}, face && dieIcon(face), label, html("span", { class: "tags" }, ...effects)),
      html("span", { class: "figure advice" }, ...advice),
    );
    button.onclick = () => take(index);
    button.onpointerenter = () => mark(index);
    button.onfocus = () => button.matches(":focus-visible") && mark(index);
    button.onpointerleave = button.onblur = () => mark();
    onKeys({ [index + 1]: () => take(index) }, signal);
    return button;
  });
  part("options").replaceChildren(...buttons);
  signal.addEventListener("abort", () => part("options").replaceChildren());
  return { buttons, mark };
}

/** The hint stays on or off from pop to pop, and from visit to visit. */
export function toggleHint() {
  const isOn = String(part("options").classList.toggle("hinted"));
  set(part("hint"), { "aria-pressed": isOn });
  remember("hint", isOn);
}

if (recall("hint") === "true") toggleHint();
