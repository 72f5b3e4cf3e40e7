// The page of `sim replay`, which carries its game inside it.

import { part } from "./dom.js";
import { openReview } from "./review.js";
import { Scene } from "./scene.js";

/** @type {import("./types.js").View} */
const view = JSON.parse(part("story").textContent ?? "");
document.body.classList.add("replay");
if (view.review) openReview(new Scene(view), view.review, 0, new AbortController().signal);
