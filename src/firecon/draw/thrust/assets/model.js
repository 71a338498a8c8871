// The data that the table and the cards draw. Any page that can make a Moment can use them.
// Cards are those of the `start` event. Units go by index, markers by number, distances in mu.

import { several } from "../../assets/format.js";

/** @import { Point } from "../../assets/types.js" */
/** @import { Sheet } from "../../sheets/assets/sheet.js" */

/** @typedef {{name: string, role: string, arcs: string[], turret?: number}} System */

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
 * @property {string} [edition] unless it is the Fleet Book
 * @property {number[]} [regenerative] of each layer's boxes
 * @property {System[]} systems
 * @property {number} x
 * @property {number} y
 * @property {number} course
 * @property {number} velocity
 * @property {boolean} vector
 * @property {number[]} salvoes
 * @property {number} [stealth] of its hull, as built
 * @property {boolean} [beta_arcs]
 * @property {boolean} [base]
 * @property {number} [power] that its generators give, if it has any
 * @property {number} [arrives] on this turn, at or about its place
 * @property {boolean} [by_ftl]
 * @property {number} [cloaked_until] a turn. It starts cloaked, so its place here means nothing
 * @property {number} [biomass_spent] before the battle
 * @property {{hull_lost: number, armour_left: number[], status: string[], thrust: number}} [damage]
 * @property {Sheet} [sheet] from the set-up
 */

/**
 * @typedef {object} GroupCard What a fighter group starts as.
 * @property {string} tag
 * @property {number} side
 * @property {string} name of its type
 * @property {number} ship
 * @property {number} fighters
 * @property {number} endurance
 * @property {number} [size] of a full group, if it is not always six
 * @property {string[]} [boats] the type of each, if it is a gunboat squadron
 */

/**
 * @typedef {object} Ship
 * @property {Card} card
 * @property {Point} at
 * @property {Point[]} track of its last move
 * @property {Point[]} wake the move before that
 * @property {number} course a clock point; for a vector ship, its facing
 * @property {number} drift where a vector ship is going, in degrees clockwise from north
 * @property {number} velocity
 * @property {number} thrust
 * @property {number[]} armour
 * @property {number[]} [ordinaryLost] by layer, as its regenerative armour last rolled
 * @property {number[]} [deadBoxes] regenerative, but gone for the battle
 * @property {number} hullLost
 * @property {number} [biomassSpent] from the far end of the hull
 * @property {number} [leeches]
 * @property {number} [screenNodes] that are paid for this turn
 * @property {Record<number, string>} status of each system that has changed
 * @property {boolean} outOfControl
 * @property {boolean} rolled
 * @property {boolean} shrouded
 * @property {boolean} jumping
 * @property {number} [boarders] enemy parties aboard
 * @property {string[]} [readiness] of its big guns and minesweeper, in words
 * @property {Record<number, string>} [facings] of the turrets that have turned
 * @property {string[]} [settings] of its turrets, weapons and ECM, in a few words each
 * @property {boolean} [cloaked] and yet the viewer sees it
 * @property {Point | null} [marker] that it left as it cloaked, if the viewer sees both
 * @property {number} [uncloaksOn] a turn, if the viewer knows
 * @property {number} [bogey] the number that hides it, if the viewer knows
 * @property {number[]} salvoes standard, then ER, for each magazine in turn
 * @property {number | null} returnsOn the turn, if it is due, or has left and will come back
 * @property {string} fate empty while it fights; or hulk, destroyed, captured, fled, safe, due, dummy,
 *   cloaked (and this is its marker), bogey, or unseen (it started cloaked, so has no marker)
 * @property {boolean} deploying its side has yet to place it
 */

/**
 * @typedef {object} Group
 * @property {GroupCard} card
 * @property {"aboard" | "flying" | "lost" | "merged"} place
 * @property {number} ship that it is in, or last left
 * @property {Point} at
 * @property {number} fighters
 * @property {number} endurance
 * @property {boolean} armed
 * @property {string} [role] of a multi-role group, unless it is the standard one
 * @property {number | null} readyOn the first turn that it may launch; null if grounded
 * @property {number | null} wardShip what it screens
 * @property {number | null} wardGroup
 * @property {number | null} target the ship that it is running in on
 */

/**
 * @typedef {object} Terrain Where it starts.
 * @property {string} kind asteroid, planet, dust_cloud or meteors; or base, for that `ship`
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {number} radius
 * @property {number} course
 * @property {number} velocity
 * @property {number | null} ship
 */

/** @typedef {{side: number, corners: number[], ships: number[]}} Zone west, south, east, north */
/** @typedef {{name: string, x: number, y: number, radius: number}} Region */
/** @typedef {{progress: number, met: boolean}} Standing of a goal, as the last turn ended */

/**
 * @typedef {object} Goal
 * @property {number} side
 * @property {string} what
 * @property {string} text
 * @property {number[]} ships that count toward it
 * @property {number} needed ships, or if it is `timed`, turns
 * @property {boolean} timed
 * @property {number} points 0 if it wins the battle
 * @property {Region | null} region
 */

/**
 * @typedef {object} Setup
 * @property {Point} size
 * @property {boolean} floating the table has no edges
 * @property {string[]} sides
 * @property {Card[]} ships
 * @property {GroupCard[]} groups
 * @property {number} turns
 * @property {Terrain[]} terrain
 * @property {Zone[]} zones
 * @property {("" | "north" | "east" | "south" | "west")[]} safe_edges by side
 * @property {Goal[]} goals
 * @property {number | null} defender the side that wins by default
 * @property {string[][]} briefings each side's paragraphs, if the viewer may see them
 * @property {Sheet[]} sheets one for each design
 * @property {number[]} sheetOf by ship
 */

/**
 * @typedef {object} Marker
 * @property {number} number
 * @property {number} ship that launched it
 * @property {string} kind amt, bolt, salvo or missile
 * @property {Point} at
 * @property {Point[]} track of its move in this scene, if it makes one
 * @property {boolean} fresh launched in this scene
 * @property {number} course of a missile
 * @property {number} strength
 * @property {number} homing the radius of its homing ring; 0 for none
 * @property {number} radius of its blast; 0 for none
 * @property {number | null} target the ship that it has picked
 * @property {number | null} sought as it homes, how far off the nearest target is
 * @property {string} end empty, `burst`, `impact`, or the cause of a `marker_gone` event
 */

/** @typedef {{number: number, side: number, size: string, track: Point[], course: number, velocity: number}} Bogey */
/** @typedef {["ship" | "group" | "marker", number]} Unit */
/** @typedef {{kind: "fire" | "dogfight" | "ram", by: Unit, on: Unit, hit: boolean}} Clash */

/**
 * @typedef {object} Scene What happens in one step.
 * @property {Setup} [setup] in the first
 * @property {Record<number, Partial<Ship>>} ships what changes
 * @property {Record<number, Partial<Group> & {from?: Point}>} groups
 * @property {Marker[]} markers a step lists those that change, and a moment all on the table
 * @property {Record<number, Bogey | null>} [bogeys] those that move, or are identified
 * @property {Point[]} [terrain] where all of it is, if any has drifted
 * @property {Record<number, Standing>} [goals] those that change
 * @property {import("./blasts.js").Lasting} [lasting] a step has it if it changes, and a moment always
 * @property {import("./blasts.js").Flash[]} [flashes] what mines, discs and charges cover as they strike
 * @property {boolean} [over] the battle has ended, and the markers are cleared
 * @property {{ship: number, target: number, shots: boolean[]}[]} attacks by ships' main weapons
 * @property {{ship: number, track: Point[], width: number}[]} [strips] of spinal mounts
 * @property {Clash[]} clashes all other fighting
 * @property {number[]} spotlight other ships to pick out
 */

/**
 * @typedef {object} Moment
 * @property {number} turn
 * @property {Scene} scene
 * @property {Ship[]} before as the scene begins
 * @property {Ship[]} ships as it ends
 * @property {Bogey[]} [bogeys] that the viewer cannot identify
 * @property {Group[]} groupsBefore
 * @property {Group[]} groups
 * @property {Point[]} terrainBefore
 * @property {Point[]} terrain
 * @property {Standing[]} goals
 */

/**
 * Whether it is off the table, as one that has yet to arrive is too.
 * @param {Ship} ship
 */
export const isGone = (ship) => ship.fate !== "" && ship.fate !== "hulk";

/** @param {Ship} ship */
export const isHidden = (ship) => ["cloaked", "bogey", "unseen"].includes(ship.fate);

/**
 * Whether the viewer knows of any place for it.
 * @type {(ship: Ship) => boolean}
 */
export const isPlaced = ({ fate, deploying, card }) =>
  fate !== "bogey" && fate !== "unseen" && !(deploying && card.cloaked_until);

/** @type {(ship: Ship, system: number) => string} */
export const statusOf = (ship, system) => ship.status[system] ?? "working";

/**
 * The ships that act or suffer in a scene, those that suffer first.
 * @param {Scene} scene
 */
export function castOf({ attacks, clashes, spotlight }) {
  const ships = (/** @type {Unit[]} */ units) =>
    units.filter(([kind]) => kind === "ship").map(([, index]) => index);
  const cast = [
    ...attacks.map((attack) => attack.target),
    ...ships(clashes.map((clash) => clash.on)),
    ...spotlight,
    ...attacks.map((attack) => attack.ship),
    ...ships(clashes.map((clash) => clash.by)),
  ];
  return [...new Set(cast)];
}

/**
 * What is unusual about a ship just now, in a word each.
 * @param {Ship} ship
 */
export function conditionsOf(ship) {
  const words = /** @type {const} */ (["rolled", "shrouded", "jumping"]);
  const { leeches, card } = ship;
  const nodes = card.systems.filter(
    ({ role }, index) => role === "screen_node" && statusOf(ship, index) === "working",
  );
  const screenNodes = Math.min(ship.screenNodes ?? 0, nodes.length);
  const counts = [
    ...(ship.readiness ?? []),
    ...(screenNodes ? [`screen ${screenNodes}`] : []),
    ...(leeches ? [leeches > 1 ? `${leeches} leeches` : "leech"] : []),
  ];
  const secrets = [
    ship.cloaked && (ship.uncloaksOn ? `cloaked to turn ${ship.uncloaksOn}` : "cloaked"),
    ship.bogey && `bogey ${ship.bogey}`,
  ].flatMap((word) => word || []);
  if (ship.boarders) counts.unshift(several(ship.boarders, "boarder"));
  return isGone(ship) ? [] : [...words.filter((word) => ship[word]), ...counts, ...secrets];
}

/**
 * The tag of what a group screens, if that is still on the table.
 * @param {Group} group
 * @param {Moment} moment
 */
export function wardOf({ wardShip, wardGroup }, { ships, groups }) {
  if (wardShip !== null) return isGone(ships[wardShip]) ? "" : ships[wardShip].card.tag;
  const ward = wardGroup === null ? undefined : groups[wardGroup];
  return ward?.place === "flying" ? ward.card.tag : "";
}

/** @param {Group} group */
export const typeOf = ({ card, role }) => card.name.replace(/ fighters$/, role ? ` (${role})` : "");
