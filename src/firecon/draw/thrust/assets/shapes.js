// Ship icons and arcs, for the table and the cards alike. Bows point up.

import { svg } from "../../assets/dom.js";

/** @import { Point } from "../../assets/types.js" */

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

/**
 * @param {Point} pixel
 * @param {number} degrees clockwise from the top
 * @param {number} radius
 * @returns {Point}
 */
export function toward([x, y], degrees, radius) {
  const angle = (degrees * Math.PI) / 180;
  return [x + Math.sin(angle) * radius, y - Math.cos(angle) * radius];
}

/**
 * The path of one arc.
 * @param {Point} pixel
 * @param {number} degrees of its middle
 * @param {number} radius
 */
export function sector(pixel, degrees, radius) {
  const [from, to] = [-30, 30].map((edge) => toward(pixel, degrees + edge, radius));
  return `M${pixel}L${from}A${radius} ${radius} 0 0 1 ${to}Z`;
}
