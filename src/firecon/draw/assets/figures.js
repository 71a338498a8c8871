// Simple figures, in pixels.

import { svg } from "./dom.js";

/** @import { Point } from "./types.js" */

/** @type {(className: string, pixels: Point[]) => SVGElement} */
export const path = (className, pixels) =>
  svg("polyline", { class: className, points: pixels.join(" ") });

/** @type {(className: string, pixel: Point, r: number) => SVGElement} */
export const circle = (className, [cx, cy], r) =>
  svg("circle", { class: className, cx, cy, r: Math.max(0, r) });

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
