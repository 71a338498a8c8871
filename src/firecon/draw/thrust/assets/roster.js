// The ships, as the panel of cards wants them.

import { cardParts } from "./card.js";

/** @import { Entry } from "../../assets/roster.js" */
/** @import { Moment, Ship } from "./scenes.js" */

/** @param {Ship} ship */
const look = ({ armour, hullLost, status, thrust, fate, outOfControl }) =>
  JSON.stringify([armour, hullLost, status, thrust, fate, outOfControl]);

/**
 * @param {Moment} moment
 * @returns {Entry[]}
 */
export function entries({ before, ships }) {
  return ships.map((ship, index) => ({
    side: ship.card.side,
    title: `${ship.card.tag} ${ship.card.name}`,
    look: look(ship) + look(before[index]),
    parts: (open) => cardParts(ship, before[index], open),
    inPlay: !ship.fate,
  }));
}
