// The view that `battles/companion/galactica/` sends, and what each screen is given.

/** @import { Unit } from "../../../../../draw/galactica/assets/units.js" */
/** @import { Shell, View } from "../../../pages/companion/contract.js" */
/** @import { Power } from "../../galactica/types.js" */

/** @typedef {{manoeuvre: string, hex: number, facing: number}} Move */
/** @typedef {{part: string, name: string, left: number, built: number}} Part */

/**
 * @typedef {object} Secrets
 * @property {number[]} ordinary each fighter's boxes
 * @property {number[]} squads
 * @property {number} capacitor
 * @property {number} battery
 * @property {number} general
 * @property {number[]} specific
 */

/**
 * `hex` is 0 unless the companion knows it.
 * @typedef {object} Kept
 * @property {number} index
 * @property {number} seat
 * @property {number} turn_mode
 * @property {number[]} moves_on impulses
 * @property {Part[]} parts
 * @property {(Move & {impulse: number})[]} flown while phased
 * @property {Secrets} [secrets] of the side's own
 */

/** @typedef {Unit & Kept} Counter */

/**
 * @typedef {object} Choice What one unit can do on this impulse.
 * @property {number} unit
 * @property {number[]} targets
 * @property {{target: number, bays: {fighters: number, hull: number}[]}[]} dives
 * @property {{target: number, bay: number}[]} landings
 * @property {number | null} launch its top speed
 * @property {boolean} switch
 * @property {{most: number, written: (Move & {move: number})[], next: (Move & {move: number})[]} | null} plot
 */

/**
 * @typedef {object} SetUp
 * @property {number} squads
 * @property {{unit: number, most: number}[]} holders
 * @property {number[]} may_phase
 * @property {{units: number[], distance: number}[]} ambushes
 * @property {number} largest flight
 * @property {number[]} captive hexes
 */

/**
 * @typedef {object} Play
 * @property {string} phase deploy, energy, impulse or over
 * @property {number} turn
 * @property {number} impulse
 * @property {number | null} next_stop past the last impulse, it ends the turn
 * @property {number[]} awaited
 * @property {boolean} done
 * @property {number[]} score
 * @property {Omit<Counter, "card">[]} units
 * @property {{unit: number, hexes: number}[]} moves in order
 * @property {{unit: number, target: number, range: number, guns: number[]}[]} shots declared
 * @property {{text: string, units: number[]}[]} areas goals that need a hex
 * @property {SetUp | null} set_up
 * @property {(Power & {unit: number, whole: boolean})[]} energy
 * @property {Choice[]} choices
 */

/**
 * @typedef {object} Context It is kept up to date.
 * @property {View} view
 * @property {Play} play
 * @property {Counter[]} units
 * @property {Counter[]} before the last damage
 * @property {number} impulses in a turn
 * @property {Shell["act"]} act
 * @property {Shell["ask"]} ask
 * @property {Shell["putDown"]} putDown
 * @property {() => void} draw
 * @property {(unit: number) => void} openSheet
 */

/** @typedef {(context: Context) => () => {body: HTMLElement[], foot: HTMLElement[]}} MakeScreen */

export {};
