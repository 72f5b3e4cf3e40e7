// Steps through a game that is over.

import { onKeys, part } from "./dom.js";
import { pause } from "./pace.js";
import { announce } from "./status.js";

/**
 * Shows the buttons for as long as the scene lasts, and gives a function that jumps to a moment.
 * @param {Scene} scene
 */
export function openStepper(scene) {
  const { players, teams, moments, last, signal } = scene;
  const scrubber = part("scrubber", HTMLInputElement);
  let now = 0;
  /** @type {object | null} Stands for the run of the Play button that is going on. */
  let run = null;

  const back = () => jump(Math.max(0, now - 1));
  const next = () => (setRun(null), step());
  part("to-first").onclick = () => jump(0);
  part("to-previous").onclick = back;
  part("to-next").onclick = next;
  part("to-last").onclick = () => jump(last);
  part("autoplay").onclick = () => (run ? jump(now) : playOn());
  onKeys({ arrowleft: back, arrowright: next }, signal);
  scrubber.max = String(last);
  scrubber.oninput = () => jump(scrubber.valueAsNumber);
  part("stepper").hidden = false;
  signal.addEventListener("abort", () => {
    setRun(null);
    part("stepper").hidden = true;
  });
  return jump;

  /** @param {number} pops */
  function jump(pops) {
    setRun(null);
    scene.show(pops);
    tell(pops);
  }

  async function step() {
    const [pops, play] = [now + 1, moments[now + 1]?.play];
    if (!play) return;
    scene.show(now);
    tell(pops);
    if (await scene.perform(play.pop, play.hops)) scene.show(pops);
  }

  async function playOn() {
    if (now === last) jump(0);
    const thisRun = {};
    setRun(thisRun);
    while (run === thisRun && now < last) await step().then(() => pause(500));
    if (run === thisRun) setRun(null);
  }

  /** @param {object | null} newRun */
  function setRun(newRun) {
    run = newRun;
    part("autoplay").textContent = run ? "Pause" : "Play";
  }

  /** @param {number} pops */
  function tell(pops) {
    const { play, winner, turn } = moments[pops];
    scrubber.valueAsNumber = now = pops;
    if (!play) announce(turn, "The start", `${players[turn].name} pops first.`);
    else if (winner === null) announce(play.seat, `Pop ${pops} of ${last}`, play.text);
    else
      announce(play.seat, `${teams[winner].name} ${teams[winner].verb} at pop ${pops}`, play.text);
  }
}
