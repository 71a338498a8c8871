// Ship icons and the arcs' names, for the table and the cards alike. Bows point up.

import { svg } from "../../assets/dom.js";

export const ARCS = ["F", "FS", "AS", "A", "AP", "FP"];

// The sides differ in shape as well as in colour: a dart and a rocket.
const HULLS = [
  "M0-10 6.5 8 0 4.5-6.5 8Z",
  "M0-12 3-6 3 2 5.5 4 5.5 9.5 2.5 7.5-2.5 7.5-5.5 9.5-5.5 4-3 2-3-6Z",
];
const WRECK = "M-6-6 6 6M6-6-6 6";

/**
 * @param {number} side
 * @param {string} fate
 * @param {string} transform
 */
export function shipIcon(side, fate, transform = "") {
  const d = fate === "destroyed" ? WRECK : HULLS[side];
  return svg("path", { class: `ship side-${side} ${fate}`, d, transform });
}
