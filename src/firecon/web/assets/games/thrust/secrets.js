// What to tell a player in a battle that has cloaks, reflex fields or bogeys.

/** @import { Moment } from "../../../../draw/thrust/assets/model.js" */

const CLOAKS =
  "A cloak lasts for the turns that you choose, and cannot be ended early. The ship cannot fire until it appears, after its last move. A cloaked enemy leaves a marker, with a dot for each turn that it might go straight on. One that started cloaked leaves none: it began somewhere in its side's zone.";
const DEVICES =
  "A cloaking device leaves its ship in view, but hard to hit. The ship cannot fire for the turns that you choose.";
const FIELDS =
  "A reflex field works for the turn that you plot it, and stays secret until its ship is attacked. The ship uses no weapons, not even point defence. The field may stop any weapon that screens affect, or send its damage back.";
const BOGEYS =
  "A bogey shows only its size until an enemy ship is within 36 mu. A scan identifies bogeys farther off, but reveals the ship that makes it. A bogey must reveal itself to fire or launch.";

/** @type {(decision: string, moment: Moment) => string[]} */
export function secretsHelp(decision, { ships, bogeys = [] }) {
  if (decision !== "plot") return [];
  const roles = ships.flatMap(({ card }) => card.systems.map(({ role }) => role));
  return [
    ...(roles.includes("cloak") || roles.includes("cloaking_field") ? [CLOAKS] : []),
    ...(roles.includes("cloaking_device") ? [DEVICES] : []),
    ...(roles.includes("reflex_field") ? [FIELDS] : []),
    ...(bogeys.length || ships.some((ship) => ship.bogey) ? [BOGEYS] : []),
  ];
}
