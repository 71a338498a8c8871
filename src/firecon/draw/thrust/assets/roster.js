// The ships, as the panel of cards wants them.

import { cardParts } from "./card.js";
import { hangarLook } from "./hangars.js";
import { conditionsOf } from "./model.js";

/** @import { Entry } from "../../assets/roster.js" */
/** @import { Moment, Ship } from "./model.js" */

/** @param {Ship} ship */
function look(ship) {
  const { armour, hullLost, status, thrust, fate, outOfControl, salvoes, returnsOn } = ship;
  const state = [fate, outOfControl, returnsOn, conditionsOf(ship)];
  return JSON.stringify([armour, hullLost, status, thrust, salvoes, state]);
}

/**
 * @param {Moment} moment
 * @returns {Entry[]}
 */
export function entries(moment) {
  const { before, ships } = moment;
  return ships.map((ship, index) => ({
    side: ship.card.side,
    title: `${ship.card.tag} ${ship.card.name}`,
    look: look(ship) + look(before[index]) + hangarLook(moment, index),
    parts: (open) => cardParts(moment, index, open),
    inPlay: !ship.fate,
  }));
}
