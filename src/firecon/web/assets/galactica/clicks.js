// What a click on the map does.

import { centre } from "../../../draw/galactica/assets/hexes.js";
import { diveOn, nextMove, steer } from "./direct.js";
import { HELM } from "./draft.js";
import { aim } from "./fire.js";
import { placeAmbusher } from "./setup.js";
import { commanded, order } from "./standing.js";

/** @import { Lens, Point } from "../../../draw/assets/types.js" */
/** @import { Direct, Own, Sitting } from "./types.js" */

/** @type {(sitting: Sitting, hex: number) => boolean} */
function moveTo(sitting, hex) {
  const [lead] = commanded(sitting);
  if (!lead) return false;
  const { options, chosen } = nextMove(sitting, lead);
  const ways = options.filter((option) => option.hex === hex).map(({ move }) => move);
  // Another click on the same hex takes the next way of getting there.
  if (ways.length) steer(sitting, lead, ways[(ways.indexOf(chosen ?? -1) + 1) % ways.length]);
  return ways.length > 0;
}

/** @type {(sitting: Sitting, enemy: number) => boolean} */
function attack(sitting, enemy) {
  const owns = commanded(sitting);
  const armed = owns.filter(({ direct }) => direct.shots ?? direct.dives);
  if (!armed.length) return pursue(sitting, owns, enemy);
  const { tags } = sitting.choices;
  const units = armed.map(({ index }) => tags[index]);
  sitting.ask({ units, target: tags[enemy], text: sitting.draft.textOf(armed) }, (details) => {
    // One redraw serves them all.
    const quiet = { ...sitting, changed() {} };
    let struck = false;
    for (const own of armed) {
      const { dives = [], shots = [] } = /** @type {Direct} */ (details[tags[own.index]]);
      for (const dive of dives) diveOn(quiet, own, dive);
      for (const { volley } of shots) aim(quiet, own, enemy, volley);
      struck ||= dives.length + shots.length > 0;
    }
    if (struck) sitting.changed();
    else if (armed[0].direct.shots || !pursue(sitting, owns, enemy)) sitting.select([enemy]);
  });
  return true;
}

/** @type {(sitting: Sitting, owns: Own[], enemy: number) => boolean} */
function pursue(sitting, owns, enemy) {
  const helm = owns[0] && sitting.draft.standing(owns[0], HELM);
  return order(sitting, owns, "pursue", enemy, helm?.verb === "pursue" ? helm.values : []);
}

/**
 * Give the order that a click means, if it means one.
 * @param {Sitting} sitting
 * @param {number} hex
 * @param {number[]} near the units drawn there, nearest first
 * @returns {boolean}
 */
export function orderByClick(sitting, hex, near) {
  if (sitting.choices.set_up) {
    if (near.length || !hex) return false;
    placeAmbusher(sitting, hex);
    return true;
  }
  if (moveTo(sitting, hex)) return true;
  const owns = commanded(sitting);
  if (!near.length) {
    // While a unit has something to do now, a stray click should not change its course.
    const busy = owns.some(({ direct }) => direct.course ?? direct.shots ?? direct.dives);
    return hex > 0 && !busy && order(sitting, owns, "go to", undefined, [hex]);
  }
  return sitting.units[near[0]].card.side !== sitting.page.side && attack(sitting, near[0]);
}

/**
 * Units are drawn inside their hexes, so one further off than this was not the aim of a click.
 * @type {(lens: Lens, hex: number, pixel: Point) => boolean}
 */
export function withinReach({ project, scale }, hex, [x, y]) {
  const [hubX, hubY] = project(centre(hex));
  return Math.hypot(hubX - x, hubY - y) <= Math.max(scale * 1.15, 18);
}
