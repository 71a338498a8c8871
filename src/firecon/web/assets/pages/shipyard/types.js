// What the shipyard's API sends.

/**
 * @typedef {Record<string, any>} Keys those of a ship file or a fleet file, or of a part of one
 * @typedef {"design" | "fleet"} Kind
 * @typedef {{kind: Kind, keys: Keys}} Paper
 * @typedef {{npv: number, cpv: number, playable: boolean, keys: Keys, fan?: boolean,
 *   source?: string}} Priced
 * @typedef {Priced & {id: string, kind: Kind, revision: number, updated: number,
 *   designs: Priced[]}} Entry
 * @typedef {Priced & {design: string}} Published
 * @typedef {{mass: number, runs: string[][]}} Mount
 * @typedef {{mounts: Mount[], weight: string, keys: Keys}} Variant
 * @typedef {{kind: string, name: string, group: string, classed: boolean, sized: boolean,
 *   variants: Variant[]}} Part
 * @typedef {{parts: Part[], arcs: string[], rows: number[], drives: string[], blank: Keys,
 *   ships: Published[]}} Stock
 * @typedef {{item: string, count: number, mass: number, npv: number, cpv: number,
 *   working: string}} Line
 * @typedef {{lines: Line[], problems: string[], mass_used: number, npv: number, cpv: number,
 *   npv_loaded: number, cpv_loaded: number}} Bill
 * @typedef {{bill: Bill, rows: number, cautions: string[],
 *   least_mass: number | null, break_points: string[],
 *   sheet: import("../../../../draw/sheets/assets/sheet.js").Sheet}} Appraisal
 * @typedef {{kind: string, labels: string[], choices: Record<string, string>,
 *   chosen: string[]}} Slots
 * @typedef {{design: string, type: string, points: number, slots: Slots[], er_salvoes: number,
 *   most_er_salvoes: number, problems: string[]}} PricedLine
 */

export {};
