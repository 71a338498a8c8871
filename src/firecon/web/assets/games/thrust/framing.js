// Where the camera looks while an order is written.

import { gap } from "../../../../draw/assets/figures.js";
import { framed } from "../../../../draw/assets/viewport.js";
import { LEAST_SPAN } from "../../../../draw/thrust/assets/board.js";
import { isGone } from "../../../../draw/thrust/assets/model.js";
import { concernOf } from "./overlay.js";

/** @import { Point } from "../../../../draw/assets/types.js" */
/** @import { Moment } from "../../../../draw/thrust/assets/model.js" */
/** @import { Draft } from "./draft.js" */

const PHONE = "(max-width: 560px)";

/** @type {(moment: Moment, side: number, points: Point[]) => Point[]} */
function enemiesNear({ ships }, side, points) {
  const enemies = ships.filter((ship) => ship.card.side !== side && !isGone(ship));
  return enemies.map(({ at }) => at).filter((at) => points.some((point) => gap(point, at) < 36));
}

/**
 * For a unit that has just been chosen. It is empty if the camera should hold still, as it does
 * from ship to ship while plotting, so that the fleet can be compared.
 * @type {(draft: Draft, first: boolean, moment: Moment, side: number, table: Point[]) => Point[]}
 */
export function framing(draft, first, moment, side, table) {
  const { unit, name, choices } = draft;
  const together = name === "deploy" || (name === "plot" && choices.units.length <= 12);
  if (together && !first) return [];
  if (name === "deploy" && !matchMedia(PHONE).matches) return table;
  const points = (together ? choices.units : [unit]).flatMap((one) => concernOf(draft, one));
  if (!points.length) return [];
  const aiming = name !== "deploy" && (name === "plot" || draft.slot);
  const near = aiming ? enemiesNear(moment, side, points) : [];
  const [low, high] = framed([...points, ...near], 2 * LEAST_SPAN);
  // The caption and the buttons lie over the top and bottom of the table.
  const spare = (high[1] - low[1]) * 0.06;
  return [
    [low[0], low[1] - spare],
    [high[0], high[1] + spare],
  ];
}
