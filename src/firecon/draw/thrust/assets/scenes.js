// The moment at any step, from the changes that scenes.py lists.

/** @import { Step } from "../../assets/types.js" */
/** @import { Card, Group, GroupCard, Marker, Moment, Scene, Setup, Ship } from "./model.js" */

/** @param {Step} step */
export const sceneOf = (step) => /** @type {Scene} */ (step.scene);

/**
 * @param {Card} card
 * @returns {Ship}
 */
function freshShip(card) {
  const { x, y, course, velocity, thrust, armour, salvoes } = card;
  const unhurt = { thrust, armour, hullLost: 0, status: {}, outOfControl: false, fate: "" };
  const quiet = { rolled: false, shrouded: false, jumping: false, returnsOn: null };
  const motion = { track: [], wake: [], course, drift: course * 30, velocity };
  return { card, at: [x, y], salvoes, ...motion, ...unhurt, ...quiet };
}

/**
 * @param {GroupCard} card
 * @returns {Group}
 */
function freshGroup(card) {
  const { ship, fighters, endurance } = card;
  const idle = { armed: true, readyOn: 0, wardShip: null, wardGroup: null, target: null };
  return { card, place: "aboard", ship, at: [0, 0], fighters, endurance, ...idle };
}

/**
 * A position in which nothing is happening.
 * @param {number} turn
 * @param {Ship[]} ships
 * @param {Group[]} groups
 * @param {Marker[]} markers
 * @returns {Moment}
 */
function stillMoment(turn, ships, groups, markers) {
  const scene = { ships: {}, groups: {}, markers, attacks: [], clashes: [], spotlight: [] };
  return { turn, scene, before: ships, ships, groupsBefore: groups, groups };
}

/**
 * Those left on the table after a scene.
 * @param {Scene} scene
 */
const restingMarkers = ({ markers }) =>
  markers
    .filter(({ end }) => !end)
    .map((marker) => ({ ...marker, track: [], fresh: false, sought: null }));

/**
 * The position after a step, without its shots and its spent markers.
 * @param {Moment} moment
 */
export const settled = ({ turn, ships, groups, scene }) =>
  stillMoment(turn, ships, groups, restingMarkers(scene));

/**
 * @param {Moment} last
 * @param {Step} step
 * @returns {Moment}
 */
function nextMoment(last, step) {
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
 * @param {Moment[]} known those of the first steps
 */
export function momentsOf(setup, steps, known = []) {
  const cards = setup.ships.map((card, n) => ({ ...card, sheet: setup.sheets[setup.sheetOf[n]] }));
  const start = stillMoment(0, cards.map(freshShip), setup.groups.map(freshGroup), []);
  const moments = [...known];
  for (const step of steps.slice(known.length))
    moments.push(nextMoment(moments.at(-1) ?? start, step));
  return moments;
}
