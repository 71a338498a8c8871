// Finding things in a scenario's keys. A place is written as the server writes it, counting from 1:
// "sides[2].units[1].aboard[3]".

/** @import { HexCatalogue, HexDesign } from "#api" */
/** @import { Keys } from "../../ui/draft.js" */

/**
 * A line of units, or of flights aboard.
 * @typedef {{place: string, side: number, line: Keys, design: HexDesign, carrier?: Keys}} Entry
 */

/** @type {(value: any) => any[]} a file may give one value for a list of one */
export const listOf = (value) => [value ?? []].flat();

/** @type {<T>(values: T[]) => T | T[]} */
export const oneOrList = (values) => (values.length === 1 ? values[0] : values);

/** @type {(side: number, key?: string, row?: number) => string} */
export const placeOf = (side, key, row) =>
  `sides[${side + 1}]${key ? `.${key}` : ""}${row === undefined ? "" : `[${row + 1}]`}`;

/** @param {string} place */
export const sideOf = (place) => Number(place.startsWith(placeOf(1)));

/** @type {(keys: Keys, place: string) => Keys} undefined if it is gone */
export const find = (keys, place) =>
  [...place.matchAll(/(\w+)\[(\d+)\]/g)].reduce((part, [, key, n]) => part?.[key]?.[+n - 1], keys);

/**
 * Sets a key, or leaves it out of the file if its value goes without saying.
 * @type {(table: Keys, key: string, value: unknown, usual?: unknown) => void}
 */
export function put(table, key, value, usual) {
  const plain = usual === undefined ? !value || !listOf(value).length : `${value}` === `${usual}`;
  if (plain) delete table[key];
  else table[key] = value;
}

/** @type {(list: Keys[], item: Keys) => Keys[]} */
export const without = (list, item) => list.filter((other) => other !== item);

/** @type {(catalogue: HexCatalogue, key: string) => HexDesign} */
const designOf = ({ designs }, key) =>
  designs.find((design) => design.key === key) ?? { ...designs[0], key, name: key, takes: [] };

/** @param {Keys} line */
export const countOf = (line) =>
  line.count ?? Math.max(1, listOf(line.at).length, listOf(line.name).length);

/** @type {(line: Keys) => string[]} one for each unit on the map */
export function hexesOf(line) {
  const hexes = listOf(line.at);
  return hexes.length === 1 ? Array(countOf(line)).fill(hexes[0]) : hexes;
}

/** @type {(entry: Entry) => string[]} one for each unit */
export const namesOf = ({ line, design }) =>
  Array.isArray(line.name) ? line.name : Array(countOf(line)).fill(line.name ?? design.name);

/** @type {(line: Keys) => string[]} its standing orders, singly spaced */
export const ordersOf = (line) =>
  `${line.orders ?? ""}`
    .split(/[;\n]/)
    .map((order) => order.trim().replace(/\s+/g, " "))
    .filter(Boolean);

/** @type {(keys: Keys, catalogue: HexCatalogue) => Entry[]} */
export const entriesOf = (keys, catalogue) =>
  listOf(keys.sides).flatMap(({ units }, side) =>
    listOf(units).flatMap((line, row) => {
      const place = placeOf(side, "units", row);
      const aboard = listOf(line.aboard).map((flight, berth) => ({
        place: `${place}.aboard[${berth + 1}]`,
        line: flight,
        carrier: line,
      }));
      return [{ place, line }, ...aboard].map((entry) => {
        return { ...entry, side, design: designOf(catalogue, entry.line.design) };
      });
    }),
  );

/**
 * The units that an order can name, because no other has their name.
 * @param {Entry[]} entries
 * @param {Keys} keys
 */
export function namedUnits(entries, keys) {
  const all = entries.flatMap((entry) => namesOf(entry).map((name) => ({ ...entry, name })));
  return all.filter(({ name, line, design, carrier }) => {
    const split = line.ambush !== undefined || (design.fighters && keys.options?.small_scale);
    const repeated = carrier && countOf(carrier) > 1;
    return !split && !repeated && all.filter((other) => other.name === name).length === 1;
  });
}

/** @type {(keys: Keys, catalogue: HexCatalogue) => [columns: number, rows: number]} */
export const mapOf = (keys, { defaults }) => keys.map ?? defaults.map;

/** @type {(part: Keys) => string} the key that holds a line's or a goal's hexes */
export const hexKey = (part) => (part.places ? "places" : "at");
