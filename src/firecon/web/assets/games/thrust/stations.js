// Deploying: where each ship starts, and its course and velocity.

import { gap, toward } from "../../../../draw/assets/figures.js";
import { nearestInside, placement, pointIn } from "./areas.js";

/** @import { Moment } from "../../../../draw/thrust/assets/model.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Unit } from "./types.js" */
/** @typedef {"course" | "velocity"} Part */

const SPACING = 3; // mu between ships that form up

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

/**
 * Brings the other ships round this one, in ranks across its course. Their order is random, or the
 * enemy could tell which bogey is which.
 * @type {(draft: Draft, unit: Unit) => void}
 */
export function formUp(draft, unit) {
  const { at, course } = stationOf(draft, unit);
  const others = draft.own
    .filter((other) => other !== unit)
    .map((other) => ({ other, key: Math.random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ other }) => other);
  const { area } = unit.slots[0];
  if (!area) return;
  const most = Math.ceil(Math.sqrt(others.length)) + 2;
  const steps = Array.from({ length: 2 * most + 1 }, (_, step) => step - most);
  const places = steps
    .flatMap((rank) => steps.map((file) => ({ rank, file, far: Math.hypot(1.5 * rank, file) })))
    .filter(({ far }) => far > 0)
    .sort((a, b) => a.far - b.far)
    .map(({ rank, file }) => {
      // `toward` works on the screen, where y runs south.
      const ahead = toward(at, 180 - course * 30, rank * SPACING);
      return toward(ahead, 90 - course * 30, file * SPACING);
    })
    .filter((place) => gap(place, nearestInside(at, area, place)) < SPACING / 4);
  others.forEach((other, number) => {
    const [{ key, area: own }] = other.slots;
    if (own) draft.set(other, key, placement(at, own, places[number % places.length] ?? at));
  });
  copyToAll(draft, unit);
}

/**
 * The table with the side's ships where the order puts them.
 * @type {(draft: Draft, moment: Moment) => Moment}
 */
export function asDeployed(draft, moment) {
  const ships = [...moment.ships];
  for (const unit of draft.own) {
    const station = stationOf(draft, unit);
    const drift = station.course * 30;
    ships[unit.ship] = { ...ships[unit.ship], ...station, drift, deploying: false };
  }
  return { ...moment, ships, before: ships };
}
