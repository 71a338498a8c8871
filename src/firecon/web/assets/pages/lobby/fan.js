// The switch that hides the catalogue's fan designs. Every list of ships shares one choice.

import { html } from "../../../../draw/assets/dom.js";

const KEY = "firecon.hide-fan-designs";
const CREDIT = "Designs by Ground Zero Games. Fan designs from the Star Ranger site.";

let hidden = false;
try {
  hidden = localStorage.getItem(KEY) !== null;
} catch {
  // A browser may forbid storage. The choice then lasts as long as the page.
}

/** @param {{fan?: boolean}} ship */
export const isShown = (ship) => !(hidden && ship.fan);

/**
 * A tick box, beside the catalogue's credit.
 * @param {() => void} changed called when any such box on the page changes
 */
export function fanSwitch(changed) {
  const tick = html("input", "");
  tick.type = "checkbox";
  tick.checked = !hidden;
  tick.addEventListener("change", () => {
    hidden = !tick.checked;
    try {
      if (hidden) localStorage.setItem(KEY, "");
      else localStorage.removeItem(KEY);
    } catch {
      // As above.
    }
    document.dispatchEvent(new Event(KEY));
  });
  const follow = () => {
    if (!tick.isConnected) return document.removeEventListener(KEY, follow);
    tick.checked = !hidden;
    changed();
  };
  document.addEventListener(KEY, follow);
  const label = html("label", "", tick, "Fan designs");
  return html("div", "fan-switch", label, html("span", "aside", CREDIT));
}
