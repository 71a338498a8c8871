// Changes to a battle's units that take more than one key: adding, moving, naming and removing.

import { clamp } from "../../../../draw/assets/figures.js";
import { hexName } from "../../../../draw/galactica/assets/hexes.js";
import {
  countOf,
  entriesOf,
  hexesOf,
  hexKey,
  listOf,
  mapOf,
  namesOf,
  oneOrList,
  put,
  without,
} from "./keys.js";
import { followName } from "./references.js";

/** @import { HexCatalogue, HexDesign } from "#api" */
/** @import { Keys } from "../../ui/draft.js" */
/** @import { Entry } from "./keys.js" */

const AMBUSH = 8; // hexes from the enemy, to begin with
const SQUADRONS = ["Blue", "Red", "Silver Spar", "Green", "Gold", "Bronze"];
/** @type {Record<string, string[]>} */
const SHIPS = {
  battlestar: ["Galactica", "Pegasus", "Atlantia", "Columbia", "Pacifica"],
  civilian: ["Rising Star", "Gemini", "Celestra", "Astrodon"],
};

export class Edits {
  /**
   * @param {Keys} keys changed in place
   * @param {HexCatalogue} catalogue
   */
  constructor(keys, catalogue) {
    this.keys = keys;
    this.catalogue = catalogue;
  }

  get entries() {
    return entriesOf(this.keys, this.catalogue);
  }

  /** @type {(place: string) => Entry} */
  at = (place) => this.entries.filter((entry) => entry.place === place)[0];

  /** @type {(line: Keys) => string} */
  placeOf = (line) => this.entries.filter((entry) => entry.line === line)[0].place;

  /** @param {HexDesign} design */
  freeName(design) {
    const taken = new Set(this.entries.flatMap(namesOf));
    const vipers = design.fighters && design.name.includes("Viper");
    const names = vipers ? SQUADRONS.map((name) => `${name} Squadron`) : (SHIPS[design.key] ?? []);
    const noun = design.name + (design.fighters ? " flight" : "");
    const numbered = Array.from({ length: taken.size + 1 }, (_, n) => `${noun} ${n + 1}`);
    return [...names, ...numbered].filter((name) => !taken.has(name))[0];
  }

  /**
   * In line abreast on its own side of the map, with fighters in front and civilians behind.
   * @param {number} side
   * @param {HexDesign} design
   */
  freeHex(side, { fighter, civilian }) {
    const [columns, rows] = mapOf(this.keys, this.catalogue);
    const taken = new Set(this.entries.flatMap(({ line }) => listOf(line.at)));
    const step = Math.ceil(rows / 12);
    const depth = Math.round(columns / 5) + step * (fighter ? 1 : civilian ? -1 : 0);
    const hexes = [0, 1, -1, 2, -2].flatMap((rank) => {
      const column = clamp(side ? columns + 1 - depth - rank : depth + rank, 1, columns);
      return [0, -1, 1, -2, 2, -3, 3, -4, 4].map((file) => {
        return hexName(column * 100 + clamp(Math.ceil(rows / 2) + file * step, 1, rows));
      });
    });
    return hexes.find((hex) => !taken.has(hex)) ?? hexes[0];
  }

  /**
   * @param {number} side
   * @param {HexDesign} design
   * @param {string} [start] as `start` takes it
   */
  add(side, design, start = "map") {
    const own = this.keys.sides[side];
    if (design.takes.includes("orders")) {
      if (design.civilian) own.safe_edge ??= ["east", "west"][side];
      return this.#settle(side, { design: design.key, name: this.freeName(design) }, design, start);
    }
    // With no facing or orders to tell them apart, like units share a line.
    const like = this.entries.find(({ side: its, line }) => {
      return its === side && line.design === design.key && Object.keys(line).length === 2;
    });
    if (!like) return this.#settle(side, { design: design.key }, design, start);
    this.setCount(like.place, countOf(like.line) + 1);
    return like.place;
  }

  /** @type {(side: number, line: Keys, design: HexDesign, start: string | Keys) => string} */
  #settle(side, line, design, start) {
    const carrier = typeof start === "string" ? this.at(start)?.line : start;
    if (carrier) carrier.aboard = [...listOf(carrier.aboard), line];
    else this.keys.sides[side].units.push(line);
    if (start === "ambush") {
      line.ambush = AMBUSH;
      put(line, "qse", !design.qse);
    } else if (!carrier) {
      line.at = this.freeHex(side, design);
      if (design.takes.includes("facing")) line.facing = "CF"[side];
    }
    return this.placeOf(line);
  }

  /**
   * @param {string} place
   * @param {string} start "map", "ambush", or the place of a ship to be aboard
   */
  start(place, start) {
    const { side, line, design } = this.at(place);
    const carrier = this.at(start)?.line; // before the places shift
    line.count = countOf(line);
    this.#detach(place);
    const lapsed = ["at", "facing", "speed", "ambush", "may_start_phased", "arrives"];
    for (const key of [...lapsed, "top_speeds", "launches_from"]) delete line[key];
    put(line, "count", line.count, 1);
    return this.#settle(side, line, design, carrier ?? start);
  }

  /** @param {string} place */
  #detach(place) {
    const { side, line, carrier } = this.at(place);
    if (carrier) put(carrier, "aboard", without(carrier.aboard, line));
    else this.keys.sides[side].units = without(this.keys.sides[side].units, line);
  }

  /** @param {string} place */
  remove(place) {
    this.#detach(place);
    return "";
  }

  /** @type {(place: string, count: number) => void} */
  setCount(place, count) {
    const entry = this.at(place);
    const { side, line, design } = entry;
    const [hexes, names] = [hexesOf(line), namesOf(entry)].map((all) => all.slice(0, count));
    const placed = hexes.length > 0;
    delete line.count;
    for (let n = names.length; n <= count; n++) {
      if (placed) line.at = oneOrList(hexes);
      if (line.name) line.name = oneOrList(names);
      if (n === count) break;
      hexes.push(this.freeHex(side, design));
      names.push(this.freeName(design));
    }
    if (!placed) put(line, "count", count, 1);
  }

  /**
   * Orders and goals that named the unit follow it.
   * @type {(place: string, nth: number, name: string) => void}
   */
  rename(place, nth, name) {
    const entry = this.at(place);
    const { line, design } = entry;
    const old = namesOf(entry)[nth];
    if (Array.isArray(line.name)) line.name[nth] = name || design.name;
    else put(line, "name", name);
    if (this.entries.flatMap(namesOf).includes(old)) return;
    followName(this.keys, old, name || design.name);
  }

  /**
   * What stands in the east half keeps its distance from that edge, and the middle row stays so.
   * @param {number[]} size
   */
  resize([columns, rows]) {
    const [wide, high] = mapOf(this.keys, this.catalogue);
    const down = Math.ceil(rows / 2) - Math.ceil(high / 2);
    /** @param {string} hex */
    const moved = (hex) => {
      const column = Math.floor(+hex / 100);
      const across = column > wide / 2 ? column + columns - wide : column;
      return hexName(clamp(across, 1, columns) * 100 + clamp((+hex % 100) + down, 1, rows));
    };
    for (const { units, goals } of this.keys.sides) {
      for (const line of [...units, ...listOf(goals)]) {
        put(line, hexKey(line), oneOrList(listOf(line[hexKey(line)]).map(moved)));
      }
    }
    put(this.keys, "map", [columns, rows], this.catalogue.defaults.map);
  }
}
