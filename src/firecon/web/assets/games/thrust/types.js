// What battles/choices/thrust sends. Every decision is a list of units, whose slots hold one instruction each.

/** @import { Point } from "../../../../draw/assets/types.js" */
/** @import { Prospect } from "../contract.js" */

/**
 * @typedef {object} Option
 * @property {string} text the instruction
 * @property {string} label
 * @property {Point} [at] where a click on the table chooses it
 * @property {string} [target] tags, with commas between
 * @property {number} [mean] damage
 * @property {number} [emp] hits, on average
 * @property {string} [claim] each different one counts against the unit's limit
 * @property {number} [cost] of the claim, if not 1
 * @property {number} [power] that it costs
 * @property {number} [biomass]
 * @property {number} [turret] that holds the gun, and has one target for all its guns
 * @property {string[]} [needs] screening groups that other attacks must engage first
 */

/**
 * @typedef {object} Area Where a point may be placed, measured from the unit.
 * @property {string} verb the instruction, up to the point
 * @property {number} reach
 * @property {number} [least] the nearest that it may be
 * @property {number[]} [sectors] the middles of the open arcs, in degrees
 * @property {number} [width] of each, in degrees
 * @property {Point | null} [box] the table's size, if the point must stay on it
 * @property {number} [radius] of what is placed
 * @property {boolean} [strip] a spinal mount fires through the point, to its full reach
 * @property {Point[]} [zone] south-west and north-east corners that it must be between, outside every body
 * @property {boolean} [inSight] no body may lie between it and the unit
 * @property {Body[]} [bodies] from the choices
 */

/** @typedef {{at: Point, radius: number, base: boolean}} Body A base hides nothing inside it. */
/** @typedef {{danger?: string, safe?: boolean}} Risk Of a move. It is `safe` if it leaves by the safe edge. */
/** @typedef {{course: number, velocity: number, slowest: number, fastest: number}} Station */

/**
 * @typedef {object} Slot
 * @property {string} key starts with the unit's tag
 * @property {string} label
 * @property {string} idle what leaving it empty is called; empty for a switch
 * @property {Option[]} options
 * @property {Area} [area]
 * @property {string[]} [bars] the slots that cannot be filled along with it
 * @property {boolean} [oneUse]
 */

/** @typedef {{tag: string, name: string, at: Point, note: string}} Target */

/**
 * @typedef {object} Unit
 * @property {string} tag
 * @property {string} name
 * @property {number} ship whose card it is on
 * @property {Point} at
 * @property {Slot[]} slots
 * @property {boolean} [partial] its options, or all but its nearest target, have to be asked for
 * @property {string} [note]
 * @property {number} [limit] fire controls, ADFCs or parties
 * @property {number} [power] that it has for attack
 * @property {number} [biomass] that it can spare
 * @property {Target[]} [targets] of its guns
 * @property {string} [idle] why it cannot fire at all
 * @property {Target[]} [blocked] in range, but behind a body
 * @property {number[][]} [lanes] that its nova cannon or wave gun would sweep
 * @property {string} [deck] the groups that it can launch, in words
 * @property {Station} [station] how it starts unless it is deployed otherwise
 * @property {Record<string, Risk>} [risks] by the move's text
 * @property {string} [helm] the key of a ship's or a missile's moves, which go in the slot named by its tag
 * @property {Point} [origin] that its moves are measured from
 * @property {boolean} [vector]
 */

/** @typedef {[text: string, dx: number, dy: number, course: number, turn: number, drive: number, rolls: boolean]} Move */

/**
 * @typedef {object} Ghost Where one's own ship will go.
 * @property {string} tag
 * @property {Point[]} track
 * @property {number} course
 * @property {number} velocity
 * @property {boolean} rolled
 * @property {string} words its order, as a sentence
 * @property {number[][]} [lanes] that its mines, discs and charges will cover
 * @property {string} [danger]
 * @property {boolean} [safe] it leaves by the safe edge
 * @property {[course: number, text: string][]} facings the other moves that end there
 * @property {[label: string, on: boolean, text: string | null][]} trims pushes and a second turn,
 *   each with the move that a press would give
 * @property {boolean} mayRoll
 * @property {Record<string, number>} [pools] of power, by name
 */

/**
 * What a side has ordered in secret, while it waits.
 * @typedef {{title: string, ghosts: Ghost[], ranked: Record<string, string[]>}} Plan
 */

/**
 * Filling the slot `by` has emptied others, which cannot go with it.
 * @typedef {{unit: Unit, by: string, lost: [key: string, line: string][]}} Clash
 */

/** @typedef {{tag: string, track: Point[], course: number, radius: number}} Flight */

/**
 * @typedef {object} Choices
 * @property {Unit[]} units
 * @property {boolean} oneAtATime an order is for one unit
 * @property {boolean} writtenAhead or for several, which the server gives in turn
 * @property {Record<string, Move[]>} helms
 * @property {Ghost[]} ghosts
 * @property {Point[][]} ahead each enemy's track if it goes straight on
 * @property {Body[]} bodies
 * @property {{tag: string, name: string, at: Point}[]} [enemies] that a plot may rank
 * @property {{tag: string, at: Point}[]} [hidden] the enemy's bogeys and cloak markers
 * @property {Record<string, string[]>} [ranked] the lists that stand, by a ship's tag or `fleet`
 * @property {string} [jumping] what jumping away means
 * @property {string} [prompt] why there is no unit
 */

/**
 * @typedef {object} Preview
 * @property {Record<string, string>} order by slot
 * @property {Ghost[]} [ghosts]
 * @property {Flight[]} [flights]
 * @property {Option[]} [options] that the order takes, since its units may be `partial`
 * @property {Record<string, Prospect>} [odds] by the target's tag
 */

export {};
