// A quick game's order while it is being written. The offers come from battles/choices/quick.py.

import { hexName } from "../../../../draw/galactica/assets/hexes.js";

/** @import { Unit } from "../../../../draw/galactica/assets/units.js" */
/** @typedef {{verb: string, target: number, needs: number, chance: number, hits: number}} Strike */
/** @typedef {{unit: number, verb: string, target: number}} Instruction */

/**
 * @typedef {object} Offer
 * @property {number} unit
 * @property {number[]} reach hexes
 * @property {boolean} switch
 * @property {number} attacks left this turn
 * @property {Record<string, number>} most strikes of each verb, of which it uses one
 */

/** @param {Strike} strike */
export const odds = ({ chance }) => `${Math.round(chance * 100)}%`;

export class Draft {
  /** @type {Instruction[]} */
  instructions = [];
  done = false;
  /** @type {Map<string, Strike[]>} the server's answers, by `situation` */
  answers = new Map();

  /**
   * @param {boolean} moving
   * @param {Offer[]} offers
   * @param {string[]} handed
   */
  constructor(moving, offers, handed) {
    this.moving = moving;
    this.offers = offers;
    this.handed = handed;
  }

  /** @param {number | null} unit */
  offer(unit) {
    return this.offers.find((offer) => offer.unit === unit);
  }

  /**
   * @param {number} unit
   * @param {string} [verb]
   */
  given(unit, verb) {
    return this.instructions.filter((one) => one.unit === unit && (!verb || one.verb === verb));
  }

  /**
   * @param {number} unit
   * @param {string} [verb]
   */
  clear(unit, verb) {
    const dropped = this.given(unit, verb);
    this.instructions = this.instructions.filter((one) => !dropped.includes(one));
  }

  /**
   * @param {number} unit
   * @param {number} hex 0 to stay
   */
  move(unit, hex) {
    this.clear(unit, "move");
    if (hex) this.instructions.push({ unit, verb: "move", target: hex });
  }

  /** @param {number} unit */
  toggleSwitch(unit) {
    if (this.given(unit, "switch").length) this.clear(unit, "switch");
    else this.instructions.push({ unit, verb: "switch", target: 0 });
  }

  /**
   * With no attack to spare, it replaces the unit's earliest.
   * @param {Offer} offer
   * @param {Strike} strike
   */
  strike({ unit, most }, { verb, target }) {
    const kept = [...this.given(unit, verb), { unit, verb, target }].slice(-most[verb]);
    const others = this.instructions.filter((one) => one.unit !== unit || kept.includes(one));
    this.instructions = [...others, { unit, verb, target }];
  }

  /** @param {Offer} offer */
  isSpent({ unit, most }) {
    const given = this.given(unit);
    return given.length > 0 && given.length >= most[given[0].verb];
  }

  /**
   * All that a unit's strikes depend on: which it is, and its move.
   * @param {number} unit
   */
  situation(unit) {
    return JSON.stringify([unit, this.moving ? this.given(unit) : []]);
  }

  /**
   * What a unit can strike, or could after its move. Undefined until the server has said.
   * @param {number | null} unit
   */
  strikes(unit) {
    return unit === null ? undefined : this.answers.get(this.situation(unit));
  }

  /** @param {Unit[]} units */
  text(units) {
    const lines = this.instructions.map(
      (one) => `${units[one.unit].card.tag} ${words(one, units)}`,
    );
    return [...lines, ...(this.done && lines.length ? ["done"] : [])].join("; ");
  }
}

/**
 * @param {Instruction} instruction
 * @param {Unit[]} units
 */
export function words({ verb, target }, units) {
  if (verb === "switch") return verb;
  return `${verb} ${verb === "move" ? hexName(target) : units[target].card.tag}`;
}
