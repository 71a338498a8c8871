// Deploying: where each ship starts, and its course and velocity.

import { pointIn } from "./areas.js";

/** @import { Draft } from "./draft.js" */
/** @import { Unit } from "./types.js" */
/** @typedef {"course" | "velocity"} Part */

/** @type {(draft: Draft, unit: Unit, part: Part) => number} */
const partOf = ({ lines }, { tag, station }, part) =>
  Number(lines.get(`${tag} ${part}`)?.split(" ")[2] ?? station?.[part]);

/**
 * @param {Draft} draft
 * @param {Unit} unit
 */
export const stationOf = (draft, unit) => ({
  at: pointIn(draft.lines.get(`${unit.tag} at`)) ?? unit.at,
  course: partOf(draft, unit, "course"),
  velocity: partOf(draft, unit, "velocity"),
});

/** @type {(draft: Draft, unit: Unit, part: Part, value: number) => void} */
export function setPart(draft, unit, part, value) {
  const key = `${unit.tag} ${part}`;
  draft.set(unit, key, value === unit.station?.[part] ? "" : `${key} ${value}`);
}

/** @type {(draft: Draft, unit: Unit) => void} */
export function copyToAll(draft, unit) {
  const { course, velocity } = stationOf(draft, unit);
  for (const other of draft.own) {
    setPart(draft, other, "course", course);
    setPart(draft, other, "velocity", velocity);
  }
}
