// Placing a point inside an area that the server has described.

import { clamp, gap } from "../../../../draw/assets/figures.js";

/** @import { Point } from "../../../../draw/assets/types.js" */
/** @import { Area } from "./types.js" */

// The point is rounded for the order's text, so it is kept a little inside the edges.
const MARGIN = 0.02;
const MARGIN_DEGREES = 1;

/**
 * For what the pointer measures. It rounds up, as `range_text` in thrust/space/arcs.py does.
 * @param {number} distance
 */
export const rangeText = (distance) => `${Math.ceil((distance - 1e-9) * 10) / 10} mu`;

/** @type {(from: Point, area: Area, wanted: Point) => Point} */
export function nearestInside(from, { reach, sectors, width = 0, box }, wanted) {
  let degrees = (Math.atan2(wanted[0] - from[0], wanted[1] - from[1]) * 180) / Math.PI;
  if (sectors) {
    const [off] = sectors
      .map((middle) => ((degrees - middle + 900) % 360) - 180)
      .sort((a, b) => Math.abs(a) - Math.abs(b));
    const most = width / 2 - MARGIN_DEGREES;
    degrees += clamp(off, -most, most) - off;
  }
  const distance = clamp(gap(from, wanted), sectors ? 1 : 0, reach - MARGIN);
  const x = from[0] + Math.sin((degrees * Math.PI) / 180) * distance;
  const y = from[1] + Math.cos((degrees * Math.PI) / 180) * distance;
  return box ? [clamp(x, 0, box[0]), clamp(y, 0, box[1])] : [x, y];
}

/** @type {(from: Point, area: Area, wanted: Point) => string} */
export function placement(from, area, wanted) {
  const [x, y] = wanted.map((value) => Math.round(value * 10) / 10);
  const point = nearestInside(from, area, [x, y]).map((value) => Number(value.toFixed(2)));
  return `${area.verb} ${point}`;
}

/** @type {(line: string | undefined) => Point | null} */
export function pointIn(line) {
  const found = line?.match(/ (?:to|at) ([-\d.e]+),([-\d.e]+)$/);
  return found ? [Number(found[1]), Number(found[2])] : null;
}
