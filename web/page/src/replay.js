// The page of `sim replay` or of a tournament's games, which it carries inside it.

import { html, part, yieldKeys } from "./dom.js";
import { openReview } from "./review.js";
import { Scene, nameOf } from "./scene.js";
import { Stepper } from "./stepper.js";

/** @type {import("./types.js").View[]} */
const views = JSON.parse(part("stories").textContent ?? "");
const list = part("games", HTMLSelectElement);
let closing = new AbortController();

/** Shows the game whose number is in the address, or else the first. */
function show() {
  const view = views[Number(location.hash.slice(1)) - 1] ?? views[0];
  closing.abort();
  closing = new AbortController();
  list.selectedIndex = views.indexOf(view);
  document.body.classList.toggle("unjudged", !view.review);
  const scene = new Scene(view);
  closing.signal.addEventListener("abort", () => scene.interrupt());
  if (view.review) openReview(scene, view.review, 0, closing.signal);
  else new Stepper(scene, closing.signal).jump(0);
}

document.body.classList.add("replay");
list.append(...views.map((view) => html("option", {}, nameOf(view))));
list.hidden = views.length === 1;
list.addEventListener("change", () => location.replace(`#${list.selectedIndex + 1}`));
yieldKeys(list);
addEventListener("hashchange", show);
show();
