// What the server says of a game. These follow api/shapes.py.

/**
 * @typedef {object} Seat
 * @property {string} side its name
 * @property {"here" | "link" | "captain"} kind
 * @property {string | null} captain
 * @property {boolean} taken
 * @property {boolean} ready
 * @property {string | null} value_hash
 * @property {boolean} owes
 * @property {boolean} yours
 */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {string} name
 * @property {string} description
 * @property {Seat[]} seats
 * @property {boolean} created_here
 * @property {boolean} begun
 * @property {number} turn
 * @property {string} decision
 * @property {number[]} score
 * @property {{winner: string | null, turns: number} | null} result
 * @property {number | null} resigned
 * @property {string} commitment
 * @property {{commitment: string, key: string, values: string[]} | null} proof
 * @property {boolean} imported
 * @property {string | null} fault
 */

/** @typedef {{decisions: string[], units: string[]}} Handover */

/**
 * @typedef {object} State
 * @property {Summary} summary
 * @property {{ticket: number, to_play: boolean, choices: unknown, handover: Handover} | null} seat
 * @property {Record<string, string>} decisions their titles
 * @property {string} credit
 * @property {number} first_step
 * @property {import("../../games/contract.js").Step[]} steps
 * @property {string} trouble why the server cannot save
 * @property {string} mark
 */

/** @typedef {{host: boolean, open: boolean, public_url: string | null, network_url: string | null,
 *   captains: Record<string, string[]>}} About */

export {};
