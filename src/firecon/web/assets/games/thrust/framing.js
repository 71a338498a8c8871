// Where the camera looks while an order is written.

import { byId } from "../../../../draw/assets/dom.js";
import { between, gap, toward } from "../../../../draw/assets/figures.js";
import { framed, span } from "../../../../draw/assets/viewport.js";
import { endsOf } from "../../../../draw/thrust/assets/blasts.js";
import { LEAST_SPAN } from "../../../../draw/thrust/assets/board.js";
import { isGone } from "../../../../draw/thrust/assets/model.js";
import { bogeyPlaces } from "../../../../draw/thrust/assets/secrets.js";
import { nearestInside } from "./areas.js";
import { openSlot } from "./gestures.js";
import { endOf, movesOf } from "./moves.js";

/** @import { Point } from "../../../../draw/assets/types.js" */
/** @import { Moment } from "../../../../draw/thrust/assets/model.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Unit } from "./types.js" */

const PHONE = "(max-width: 560px)";
const NEAR = 36; // mu, the longest beam's range
// Pixels to a mu, which is how far apart a ship's moves are.
const FOR_A_MOUSE = 8;
const FOR_A_FINGER = 14;
const CLOSE_UP = 24;
const FILLED = 0.75; // about how much of the table the camera fills, clear of its buttons

/**
 * What has to be in sight to give a unit its order.
 * @type {(draft: Draft, unit: Unit | undefined) => Point[]}
 */
function concernOf(draft, unit) {
  if (!unit) return [];
  const area = openSlot(draft)?.area;
  if (area?.zone) return [...area.zone, ...(draft.ghosts.get(unit.tag)?.track ?? [])];
  const rim = Array.from({ length: area ? 12 : 0 }, (_, step) => toward(unit.at, step * 30, 1000));
  return [
    unit.at,
    ...movesOf(draft, unit).map((move) => endOf(unit, move)),
    ...(unit.lanes ?? []).flatMap(endsOf),
    ...(unit.targets ?? []).map(({ at }) => at),
    ...unit.slots.flatMap(({ options }) => options.flatMap(({ at }) => (at ? [at] : []))),
    ...(area ? rim.map((far) => nearestInside(unit.at, area, far)) : []),
  ];
}

/** @type {(moment: Moment, side: number, points: Point[]) => Point[]} */
function withEnemies(moment, side, points) {
  const enemies = moment.ships.filter(
    (ship) => ship.card.side !== side && (!isGone(ship) || ship.fate === "cloaked"),
  );
  const places = [...enemies.map(({ at }) => at), ...bogeyPlaces(moment, side)];
  const near = places.filter((at) => points.some((to) => gap(to, at) < NEAR));
  return [...points, ...near];
}

/**
 * The caption and the buttons lie over the top and bottom of the table.
 * @type {(points: Point[], least?: number) => Point[]}
 */
export function cornersFor(points, least = 2 * LEAST_SPAN) {
  if (!points.length) return [];
  const [low, high] = framed(points, least);
  const spare = (high[1] - low[1]) * 0.06;
  return [
    [low[0], low[1] - spare],
    [high[0], high[1] + spare],
  ];
}

/**
 * The widest view in which a ship's moves can be told apart. While that is of the whole fleet, the
 * camera holds still from ship to ship, so that their moves can be compared.
 * @type {(draft: Draft, first: boolean, moment: Moment, side: number) => Point[]}
 */
function plotting(draft, first, moment, side) {
  const { width, height } = byId("table", SVGSVGElement).getBoundingClientRect();
  const least = matchMedia("(pointer: coarse)").matches ? FOR_A_FINGER : FOR_A_MOUSE;
  /** @param {Point[]} corners */
  const isClear = ([low, high]) =>
    FILLED * Math.min(width / (high[0] - low[0]), height / (high[1] - low[1])) >= least;
  const { units } = draft.choices;
  const own = concernOf(draft, draft.unit);
  if (!own.length) return [];
  if (units.length <= 12) {
    const all = units.flatMap((unit) => concernOf(draft, unit));
    const fleet = cornersFor(withEnemies(moment, side, all));
    if (isClear(fleet)) return first ? fleet : [];
  }
  const fight = cornersFor(withEnemies(moment, side, own));
  return isClear(fight) ? fight : cornersFor(own, (FILLED * Math.min(width, height)) / CLOSE_UP);
}

/**
 * A point toward the table's middle, so that the room beside a narrow zone shows what lies ahead.
 * @type {(zone: Point[], table: Point[]) => Point[]}
 */
function inward(zone, table) {
  if (!zone.length) return [];
  const corners = framed(zone, 0);
  const [from, to] = [corners, table].map(([low, high]) => between(low, high, 0.5));
  return [between(from, to, Math.min(1, (FILLED * span(corners)) / gap(from, to)))];
}

/**
 * For a unit that has just been chosen. It is empty if the camera should hold still.
 * @type {(draft: Draft, first: boolean, moment: Moment, side: number, table: Point[]) => Point[]}
 */
export function framing(draft, first, moment, side, table) {
  const { unit, name, choices } = draft;
  if (name === "plot") return plotting(draft, first, moment, side);
  if (name === "deploy") {
    if (!first) return [];
    if (!matchMedia(PHONE).matches) return table;
    const zone = choices.units.flatMap((each) => concernOf(draft, each));
    const mines = (moment.scene.lasting?.mines ?? []).map(({ at }) => at);
    return cornersFor([...zone, ...inward(zone, table), ...mines]);
  }
  const points = concernOf(draft, unit);
  return cornersFor(draft.slot ? withEnemies(moment, side, points) : points);
}
