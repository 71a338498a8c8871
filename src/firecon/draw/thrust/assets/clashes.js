// Lines of fire, dogfights and rams.

import { bearing, between, circle, gap, path, toward } from "../../assets/figures.js";
import { arrow } from "./shapes.js";

/** @import { Point } from "../../assets/types.js" */
/** @import { Clash, Unit } from "./model.js" */

const MOST_SHOTS = 9; // lines for one attack
const MELEE = 60; // pixels; groups any closer share a ring

/**
 * A line for each weapon: solid if it hit, broken if it missed.
 * @param {number} side
 * @param {Point} firer
 * @param {Point} target
 * @param {boolean[]} shots
 * @param {number} progress
 */
export function volley(side, firer, target, shots, progress) {
  const shown = [...shots].sort().slice(-MOST_SHOTS);
  const across = 90 + bearing(firer, target);
  return shown.map((hit, index) => {
    const end = toward(target, across, (index - (shown.length - 1) / 2) * 3.5);
    const className = `shot side-${side} ${hit ? "hit" : "miss"}`;
    return path(className, [firer, between(firer, end, Math.min(1, progress * 1.4))]);
  });
}

/**
 * @param {Clash[]} clashes
 * @param {(unit: Unit) => {pixel: Point, side: number} | undefined} locate
 */
export function drawClashes(clashes, locate) {
  /** @type {Map<string, Clash[]>} */
  const pairs = new Map();
  for (const clash of clashes) {
    const key = `${clash.by} ${clash.on}`;
    pairs.set(key, [...(pairs.get(key) ?? []), clash]);
  }
  return [...pairs.values()].flatMap((alike) => {
    const [firer, target] = [locate(alike[0].by), locate(alike[0].on)];
    if (!firer || !target) return [];
    const { side, pixel } = firer;
    const { kind } = alike[0];
    if (kind === "ram") return [arrow(`ram side-${side}`, pixel, target.pixel, 8)];
    const hits = alike.map((clash) => clash.hit);
    if (kind === "fire") return volley(side, pixel, target.pixel, hits, 1);
    // Aimed to one side, so that the reply does not hide it.
    const aim = toward(target.pixel, bearing(pixel, target.pixel) + 90, 4);
    const apart = gap(pixel, aim);
    const ring = circle("melee", between(pixel, target.pixel, 0.5), apart / 2 + 14);
    return [...(apart < MELEE ? [ring] : []), ...volley(side, pixel, aim, hits, 1)];
  });
}
