// Starting a report, and wiring its buttons and keys to the replay.

import { byId } from "./dom.js";
import { Replay } from "./replay.js";

/** @import { MakeBoard, Step } from "./types.js" */

/** @param {MakeBoard} makeBoard */
export function startReport(makeBoard) {
  /** @type {{name: string, steps: Step[]}[]} */
  const views = JSON.parse(byId("views", HTMLScriptElement).text);
  const replay = new Replay(makeBoard);

  const actionOf = replay.wire([
    ["back", ["ArrowLeft"], () => replay.go(replay.index - 1)],
    ["forward", ["ArrowRight"], () => replay.go(replay.index + 1)],
    ["turn-back", ["ArrowUp"], () => replay.goTurn(-1)],
    ["turn-forward", ["ArrowDown"], () => replay.goTurn(1)],
    ["play", [" "], () => replay.togglePlay()],
    ["", ["Home"], () => replay.go(0)],
    ["", ["End"], () => replay.go(replay.steps.length - 1)],
    ["", ["Escape"], () => replay.tap(null)],
  ]);
  // A button that kept the focus after a click would take the space bar from play and pause.
  document.addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLSelectElement) return;
    if (key === " " && target instanceof HTMLButtonElement) return;
    const action = actionOf(key);
    if (action) event.preventDefault();
    action?.();
  });

  const view = byId("view", HTMLSelectElement);
  view.addEventListener("change", () => replay.load(views[view.selectedIndex].steps));
  replay.load(views[view.selectedIndex].steps);
}
