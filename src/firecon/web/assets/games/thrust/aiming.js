// Putting a ship's guns on a target.

import { sum } from "../../../../draw/assets/format.js";
import { canPay } from "./power.js";

/** @import { Draft } from "./draft.js" */
/** @import { Option, Slot, Unit } from "./types.js" */

/** @param {Option[]} shots */
const meanOf = (shots) => sum(shots.map(({ mean }) => mean ?? 0));

/**
 * The usual shots at a target. One-shot weapons are kept back unless nothing else bears.
 * @param {Unit} unit
 * @param {string} tag
 * @returns {{slot: Slot, shot: Option}[]}
 */
function volleyAt(unit, tag) {
  const all = unit.slots.flatMap((slot) => {
    const shot = slot.options.find(({ target }) => target === tag);
    return shot ? [{ slot, shot }] : [];
  });
  const lasting = all.filter(({ slot }) => !slot.oneUse);
  const best = (lasting.length ? lasting : all).sort((a, b) => meanOf([b.shot]) - meanOf([a.shot]));
  /** @type {Option[]} */
  const paid = [];
  return best.filter(({ shot }) => canPay(unit, [...paid, shot]) && paid.push(shot));
}

/**
 * Expected damage, and EMP hits, which do none.
 * @param {Option[]} shots
 */
export function figureOf(shots) {
  const [mean, emp] = [meanOf(shots), sum(shots.map((shot) => shot.emp ?? 0))];
  const figures = [mean || !emp ? mean.toFixed(1) : "", emp ? `${emp.toFixed(1)} EMP` : ""];
  return figures.filter(Boolean).join(" + ");
}

/** @param {Unit} unit */
export const targetsByWorth = (unit) =>
  (unit.targets ?? [])
    .map((target) => {
      const shots = volleyAt(unit, target.tag).map(({ shot }) => shot);
      return { ...target, worth: meanOf(shots), figure: figureOf(shots) };
    })
    .sort((a, b) => b.worth - a.worth);

/**
 * All that bears goes on the target; the rest takes the best of the others, as fire controls allow.
 * @param {Draft} draft
 * @param {Unit} unit
 * @param {string} [tag] the best target, if left out
 */
export function aimAt(draft, unit, tag) {
  draft.clear(unit);
  draft.offered = "";
  const tags = [...(tag ? [tag] : []), ...targetsByWorth(unit).map((target) => target.tag)];
  for (const each of tags) {
    for (const { slot, shot } of volleyAt(unit, each)) {
      const free = !draft.chosen(slot) && (each === tags[0] || !slot.oneUse);
      if (free && draft.allows(unit, slot, shot)) draft.set(unit, slot.key, shot.text);
    }
  }
}
