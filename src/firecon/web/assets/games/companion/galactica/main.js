// Galactica's screens in the companion: the phase's own, the sheets, and the buttons under both.

import { html } from "../../../../../draw/assets/dom.js";
import { momentsOf } from "../../../../../draw/galactica/assets/units.js";
import { refill } from "../../../ui/forms.js";
import { button } from "../../../ui/widgets.js";
import { energy } from "./energy.js";
import { impulse, news, onTheTable } from "./impulse.js";
import { setUp } from "./setup.js";
import { fleetList, sheet } from "./sheets.js";

/** @import { Scene } from "../../../../../draw/galactica/assets/units.js" */
/** @import { Screens, Shell } from "../../../pages/companion/contract.js" */
/** @import { Context, Counter, MakeScreen, Play } from "./types.js" */

/** @type {Record<string, MakeScreen>} */
const PHASES = { deploy: setUp, energy, impulse };
const CLICK_DELAY = 80; // milliseconds from a finger's lifting

/** @param {Counter} unit */
const wear = ({ condition, left }) => JSON.stringify([condition, left]);

/** @type {(shell: Shell) => Screens<Play>} */
export function makeScreens({ panel, faceUp, putDown, act, ask }) {
  const [body, foot] = [html("div", "screen"), html("div", "foot")];
  body.tabIndex = -1;
  panel.classList.add("thrust-companion", "galactica-companion");
  panel.replaceChildren(body, foot);
  const context = /** @type {Context} */ ({ act, ask, putDown, draw, openSheet: go });
  /** @type {ReturnType<MakeScreen> | undefined} */
  let screen;
  /** @type {string | number} "phase", "sheets" or a unit */
  let place = "phase";
  /** @type {(Counter | undefined)[]} those that the last damage changed, as they were */
  let harmed = [];
  let [when, touching, stale] = ["", false, false];

  /** @param {string | number} to */
  function go(to) {
    place = to;
    draw();
    body.scrollTop = 0;
  }

  function draw() {
    // A button that is replaced under a finger loses its tap.
    stale = touching;
    if (stale) return;
    const { play, view } = context;
    const sheets = button("Sheets", () => go("sheets"), { id: "sheets", key: "sheets" });
    if (place === "phase" && screen) {
      const drawn = screen();
      const names = play.awaited.map((seat) => view.seats[seat].name).join(", ");
      const idle = !faceUp && names && !play.awaited.includes(view.seat ?? -1);
      const waiting = idle ? [html("p", "prompt waiting", `Waiting for ${names}.`)] : [];
      refill(body, [...waiting, ...drawn.body]);
      refill(foot, [sheets, ...drawn.foot]);
    } else {
      const options = { id: "back", key: "back", className: "primary" };
      const back = screen ? [button("Back to play", () => go("phase"), options)] : [];
      const moves = !screen && play.phase === "impulse" ? news(context) : [];
      refill(
        body,
        typeof place === "number" ? sheet(context, place) : [...moves, ...fleetList(context)],
      );
      refill(foot, typeof place === "number" ? [sheets, ...back] : back);
    }
    foot.hidden = Boolean(view.dice) || !foot.firstChild;
  }

  function release() {
    touching = false;
    if (stale) draw();
  }
  const leaving = new AbortController();
  panel.addEventListener("pointerdown", () => (touching = true));
  panel.addEventListener("click", () => (touching = false), true);
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => setTimeout(release, CLICK_DELAY), { signal: leaving.signal });
  }

  return {
    show(view, log) {
      const { play } = view;
      const scenes = log.map((step) => /** @type {Scene} */ (step.scene));
      const told = momentsOf(scenes).at(-1)?.units ?? [];
      // The log has the cards, and the view has the overrides too.
      const units = play.units.map((unit, n) => ({ ...told[n], ...unit }));
      const changed = (context.units ?? []).map((old, n) =>
        wear(old) === wear(units[n]) ? undefined : old,
      );
      if (changed.some(Boolean) && play.phase === context.play.phase) harmed = changed;
      else if (view.when !== when) harmed = [];
      const before = units.map((unit, n) => harmed[n] ?? unit);
      Object.assign(context, { view, play, units, before, impulses: scenes[0].setup?.impulses });
      if (view.when !== when) {
        if (when && putDown && play.phase === "impulse") queueMicrotask(putDown);
        when = view.when;
        const watching = faceUp && play.phase === "impulse" ? onTheTable : undefined;
        screen = (view.seat === null || view.over ? watching : PHASES[play.phase])?.(context);
        body.scrollTop = 0;
      }
      draw();
    },
    close: () => leaving.abort(),
  };
}
