// How each decision goes. It opens above the form at first, so it must be short.

/** @import { Unit } from "../../../../draw/galactica/assets/units.js" */

const ORDERS = [
  "Units follow their orders until you change them. Select a unit to do that. The keys N, P and G " +
    "select the next unit, the previous unit and all flights.",
  "A turn has 32 impulses. The Run and Step buttons commit your orders and play on. Step stops " +
    "whenever one of your units can act.",
];
const GUARD = "A guard stays by its friend, and goes for any enemy that comes near.";
const SPEED =
  "Speed is in hexes a turn, and costs energy. Last turn's choices repeat unless you change them.";
const AMMUNITION =
  "With “Launch and rearm”, it goes home when empty, refits for a turn, and launches again.";
const POP_IN =
  "To pop in by hand, press “Stop for the QSE” when the craft is close. Then press “appear now”, " +
  "commit its shot, and press “phase now”.";

/** @type {Record<string, string[]>} */
const HELP = {
  deploy: [
    "The enemy sees none of this. Death Squads can hide in flights that have yet to arrive.",
  ],
  energy: ORDERS,
  brief: ORDERS,
  rebrief: ORDERS,
  dive: [
    "A Raider flight in a carrier's hex can send its Death Squads at a bay. Each Squad is lost, " +
      "hit or miss. You are asked even when the flight holds none, so a pause reveals nothing.",
  ],
  plot: [
    "Phased craft move in secret. Click a marked hex, or leave the move to the standing order.",
    "If moves are plotted ahead, each click sets the next one. Unset moves go straight on.",
  ],
  move: [
    "Click a marked hex to move there, and again for another facing in the same hex.",
    "Before it turns, a unit must go straight for as many hexes as its turn mode. Once a turn, a fighter may snap to any facing.",
  ],
  cloak: [
    "A QSE switch takes effect on the next impulse, and the enemy sees it coming.",
    "A phased craft cannot fire on normal space, or be hit from it. The standing order " +
      "“Pop in” appears when an enemy is close ahead, and phases again after firing.",
  ],
  land: [
    "A flight in its ship's hex can land. After a turn aboard it is repaired, refuelled and rearmed.",
  ],
  launch: [
    "A bay can launch or land one flight every 8 impulses. “Launch when ready” launches a flight as soon as its bay is free.",
    "Flights that have been aboard for a turn can regroup instead.",
  ],
  fire: [
    "Each unit shows what its standing order will fire. Select it and click an enemy to change that.",
    "A weapon fires once a turn, and does more at short range. Both sides' shots land together.",
  ],
};

/** @param {string} decision */
export const help = (decision) => HELP[decision] ?? [];

/** @type {(unit: Unit, helm: string) => string[]} to go under its standing orders */
export const tipsFor = ({ card }, helm) =>
  [
    helm === "guard" && GUARD,
    card.kind === "ship" && SPEED,
    card.ammunition && AMMUNITION,
    card.qse && POP_IN,
  ].flatMap((tip) => tip || []);
