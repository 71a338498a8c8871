// The order being written, and its text.

import { hexName } from "../../../../draw/galactica/assets/hexes.js";

/** @import { Allocation, Choices, Direct, Editor, Line, Own, Preview } from "./types.js" */

export const NONE = -1;
export const [HELM, GUNS, QSE, DIVE, BAY] = [0, 1, 2, 3, 4];

/** @type {(unit: number, verb: string, target?: number, values?: number[]) => Line} */
export const line = (unit, verb, target = NONE, values = []) => ({ unit, verb, target, values });

/**
 * Give a unit these direct instructions, or none to leave it to its standing orders.
 * @type {(editor: Editor, unit: number, ...lines: Line[]) => void}
 */
export function instruct({ draft, changed }, unit, ...lines) {
  /** @param {Line} given */
  const claimsOf = (given) => [`${given.unit}`, ...(given.claims ?? [])];
  const taken = lines.flatMap(claimsOf);
  // Of two instructions with one claim, the newer stands.
  /** @param {Line} old */
  const ousted = (old) => old.unit === unit || claimsOf(old).some((one) => taken.includes(one));
  const kept = draft.lines.filter((old) => draft.slotOf(old) !== NONE || !ousted(old));
  draft.lines = [...kept, ...lines];
  changed();
}

/** @param {Own} own */
export const canAct = (own) => Object.keys(own.direct).length > 0;

/**
 * The units to show first: those about to fire, or else those that can act. A ship nearly always
 * has some distant shot, so of units that merely could fire, only the closest is given.
 * @param {Choices} choices
 */
export function mostUrgent({ units }) {
  const firing = units.filter(({ direct }) => direct.planned?.length);
  if (firing.length) return firing;
  /** @param {Own} own */
  const range = ({ direct }) => direct.nearest?.[1] ?? 0;
  const able = units.filter(canAct).sort((a, b) => range(a) - range(b));
  return able[0]?.direct.nearest ? able.slice(0, 1) : able;
}

/** @param {number[]} indices */
const numbered = (indices) => indices.map((index) => index + 1).join(",");

/** @param {Allocation} allocation */
function allocationText({ speed, capacitor, armed, general, specific, repair, ...on }) {
  /** @type {(use: string, points: number[]) => string[]} */
  const byShield = (use, points) => points.map((by, n) => (by ? `${use} ${n + 1} by ${by}` : ""));
  const parts = [
    `energy speed ${speed}`,
    capacitor && `capacitor ${capacitor / 2}`,
    armed.length && `arm ${numbered(armed)}`,
    general && `general ${general}`,
    ...byShield("reinforce", specific),
    ...byShield("repair", repair),
    !on.shields && "no shields",
    !on.fire_control && "no fire control",
  ];
  return parts.filter(Boolean).join(" ");
}

export class Draft {
  /** @type {Line[]} */
  lines = [];
  /** @type {string | null} */
  pace = null;
  /** @type {number | null} */
  wake = null;
  /** @type {number | null} the captive's hex */
  hideAt = null;
  /** @type {Preview["direct"]} */
  #previewed = {};
  /** @type {Map<number, Direct>} the lists that `choices` left empty, by unit */
  details = new Map();
  #choices;

  /** @param {Choices} choices */
  constructor(choices) {
    this.#choices = choices;
  }

  /**
   * Direct instructions share the slot NONE.
   * @param {Line} given
   */
  slotOf(given) {
    return this.#choices.notation.slots[given.verb] ?? NONE;
  }

  /** @type {(unit: number, slot?: number) => Line[]} */
  given = (unit, slot = NONE) =>
    this.lines.filter((other) => other.unit === unit && this.slotOf(other) === slot);

  /** @type {(own: Own, slot: number) => Line} */
  standing = (own, slot) => this.given(own.index, slot).at(-1) ?? own.standing[slot];

  /** @type {(own: Own) => Direct} */
  direct = (own) => ({
    ...own.direct,
    ...this.details.get(own.index),
    ...(this.lines.some(({ unit }) => unit === own.index) && this.#previewed[own.index]),
  });

  /** @param {Line} given which takes the place of any other in its slot */
  put(given) {
    const old = this.given(given.unit, this.slotOf(given));
    this.lines = [...this.lines.filter((other) => !old.includes(other)), given];
  }

  /**
   * @param {Preview} preview
   * @param {boolean} adopt
   */
  previewed(preview, adopt) {
    this.#previewed = preview.direct;
    const { lines, pace, wake, hide_at: hideAt } = preview;
    if (adopt) Object.assign(this, { lines, pace, wake, hideAt });
    for (const { unit, target, hindrance } of lines.filter((given) => given.hindrance)) {
      const [helm] = this.given(unit, HELM);
      if (helm?.target === target) helm.hindrance = hindrance;
    }
  }

  /**
   * An instruction without its tag, by the server's template for the verb.
   * @param {Line} given
   */
  phrase({ verb, target, values, allocation }) {
    if (allocation) return allocationText(allocation);
    const { tags, notation } = this.#choices;
    const rest = [...values];
    /** @param {string} slot */
    const word = (slot) => {
      if (slot === "unit") return tags[target] ?? "";
      if (slot === "nths") return numbered(values);
      if (slot === "moves") return values.map((move) => notation.words.moves[move]).join(" ");
      const value = rest.shift() ?? NONE;
      if (value === NONE) return "";
      if (slot === "hex") return hexName(value);
      return notation.words[slot]?.[value] ?? `${slot === "nth" ? value + 1 : value}`;
    };
    return notation.templates[verb]
      .replace(/\{(\w+)\}/g, (_, slot) => word(slot) || "?")
      .replace(/\[(.*?)\]/g, (_, part) => (part.includes("?") ? "" : part));
  }

  /** @param {Line[]} lines */
  #written(lines) {
    return [...lines]
      .sort((a, b) => a.unit - b.unit)
      .map((given) => `${this.#choices.tags[given.unit]} ${this.phrase(given)}`);
  }

  /**
   * These units' part of the order.
   * @param {Own[]} owns
   */
  textOf(owns) {
    const units = new Set(owns.map(({ index }) => index));
    return this.#written(this.lines.filter(({ unit }) => units.has(unit))).join("; ");
  }

  text() {
    const lines = this.#written(this.lines);
    if (this.hideAt) lines.push(`hide at ${hexName(this.hideAt)}`);
    if (this.pace) lines.push(`pace ${this.pace}`);
    if (this.wake) lines.push(`wake in ${this.wake}`);
    return lines.join("; ");
  }
}
