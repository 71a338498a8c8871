// The moment at any step, from the changes that scenes.py lists.

import { freshGroup, freshShip, stillMoment } from "./model.js";

/** @import { Step } from "../../assets/types.js" */
/** @import { Moment, Scene, Setup } from "./model.js" */

/** @param {Step} step */
export const sceneOf = (step) => /** @type {Scene} */ (step.scene);

/**
 * Those left on the table after a scene.
 * @param {Scene} scene
 */
export const restingMarkers = ({ markers }) =>
  markers
    .filter(({ end }) => !end)
    .map((marker) => ({ ...marker, track: [], fresh: false, sought: null }));

/**
 * @param {Moment} last
 * @param {Step} step
 * @returns {Moment}
 */
export function nextMoment(last, step) {
  const told = sceneOf(step);
  const all = [...(told.over ? [] : restingMarkers(last.scene)), ...told.markers];
  const markers = [...new Map(all.map((marker) => [marker.number, marker])).values()];
  const scene = { ...told, markers };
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
