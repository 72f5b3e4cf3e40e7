// A question while it is being answered, and then its report, its games and its files.

import { refusal, study } from "./api.js";
import { html, part, reveal } from "./dom.js";
import { download } from "./storage.js";

/** @typedef {{play: (order: Order) => void, watch: (game: View) => void}} Board */

let working = new AbortController();
const frame = part("report", HTMLIFrameElement);

part("cancel").onclick = () => working.abort();
part("print").onclick = () => frame.contentWindow?.print();

/**
 * Puts this question in the place of any other that is being answered.
 * @param {Question} question
 * @param {Board} board
 */
export async function findOut(question, board) {
  working.abort();
  const mine = (working = new AbortController());
  part("lab-error").textContent = "";
  part("findings").hidden = true;
  part("working").hidden = false;
  showProgress({});
  reveal(part("working"));
  try {
    show(await study(question, showProgress, mine.signal), board);
  } catch (error) {
    if (!mine.signal.aborted) part("lab-error").textContent = refusal(error).message;
  }
  if (working !== mine) return;
  part("working").hidden = true;
  reveal(part(part("findings").hidden ? "lab-error" : "findings"));
}

/** @param {Progress} progress */
function showProgress({ stage = "Playing", percent }) {
  const bar = part("progress", HTMLProgressElement);
  part("stage").textContent = percent === undefined ? "Getting the bots ready" : stage;
  if (percent === undefined) bar.removeAttribute("value");
  else bar.value = percent;
}

/** @type {(findings: Findings, board: Board) => void} */
function show({ files, inputs, command, warnings, trials }, { play, watch }) {
  const gamesPage = new DOMParser().parseFromString(files["games.html"] ?? "", "text/html");
  /** @type {View[]} */
  const games = JSON.parse(gamesPage.getElementById("stories")?.textContent ?? "[]");
  /** @type {(label: string, onclick: () => void, kind?: string) => HTMLElement} */
  const button = (label, onclick, kind = "") =>
    Object.assign(html("button", { class: kind }, label), { onclick });
  /** @type {(title: string, verb: string, act: () => void) => HTMLElement} */
  const offer = (title, verb, act) => html("li", {}, html("span", {}, title), button(verb, act));

  part("trials").replaceChildren(
    ...trials.map(({ title, order }) => offer(title, "Try it on the board", () => play(order))),
    ...games.map((game) => offer(game.title, "Watch", () => watch(game))),
  );
  part("warnings").textContent = warnings.join(" ");
  part("files").replaceChildren(
    ...Object.entries({ ...files, ...inputs }).map(([name, text]) =>
      button(name, () => download(name, text), "link"),
    ),
  );
  const needed = Object.keys(inputs).join(" and ");
  part("repeat").textContent = `To repeat this${needed && `, in a folder that has ${needed}`}:`;
  part("command").textContent = command;
  /** @type {(file: string, place?: string) => void} */
  const follow = (file, place) =>
    file === "games.html" ? watch(games[Number(place ?? 1) - 1]) : download(file, files[file]);
  frame.onload = () => adopt(follow);
  frame.srcdoc = files["report.html"];
  part("findings").hidden = false;
}

/**
 * Has the report take the height that it needs. It has no address, so its links are followed here.
 * @param {(file: string, place?: string) => void} follow Is given those to other files.
 */
function adopt(follow) {
  const report = frame.contentDocument;
  if (!report) return;
  const fit = () => (frame.style.height = `${report.documentElement.offsetHeight + 2}px`);
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(report.documentElement);
  for (const link of report.querySelectorAll("a")) {
    const [file, place] = (link.getAttribute("href") ?? "").split("#");
    link.onclick = (click) => {
      click.preventDefault();
      if (file) follow(file, place);
      else report.getElementById(place)?.scrollIntoView();
    };
  }
}
