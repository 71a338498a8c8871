// Full Thrust's part of the report: the table, the ship cards, and what the camera follows.

import { gap } from "../../assets/figures.js";
import { nextOf, Roster } from "../../assets/roster.js";
import { framed, span } from "../../assets/viewport.js";
import { endsOf } from "./blasts.js";
import { entries } from "./card.js";
import { goalsPanel } from "./goals.js";
import { castOf, isGone, isPlaced } from "./model.js";
import { momentsOf, sceneOf } from "./scenes.js";
import { bogeyPlaces, hidingZones } from "./secrets.js";
import { drawTable } from "./table.js";

/** @import { Lens, MakeBoard, Point } from "../../assets/types.js" */
/** @import { Moment, Setup } from "./model.js" */

export const LEAST_SPAN = 12; // mu in sight
const CLOSE_UP = 4; // the gain in size that is worth moving the camera for
const PICK_RADIUS = 26; // pixels

/** @type {(box: number[]) => Point[]} */
const cornersOfBox = ([west, south, east, north]) => [
  [west, south],
  [east, north],
];

/**
 * Where the groups and markers of a step are. Idle ordnance is left out of a fight.
 * @param {Moment} moment
 * @returns {Point[]}
 */
function smallCraft({ scene, ships, groups, groupsBefore }) {
  const fighting = scene.attacks.length + scene.clashes.length > 0;
  const firedAt = scene.clashes.flatMap(({ on }) => (on[0] === "marker" ? [on[1]] : []));
  const active = scene.markers.filter(
    ({ number, end, track }) => !fighting || end || track.length || firedAt.includes(number),
  );
  const markers = active.flatMap((marker) => {
    const [x, y] = marker.at;
    const reach = Math.max(marker.radius, marker.homing);
    return /** @type {Point[]} */ ([
      ...marker.track,
      [x - reach, y - reach],
      [x + reach, y + reach],
    ]);
  });
  const flights = groups.flatMap((group, index) => {
    const busy = scene.groups[index] || group.target !== null;
    const flying = group.place === "flying" || groupsBefore[index].place === "flying";
    if (!busy || !flying) return [];
    const target = group.target === null ? [] : [ships[group.target].at];
    return [scene.groups[index]?.from ?? group.at, group.at, ...target];
  });
  return [...markers, ...flights, ...(scene.flashes ?? []).flatMap(({ lane }) => endsOf(lane))];
}

/**
 * The whole fleets while they move; then this turn's fighting, held still unless that would make
 * the step too small to read.
 * @param {Moment} moment
 * @param {Moment[]} turn
 * @param {Setup} setup
 * @returns {Point[]} empty if there is nothing to see
 */
function action(moment, turn, setup) {
  const { scene, before, ships } = moment;
  const craft = smallCraft(moment);
  const tracks = Object.values(scene.ships).flatMap((change) => change.track ?? []);
  const launching =
    scene.markers.some((marker) => marker.fresh) ||
    Object.values(scene.groups).some((change) => change.from);
  const own = [...craft, ...castOf(scene).map((index) => ships[index].at)];
  if (tracks.length || launching || !own.length) {
    const present = ships.filter(
      (ship, n) => isPlaced(ship) && (!isGone(before[n]) || !isGone(ship)),
    );
    const zones = hidingZones(setup, moment).flatMap(({ corners }) => cornersOfBox(corners));
    const hidden = [...bogeyPlaces(moment), ...zones];
    const all = [...craft, ...tracks, ...present.map((ship) => ship.at), ...hidden];
    return all.length ? framed(all, LEAST_SPAN) : [];
  }
  const engaged = turn.flatMap((each) => castOf(each.scene));
  const wide = framed([...own, ...engaged.map((index) => ships[index].at)], LEAST_SPAN);
  const close = framed(own, LEAST_SPAN);
  const dogfight = scene.clashes.some((clash) => clash.kind === "dogfight");
  return dogfight || span(wide) > CLOSE_UP * span(close) ? close : wide;
}

/**
 * A floating table reaches as far as its ships ever go, and all that is marked on it.
 * @param {Setup} setup
 * @param {Moment[]} moments
 * @returns {Point[]}
 */
export function cornersOf(setup, moments) {
  if (!setup.floating) return [[0, 0], setup.size];
  const discs = [...setup.terrain, ...setup.goals.flatMap(({ region }) => region ?? [])];
  const boxes = [
    ...discs.map(({ x, y, radius }) => [x - radius, y - radius, x + radius, y + radius]),
    ...setup.zones.map(({ corners }) => corners),
  ];
  const flown = moments.flatMap(({ ships }) => ships.map((ship) => ship.at));
  return framed([...boxes.flatMap(cornersOfBox), ...flown], LEAST_SPAN);
}

/**
 * What to keep in sight at a step.
 * @param {Moment[]} moments
 * @param {number} index
 */
export function sightOf(moments, index) {
  const moment = moments[index];
  const turn = moments.filter((each) => each.turn === moment.turn);
  const setup = /** @type {Setup} */ (moments[0].scene.setup);
  const points = moment.ships.some((ship) => ship.deploying) ? [] : action(moment, turn, setup);
  return points.length ? points : cornersOf(setup, moments);
}

/**
 * The ships near a pixel, nearest first.
 * @param {Lens} lens
 * @param {Moment} moment
 * @param {Point} pixel
 */
export function shipsAt(lens, moment, pixel) {
  // A group is on its carrier's card.
  const units = [
    ...moment.ships.flatMap((each, ship) => (isPlaced(each) ? [{ at: each.at, ship }] : [])),
    ...moment.groups.filter((group) => group.place === "flying"),
  ];
  const hits = units
    .map(({ at, ship }) => ({ ship, off: gap(lens.project(at), pixel) }))
    .filter(({ off }) => off < PICK_RADIUS)
    .sort((a, b) => a.off - b.off);
  return [...new Set(hits.map(({ ship }) => ship))];
}

/** @type {MakeBoard} */
export const makeBoard = (steps, panel, redraw) => {
  const setup = /** @type {Setup} */ (sceneOf(steps[0]).setup);
  const moments = momentsOf(setup, steps);
  const corners = cornersOf(setup, moments);
  let moment = moments[0];
  /** @type {number | null} */
  let selected = null;

  /** @param {number | null} index */
  function select(index) {
    selected = index === selected ? null : index;
    roster.show(entries(moment), selected, castOf(moment.scene));
    redraw();
  }
  const roster = new Roster(panel, setup.sides, select);
  const goals = goalsPanel(setup);
  panel.prepend(goals.element);

  return {
    corners: () => corners,
    show(index) {
      moment = moments[index];
      goals.show(moment);
      if (!index || moment.scene.goals) panel.scrollTop = 0;
      roster.show(entries(moment), selected, castOf(moment.scene));
      return steps[index].turn === null ? corners : sightOf(moments, index);
    },
    draw: (lens, progress) => drawTable(lens, setup, moment, selected, progress),
    pick: (lens, pixel) => select(pixel && nextOf(shipsAt(lens, moment, pixel), selected)),
  };
};
