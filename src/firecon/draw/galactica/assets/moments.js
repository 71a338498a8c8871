// Adding up the changes that each step of a report holds.

/** @import { Card, Mark, Moment, Setup, Unit } from "./units.js" */

/**
 * @typedef {object} Scene
 * @property {Setup} [setup] in the first
 * @property {Card[]} [cards] of new units
 * @property {Record<string, Partial<Unit>>} [units] changes, by index
 * @property {Mark[]} [marks]
 * @property {number} [impulse]
 */

/**
 * A unit that does not change is the same object from one moment to the next.
 * @param {Scene[]} scenes
 * @returns {Moment[]}
 */
export function momentsOf(scenes) {
  /** @type {Unit[]} */
  let units = [];
  return scenes.map((scene) => {
    const old = units;
    units = old.concat(
      (scene.cards ?? []).map((plain, index) => {
        const { sheets = [], sheetOf = [] } = scene.setup ?? {};
        const card = { ...plain, sheet: sheets[sheetOf[index]] };
        return { card, place: "unseen", hex: 0, left: 0, condition: card.condition };
      }),
    );
    for (const [index, change] of Object.entries(scene.units ?? {})) {
      units[+index] = { ...units[+index], ...change };
    }
    const before = old.length < units.length ? old.concat(units.slice(old.length)) : old;
    return { units, before, marks: scene.marks ?? [] };
  });
}
