// The ships at any step, from the changes that scenes.py lists.

/** @import { Point, Step } from "../../assets/types.js" */

/** @typedef {{name: string, role: string, arcs: string[]}} System */

/**
 * @typedef {object} Card What a ship starts as.
 * @property {string} tag
 * @property {string} name
 * @property {number} side
 * @property {string} design
 * @property {string} type
 * @property {number} mass
 * @property {number} points
 * @property {number} thrust
 * @property {number[]} rows
 * @property {number[]} crew_boxes
 * @property {number[]} armour
 * @property {System[]} systems
 * @property {number} x
 * @property {number} y
 * @property {number} course
 * @property {number} velocity
 */

/**
 * @typedef {object} Ship
 * @property {Card} card
 * @property {Point} at
 * @property {Point[]} track of its last move
 * @property {Point[]} wake the move before that
 * @property {number} course
 * @property {number} velocity
 * @property {number} thrust
 * @property {number[]} armour
 * @property {number} hullLost
 * @property {Record<number, string>} status of each system that has changed
 * @property {boolean} outOfControl
 * @property {string} fate empty while it fights
 */

/** @typedef {{size: Point, sides: string[], ships: Card[]}} Setup */

/**
 * @typedef {object} Marker
 * @property {number} number
 * @property {number} ship that launched it
 * @property {Point | null} from where it began this step, if not aboard
 * @property {Point} at
 * @property {number | null} sought as it homes, how far off the nearest target is
 * @property {number | null} burst its strength, as it bursts
 */

/**
 * @typedef {object} Scene
 * @property {Setup} [setup] in the first
 * @property {Record<number, Partial<Ship>>} ships
 * @property {Marker[]} markers
 * @property {{ship: number, target: number, shots: boolean[]}[]} attacks
 * @property {{ship: number, at: Point, hit: boolean}[]} defences
 */

/** @typedef {{scene: Scene, before: Ship[], ships: Ship[]}} Moment */

/** @param {Step} step */
export const sceneOf = (step) => /** @type {Scene} */ (step.scene);

/** @param {Ship} ship */
export const isGone = (ship) => ship.fate === "destroyed" || ship.fate === "fled";

/** @type {(ship: Ship, system: number) => string} */
export const statusOf = (ship, system) => ship.status[system] ?? "working";

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * @param {Card} card
 * @returns {Ship}
 */
function fresh(card) {
  const { x, y, course, velocity, thrust, armour } = card;
  const unhurt = { hullLost: 0, status: {}, outOfControl: false, fate: "" };
  return { card, at: [x, y], track: [], wake: [], course, velocity, thrust, armour, ...unhurt };
}

/**
 * @param {Ship[]} ships
 * @param {Scene} scene
 */
function apply(ships, scene) {
  for (const [key, change] of Object.entries(scene.ships)) {
    const old = ships[Number(key)];
    const status = { ...old.status, ...change.status };
    ships[Number(key)] = { ...old, ...change, status, wake: change.track ? old.track : old.wake };
  }
}

/**
 * @param {Setup} setup
 * @param {Step[]} steps
 * @param {number} index
 * @returns {Moment}
 */
export function momentAt(setup, steps, index) {
  const before = setup.ships.map(fresh);
  for (const step of steps.slice(0, index)) apply(before, sceneOf(step));
  const scene = sceneOf(steps[index]);
  const ships = [...before];
  apply(ships, scene);
  return { scene, before, ships };
}

/**
 * The ships that act or suffer in a scene, those that suffer first.
 * @param {Scene} scene
 */
export function castOf(scene) {
  const changed = Object.entries(scene.ships).filter(([, change]) => !change.track);
  return new Set([
    ...scene.attacks.map((attack) => attack.target),
    ...changed.map(([index]) => Number(index)),
    ...[...scene.attacks, ...scene.defences].map((shot) => shot.ship),
  ]);
}
