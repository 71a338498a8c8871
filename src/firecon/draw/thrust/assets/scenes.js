// The moment at any step, from the changes that scenes.py lists.

import { freshGroup, freshShip, stillMoment } from "./model.js";

/** @import { Step } from "../../assets/types.js" */
/** @import { Moment, Scene, Setup } from "./model.js" */

/** @param {Step} step */
export const sceneOf = (step) => /** @type {Scene} */ (step.scene);

/**
 * @param {Moment} last
 * @param {Step} step
 * @returns {Moment}
 */
export function nextMoment(last, step) {
  const scene = sceneOf(step);
  const ships = last.ships.map((old, index) => {
    const change = scene.ships[index];
    if (!change) return old;
    const status = { ...old.status, ...change.status };
    const wake = change.track ? (change.track.length ? old.track : []) : old.wake;
    return { ...old, ...change, status, wake };
  });
  const groups = last.groups.map((old, index) =>
    scene.groups[index] ? { ...old, ...scene.groups[index] } : old,
  );
  const turn = step.turn ?? last.turn;
  return { turn, scene, before: last.ships, ships, groupsBefore: last.groups, groups };
}

/**
 * One for each step. They share the units that do not change.
 * @param {Setup} setup
 * @param {Step[]} steps
 */
export function momentsOf(setup, steps) {
  const cards = setup.ships.map((card, n) => ({ ...card, sheet: setup.sheets[setup.sheetOf[n]] }));
  let last = stillMoment(0, cards.map(freshShip), setup.groups.map(freshGroup), []);
  return steps.map((step) => {
    last = nextMoment(last, step);
    return last;
  });
}
