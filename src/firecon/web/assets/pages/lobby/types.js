// What the server sends the front page; /openapi.json has it in full.

/**
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} game
 * @property {string} title
 * @property {string} description
 * @property {string[]} sides
 * @property {number} turns
 * @property {Record<string, boolean>} options
 * @property {{ships: string[], fighter_groups: number, points: number}[]} forces
 * @property {object} keys
 */

/**
 * What a tab puts forward to be played.
 * @typedef {object} Proposal
 * @property {Omit<Offer, "name" | "keys">} offer
 * @property {object} source the scenario, as POST /api/games takes it
 * @property {string} [obstacle] why it cannot start yet
 */

/** @typedef {(proposal: Proposal) => void} Propose */
/** @typedef {{kind: string, labels: string[], choices: Record<string, string>}} Slots */

/**
 * A ship that a side can take.
 * @typedef {object} Recruit
 * @property {string} design
 * @property {string} name
 * @property {(Listing["slots"][number] & {chosen?: string[]})[]} slots
 * @property {number} [er_salvoes]
 * @property {object} [keys] its design, if that is not in the catalogue
 */

/**
 * @typedef {object} Listing
 * @property {Recruit[]} [ships] of a design or a fleet in the library
 * @property {string} design
 * @property {string} faction
 * @property {string} name
 * @property {string} type
 * @property {number} mass
 * @property {number} thrust
 * @property {number} hull
 * @property {number} npv
 * @property {number} cpv
 * @property {boolean} fan
 * @property {string} source
 * @property {Slots[]} slots
 */

/**
 * @typedef {object} SeatSummary
 * @property {string} side
 * @property {string} kind
 * @property {string | null} captain
 * @property {boolean} taken
 * @property {boolean} ready
 * @property {boolean} owes
 * @property {boolean} yours
 */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} name
 * @property {SeatSummary[]} seats
 * @property {boolean} begun
 * @property {number} turn
 * @property {{winner: string | null, turns: number} | null} result
 * @property {number | null} resigned
 * @property {boolean} imported
 * @property {string | null} fault
 */

export {};
