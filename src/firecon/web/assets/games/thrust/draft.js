// The order being written: an instruction for each slot that is filled.

import { sum } from "../../../../draw/assets/format.js";
import { pointIn } from "./areas.js";
import { canPay } from "./power.js";

/** @import { Lens, Point } from "../../../../draw/assets/types.js" */
/** @import { Choices, Clash, Flight, Option, Preview, Slot, Unit } from "./types.js" */

const FEW = 12; // units, which is also the most that the server will detail at once

/** @param {string} key */
const tagOf = (key) => key.split(" ")[0];

/**
 * Weapons with one target share a line, as players write them: `B1 fire 1,2 at R3`.
 * @param {string[]} lines
 */
function joined(lines) {
  /** @type {Map<string, string[]>} */
  const shared = new Map();
  for (const line of lines) {
    const [, head, weapon, tail] = line.match(/^(\w+ fire )(\d+)( .*)$/) ?? [];
    const key = head ? `${head}\n${tail}` : line;
    shared.set(key, [...(shared.get(key) ?? []), weapon]);
  }
  return [...shared].map(([key, weapons]) => key.replace("\n", `${weapons}`)).join("; ");
}

export class Draft {
  /** @type {Map<string, string>} */
  lines = new Map();
  /** @type {Flight[]} */
  flights = [];
  /** @type {Preview["odds"]} of the shots as they stand, once the server has said */
  odds;
  /** @type {Map<string, Point>} where groups were last drawn, by tag */
  tokens = new Map();
  /** @type {Unit | undefined} */
  unit;
  /** Which of the unit's slots the next click on the table fills. */
  slot = "";
  /** The next preview is of the captain's order, and is to fill the form. */
  adopting = false;
  /** The order that choosing a ship gave it, while the player has not changed that. */
  offered = "";
  /** The player has left fire to the captain, as by post. */
  captainFires = false;
  /** @type {Clash | undefined} the chosen unit's last */
  clash;
  /** @type {Map<Unit, Map<string, string>>} orders that the player left to look at another unit */
  #drafts = new Map();
  /** @type {Map<string, Option>} every option that the server has described, by its text */
  #options = new Map();
  /** @type {Set<Unit>} */
  #asked = new Set();

  /**
   * @param {string} name of the decision
   * @param {Choices} choices
   * @param {string[]} handed
   */
  constructor(name, choices, handed) {
    this.name = name;
    this.choices = choices;
    this.handed = new Set(handed);
    this.ghosts = new Map(choices.ghosts.map((ghost) => [ghost.tag, ghost]));
    /** Its forms are menus and nothing else, so a few can be checked at a glance. */
    this.menusOnly =
      !choices.oneAtATime && choices.units.some(({ helm, slots }) => !helm && !slots[0]?.area);
    this.#learn(choices.units);
  }

  /** @param {Unit[]} units */
  #learn(units) {
    for (const { options, area } of units.flatMap(({ slots }) => slots)) {
      if (area) area.bodies = this.choices.bodies;
      for (const option of options) this.#options.set(option.text, option);
    }
  }

  /** @param {Unit} unit */
  isOpen(unit) {
    const all = this.menusOnly && this.choices.units.length <= FEW;
    return !this.handed.has(unit.tag) && (all || unit === this.unit);
  }

  /** The units to ask the server about now. Each is given once, unless `retry` is told of it. */
  wanted() {
    const { units } = this.choices;
    const shown = units.filter((unit) => units.length <= FEW || unit === this.unit);
    const wanted = shown.filter((unit) => unit.partial && !this.#asked.has(unit));
    for (const unit of wanted) this.#asked.add(unit);
    return wanted;
  }

  /** @param {Unit[]} units */
  retry(units) {
    for (const unit of units) this.#asked.delete(unit);
  }

  /** @type {(units: Unit[], details: Record<string, unknown>) => void} */
  complete(units, details) {
    for (const unit of units) Object.assign(unit, details[unit.tag]);
    this.#learn(units);
  }

  /** Those not left to the captain. */
  get own() {
    return this.choices.units.filter(({ tag }) => !this.handed.has(tag));
  }

  /** @param {Unit | undefined} unit */
  select(unit) {
    const { oneAtATime, writtenAhead } = this.choices;
    if (oneAtATime && !writtenAhead && unit !== this.unit) {
      if (this.unit && this.offered !== this.text()) this.#drafts.set(this.unit, this.lines);
      this.lines = new Map(unit && this.#drafts.get(unit));
      this.offered = "";
    }
    this.unit = unit;
    this.clash = undefined;
    this.slot = unit?.slots.find(({ area }) => area && !area.strip)?.key ?? "";
  }

  /** @param {Unit} unit */
  isEdited(unit) {
    return this.#drafts.has(unit);
  }

  /** @param {1 | -1} step to the next unit, or the one before */
  neighbour(step) {
    const { own, unit } = this;
    return own.at(((unit ? own.indexOf(unit) : -1) + step) % own.length);
  }

  /**
   * Where a ship or a missile will go.
   * @param {Unit} unit
   */
  planOf(unit) {
    return this.flights.find(({ tag }) => tag === unit.tag) ?? this.ghosts.get(unit.tag);
  }

  /** By post one order answers for every ship, so that the phase takes one visit. */
  get allAtOnce() {
    return this.name === "launch" && this.captainFires;
  }

  /** @type {(lens: Lens, at: Point, tag?: string) => Point} */
  pixelOf(lens, at, tag = "") {
    return this.tokens.get(tag) ?? lens.project(pointIn(this.lines.get(`${tag} at`)) ?? at);
  }

  /** The dangers that the order runs, a line for each ship that is not the captain's. */
  warnings() {
    if (!["plot", "deploy"].includes(this.name)) return [];
    const when = this.name === "deploy" ? ", if it goes straight on" : "";
    return this.own.flatMap(({ tag }) => {
      const danger = this.ghosts.get(tag)?.danger;
      return [
        ...(danger ? [`${tag}${when}: ${danger}.`] : []),
        ...(this.lines.has(`${tag} jump`)
          ? [`${tag} will jump away, and cannot be recalled.`]
          : []),
      ];
    });
  }

  text() {
    const lines = [...this.lines].filter(([key]) => !this.handed.has(tagOf(key)));
    const idle = this.allAtOnce ? this.own.filter((unit) => !this.linesOf(unit).length) : [];
    for (const { tag } of idle) lines.push([tag, `${tag} hold`]);
    // An empty order would give up the go of every unit, and not only this one's.
    if (!lines.length && this.choices.oneAtATime && this.unit) return `${this.unit.tag} hold`;
    return joined(lines.map(([, line]) => line));
  }

  /** @param {Slot} slot */
  chosen(slot) {
    return slot.options.find(({ text }) => text === this.lines.get(slot.key));
  }

  /** @param {Unit} unit */
  allChosen(unit) {
    return this.linesOf(unit).flatMap((line) => this.#options.get(line) ?? []);
  }

  /** @param {Unit} unit */
  linesOf({ tag }) {
    return [...this.lines].filter(([key]) => tagOf(key) === tag).map(([, line]) => line);
  }

  /** @param {Unit} unit */
  clear({ tag }) {
    for (const key of [...this.lines.keys()]) if (tagOf(key) === tag) this.lines.delete(key);
    this.clash = undefined;
  }

  /** Puts back what the last clash cancelled, in place of what cancelled it. */
  undo() {
    const { clash } = this;
    if (!clash) return;
    const { unit, lost } = clash;
    for (const [key, line] of lost) this.set(unit, key, line);
    this.clash = undefined;
  }

  /**
   * Fill or empty a slot, and empty those that cannot go with it.
   * @param {Unit} unit
   * @param {string} key
   * @param {string} text
   */
  set(unit, key, text) {
    if (text) {
      const barred = unit.slots.flatMap(({ key: other, bars = [] }) =>
        other === key ? bars : bars.includes(key) ? [other] : [],
      );
      const lost = [...this.lines].filter(([other]) => barred.includes(other));
      for (const [other] of lost) this.lines.delete(other);
      if (lost.length) this.clash = { unit, by: key, lost };
      this.lines.set(key, text);
    } else this.lines.delete(key);
    for (const [other, line] of this.lines) {
      if (!this.#engaged(other, this.#options.get(line)?.needs)) this.lines.delete(other);
    }
  }

  /** @type {(key: string, needs: string[] | undefined) => boolean} */
  #engaged(key, needs) {
    if (!needs?.length) return true;
    const engaged = [...this.lines]
      .filter(([other]) => other !== key && !this.handed.has(tagOf(other)))
      .flatMap(([, line]) => this.#options.get(line)?.target?.split(",") ?? []);
    return needs.every((tag) => engaged.includes(tag));
  }

  /** @type {(unit: Unit, slot: Slot, option: Option) => boolean} */
  allows(unit, slot, option) {
    const others = unit.slots.flatMap((other) =>
      other === slot ? [] : (this.chosen(other) ?? []),
    );
    const claims = new Map([...others, option].map(({ claim, cost }) => [claim, cost ?? 1]));
    // A needle's claim, such as R1/4, serves for R1 too.
    for (const claim of [...claims.keys()]) {
      if (claim?.includes("/")) claims.delete(claim.split("/")[0]);
    }
    const { turret, target } = option;
    if (turret && others.some((other) => other.turret === turret && other.target !== target)) {
      return false;
    }
    const used = sum([...claims].map(([claim, cost]) => (claim ? cost : 0)));
    const paid = canPay(unit, [...others, option]);
    return paid && used <= (unit.limit ?? 0) && this.#engaged(slot.key, option.needs);
  }

  /**
   * @param {Preview} preview
   * @param {boolean} adopt
   */
  take({ order, ghosts, flights, options, odds }, adopt) {
    this.odds = odds;
    if (ghosts) this.ghosts = new Map(ghosts.map((ghost) => [ghost.tag, ghost]));
    if (flights) this.flights = flights;
    for (const option of options ?? []) this.#options.set(option.text, option);
    if (!adopt) return;
    this.adopting = false;
    const first = tagOf(Object.keys(order)[0] ?? "");
    const unit = this.own.find(({ tag }) => tag === first);
    if (this.choices.oneAtATime) this.select(unit ?? (this.allAtOnce ? this.unit : undefined));
    this.offered = "";
    this.clash = undefined;
    this.lines = new Map(Object.entries(order).filter(([, line]) => !line.endsWith(" hold")));
  }
}
