// Starting a report, and wiring its buttons and keys to the replay.

import { byId } from "./dom.js";
import { Replay } from "./replay.js";

/** @import { MakeBoard, Step } from "./types.js" */

const ZOOM = 1.5;

/** @param {MakeBoard} makeBoard */
export function startReport(makeBoard) {
  /** @type {{name: string, steps: Step[]}[]} */
  const views = JSON.parse(byId("views", HTMLScriptElement).text);
  const replay = new Replay(makeBoard);

  /** @type {[button: string, keys: string[], action: () => void][]} */
  const controls = [
    ["back", ["ArrowLeft"], () => replay.go(replay.index - 1)],
    ["forward", ["ArrowRight"], () => replay.go(replay.index + 1)],
    ["turn-back", ["ArrowUp"], () => replay.goTurn(-1)],
    ["turn-forward", ["ArrowDown"], () => replay.goTurn(1)],
    ["play", [" "], () => replay.togglePlay()],
    ["follow", ["f", "F"], () => replay.setCamera("follow")],
    ["whole", ["t", "T"], () => replay.setCamera("whole")],
    ["zoom-in", ["+", "="], () => replay.viewport.zoom(ZOOM)],
    ["zoom-out", ["-"], () => replay.viewport.zoom(1 / ZOOM)],
    ["", ["Home"], () => replay.go(0)],
    ["", ["End"], () => replay.go(replay.steps.length - 1)],
    ["", ["Escape"], () => replay.pick(null)],
  ];
  for (const [button, , action] of controls) {
    if (button) byId(button, HTMLButtonElement).addEventListener("click", action);
  }
  // A button that kept the focus after a click would take the space bar from play and pause.
  document.addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLSelectElement) return;
    if (key === " " && target instanceof HTMLButtonElement) return;
    const control = controls.find(([, keys]) => keys.includes(key));
    if (!control) return;
    event.preventDefault();
    control[2]();
  });

  const scrubber = byId("scrubber", HTMLInputElement);
  scrubber.addEventListener("input", () => replay.go(scrubber.valueAsNumber, false));
  const view = byId("view", HTMLSelectElement);
  view.addEventListener("change", () => replay.load(views[view.selectedIndex].steps));
  replay.load(views[view.selectedIndex].steps);
}
