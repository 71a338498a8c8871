// The impulse track, along the foot of the map.

import { svg } from "../../assets/dom.js";
import { clamp } from "../../assets/figures.js";

/** @import { Lens } from "../../assets/types.js" */

const BUTTONS = 232; // pixels kept clear for the camera's
const WIDEST = 18;

/**
 * @param {Lens} lens
 * @param {number} impulses in a turn
 * @param {number} current 0 before the first
 * @param {number[]} eventful impulses of this turn that get a dot
 * @param {number[]} moves impulses on which the selected unit moves, which get a bar
 */
export function drawImpulses({ width, height }, impulses, current, eventful, moves) {
  const cell = clamp((width - BUTTONS - 20) / impulses, 3, WIDEST);
  const track = svg("g", { class: "impulses", transform: `translate(14 ${height - 38})` });
  track.append(
    svg("rect", { class: "back", x: -6, width: cell * impulses + 11, height: 30, rx: 5 }),
  );
  for (let impulse = 1; impulse <= impulses; impulse++) {
    const x = (impulse - 1) * cell;
    const middle = x + (cell - 1) / 2;
    const look = impulse === current ? "now" : impulse < current ? "done" : "due";
    track.append(svg("rect", { class: look, x, y: 14, width: cell - 1, height: 10, rx: 1.5 }));
    if (eventful.includes(impulse))
      track.append(svg("circle", { class: look, cx: middle, cy: 19, r: 2 }));
    if (moves.includes(impulse)) {
      track.append(svg("rect", { class: "moves", x, y: 25.5, width: cell - 1, height: 2 }));
    }
    const marker = (impulse === 1 || impulse % 8 === 0) && Math.abs(impulse - current) * cell > 13;
    if (marker || impulse === current)
      track.append(svg("text", { class: look, x: middle, y: 11 }, `${impulse}`));
  }
  return track;
}
