// The data of battles/choices/galactica, and what this game UI's modules share. Units go by index.

/** @import { Ask, Page } from "../contract.js" */
/** @import { Setup, Standing, Unit } from "../../../../draw/galactica/assets/units.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Allocation
 * @property {number} speed
 * @property {boolean} fire_control
 * @property {boolean} shields
 * @property {number} capacitor half points
 * @property {number[]} armed
 * @property {number} general
 * @property {number[]} specific
 * @property {number[]} repair
 */

/**
 * An instruction. A target or a value of -1 is one left out. No two direct instructions may
 * share one of their `claims`, and each also claims its unit's index. A `hindrance` is why
 * a `return to` would not land the flight.
 * @typedef {{unit: number, verb: string, target: number, values: number[], allocation?: Allocation, claims?: string[], hindrance?: string}} Line
 */

/**
 * An energy form, in half points. `capacitor` to `repair` are the most that each entry can be.
 * @typedef {object} Sheet
 * @property {Allocation} allocation
 * @property {Record<string, number>} uses
 * @property {number} spent
 * @property {number} output
 * @property {number} battery
 * @property {number} capacitor
 * @property {number} general
 * @property {number[]} specific
 * @property {number[]} repair
 * @property {number} rest the most `general` that leaves the batteries alone
 * @property {{shields?: boolean, fire_control?: boolean}} switches whether each can be changed
 * @property {{gun: number, name: string, free: boolean}[]} guns
 */

/** @typedef {{speed: number, top: number, turbo: boolean, turbos: number, sheet?: Sheet | null}} Power */
/** @typedef {{move: number, hex: number, facing: number}} Manoeuvre */
/** @typedef {{gun: number, name: string, mean: number}} Gun */
/**
 * The unit can pay for the `volley`, or for all the `spare` weapons of any one name, as well as its
 * other shots. `most` is the mean damage of all the `guns` together.
 * @typedef {{target: number, range: number, guns: Gun[], most: number, volley: number[], spare: number[]}} Shot
 */
/** @typedef {{target: number, best: number, bays: {fighters: number, hull: number}[]}} Dive */

/**
 * What a unit can be told to do at this decision. `landings`, `regroupings`, `shots` and `dives`
 * come empty, and are asked for when the unit is selected.
 * @typedef {object} Direct
 * @property {Power} [power]
 * @property {Manoeuvre[][]} [course] the legal manoeuvres for each move
 * @property {boolean} [switch]
 * @property {boolean} [wait]
 * @property {Line[]} [landings]
 * @property {{top: number, claims: string[]}} [launch]
 * @property {Line[]} [regroupings]
 * @property {Shot[]} [shots]
 * @property {[target: number, range: number]} [nearest] of its shots
 * @property {Line[]} [planned] the shots of its standing order
 * @property {{target: number, guns: number[], mean: number}[]} [firing] what it fires as things stand
 * @property {Dive[]} [dives]
 */

/**
 * @typedef {object} Own
 * @property {number} index
 * @property {number} squads
 * @property {number[]} moves_on impulses
 * @property {Line[]} standing by slot
 * @property {number[]} ranges that a new `fire within` starts with
 * @property {string[]} offers standing verbs
 * @property {Direct} direct
 * @property {Line} [home] where a flight with no ammunition would go to rearm
 */

/** @typedef {{units: number[], places: number[], distance: number, largest: number}} Ambush */

/**
 * @typedef {object} SetUp
 * @property {number} squads
 * @property {{unit: number, most: number}[]} hosts
 * @property {number[]} captive the hexes where one may be hidden
 * @property {number[]} phasers
 * @property {Ambush[]} ambushes
 */

/**
 * @typedef {object} Notation
 * @property {Record<string, string>} templates
 * @property {Record<string, string[]>} words
 * @property {Record<string, number>} slots of the standing verbs
 */

/**
 * @typedef {object} Choices
 * @property {number} impulse
 * @property {string} pace
 * @property {number | null} nearest range between the sides
 * @property {string} origin of the tables
 * @property {Notation} notation
 * @property {{range: number, wake: number, guard: number}} limits `guard` is that order's usual range
 * @property {Standing[]} standings
 * @property {string[]} tags
 * @property {Record<string, number[]>} targets the units that each standing verb may name
 * @property {Own[]} units
 * @property {SetUp | null} set_up
 */

/**
 * @typedef {object} Preview
 * @property {Line[]} lines
 * @property {string | null} pace
 * @property {number | null} wake
 * @property {number | null} hide_at
 * @property {Record<string, Direct>} direct what the order changes of each unit's choices
 */

/**
 * An open decision.
 * @typedef {object} Editor
 * @property {Page} page
 * @property {Ask} ask
 * @property {string} name
 * @property {Setup} setup
 * @property {Choices} choices
 * @property {Draft} draft
 * @property {Unit[]} units as the map has them
 * @property {Own[]} troubled those that needed new orders when it opened
 * @property {number[]} searched hexes
 * @property {number} safeEdge the side's, as `leave by` numbers it, or -1
 * @property {number[]} selected the first of which has its sheet open
 * @property {number[]} earlier those selected before a friend was clicked
 * @property {Set<string>} handed
 * @property {Set<string>} unfolded keys of the folds that are open
 * @property {number} cursor the move of a plot that a click sets
 * @property {(units: number[]) => void} select
 * @property {() => void} changed after an edit of the draft
 * @property {() => void} refresh after any other change
 */

export {};
