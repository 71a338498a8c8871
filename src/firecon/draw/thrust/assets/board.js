// Full Thrust's part of the report: the table, the ship cards, and what the camera follows.

import { Roster } from "../../assets/roster.js";
import { framed, span } from "../../assets/viewport.js";
import { entries } from "./roster.js";
import { castOf, isGone, momentAt, sceneOf } from "./scenes.js";
import { drawTable } from "./table.js";

/** @import { MakeBoard, Point, Step } from "../../assets/types.js" */
/** @import { Moment, Setup } from "./scenes.js" */

const LEAST_SPAN = 12; // mu in sight
const CLOSE_UP = 4; // the gain in size that is worth moving the camera for
const PICK_RADIUS = 26; // pixels

/**
 * The whole fleets while they move; then this turn's fighting, held still unless that would make
 * the step too small to read.
 * @param {Moment} moment
 * @param {Step[]} turn
 * @returns {Point[]} empty if there is nothing to see
 */
function action({ scene, before, ships }, turn) {
  const markers = scene.markers.flatMap(({ at: [x, y], from, burst }) => {
    const reach = burst ?? 0;
    return /** @type {Point[]} */ ([
      from ?? [x, y],
      [x - reach, y - reach],
      [x + reach, y + reach],
    ]);
  });
  const tracks = Object.values(scene.ships).flatMap((change) => change.track ?? []);
  const launching = scene.markers.some((marker) => !marker.from);
  const own = [...markers, ...[...castOf(scene)].map((index) => ships[index].at)];
  if (tracks.length || launching || !own.length) {
    const present = ships.filter((_, index) => !isGone(before[index])).map((ship) => ship.at);
    const all = [...markers, ...tracks, ...present];
    return all.length ? framed(all, LEAST_SPAN) : [];
  }
  const fighters = turn.flatMap((step) => [...castOf(sceneOf(step))]);
  const wide = framed([...own, ...fighters.map((index) => ships[index].at)], LEAST_SPAN);
  const close = framed(own, LEAST_SPAN);
  return span(wide) > CLOSE_UP * span(close) ? close : wide;
}

/** @type {MakeBoard} */
export const makeBoard = (steps, panel, redraw) => {
  const setup = /** @type {Setup} */ (sceneOf(steps[0]).setup);
  /** @type {Point[]} */
  const corners = [[0, 0], setup.size];
  let moment = momentAt(setup, steps, 0);
  /** @type {number | null} */
  let selected = null;

  /** @param {number | null} index */
  function select(index) {
    selected = index === selected ? null : index;
    roster.show(entries(moment), selected, [...castOf(moment.scene)]);
    redraw();
  }
  const roster = new Roster(panel, setup.sides, select);

  return {
    corners,
    show(index) {
      moment = momentAt(setup, steps, index);
      roster.show(entries(moment), selected, [...castOf(moment.scene)]);
      const { turn } = steps[index];
      if (turn === null) return corners;
      const points = action(
        moment,
        steps.filter((step) => step.turn === turn),
      );
      return points.length ? points : corners;
    },
    draw: (lens, progress) => drawTable(lens, setup, moment, selected, progress),
    pick(lens, pixel) {
      if (!pixel) return select(null);
      const near = moment.ships
        .map((ship, index) => {
          const [x, y] = lens.project(ship.at);
          return { index, gap: Math.hypot(x - pixel[0], y - pixel[1]) };
        })
        .filter(({ gap }) => gap < PICK_RADIUS)
        .sort((a, b) => a.gap - b.gap)
        .map(({ index }) => index);
      // Tapping a heap of ships again goes on to the next.
      select(near[near.indexOf(selected ?? -1) + 1] ?? null);
    },
  };
};
