// The page of `sim replay` or of a tournament's games, which it carries inside it.

import { html, part, yieldKeys } from "./dom.js";
import { openReview } from "./review.js";
import { Scene } from "./scene.js";

/** @type {View[]} */
const views = JSON.parse(part("stories").textContent ?? "");
const list = part("games", HTMLSelectElement);

/** Shows the game whose number is in the address, or else the first. */
function show() {
  const view = views[Number(location.hash.slice(1)) - 1] ?? views[0];
  list.selectedIndex = views.indexOf(view);
  openReview(new Scene(view), view.review, 0);
}

document.body.classList.add("replay");
list.append(...views.map((view) => html("option", {}, view.title)));
list.hidden = views.length === 1;
list.addEventListener("change", () => location.replace(`#${list.selectedIndex + 1}`));
yieldKeys(list);
addEventListener("hashchange", show);
show();
