// Orders and goals refer to units by name or by tag. These keep each one pointing at its unit.

import { capital } from "../../../../draw/assets/format.js";
import { entriesOf, listOf, namesOf, oneOrList, ordersOf, put } from "./keys.js";

/** @import { HexCatalogue } from "#api" */
/** @import { Keys } from "../../ui/draft.js" */
/** @typedef {Map<string, string>} Renaming new names or tags, by the old ones in lower case */

// As in files/galactica/starting_orders.py. The middle part is the unit.
const NAMING =
  /^((?:pursue|escort|guard|avoid|return to|dive on|fire within [\w ]*?at) )(.+?)( (?:at|within|bay) \d+| only|)$/i;

/** @type {(keys: Keys, renaming: Renaming) => void} an order whose unit becomes "" is dropped */
function renameInOrders(keys, renaming) {
  const lines = listOf(keys.sides).flatMap(({ units }) => listOf(units));
  for (const line of lines.flatMap((ship) => [ship, ...listOf(ship.aboard)])) {
    const old = ordersOf(line);
    const orders = old.map((order) => {
      const [, verb, unit = "", rest] = NAMING.exec(order) ?? [];
      const name = renaming.get(unit.toLowerCase());
      return name === undefined ? order : name && verb + name + rest;
    });
    if (`${orders}` !== `${old}`) put(line, "orders", orders.filter(Boolean).join("; "));
  }
}

/** @type {(keys: Keys, renaming: Renaming) => void} */
function renameInGoals(keys, renaming) {
  for (const goal of listOf(keys.sides).flatMap((side) => listOf(side.goals))) {
    const of = listOf(goal.of).map((name) => renaming.get(name.toLowerCase()) ?? name);
    put(goal, "of", oneOrList(of));
  }
}

/** @type {(keys: Keys, old: string, name: string) => void} */
export function followName(keys, old, name) {
  const renaming = new Map([[old.toLowerCase(), name]]);
  renameInOrders(keys, renaming);
  renameInGoals(keys, renaming);
}

/** @type {(keys: Keys) => string[]} by side, as in core/tags.py */
function tagPrefixes({ sides }) {
  const choices = [/^[A-LN-Z]{2}$/, /^[A-Za-z]+$/].map((allowed, n) => {
    const pair = listOf(sides).map(({ name = "" }) => name.trim().slice(0, n + 1));
    const [first, second] = pair.map((start) => capital(start.toLowerCase()));
    return first !== second && allowed.test(first + second) && [first, second];
  });
  return choices[0] || choices[1] || ["A", "B"];
}

/**
 * Every counter in the order of its tag. `which` tells it from the others of its line.
 * @type {(keys: Keys, catalogue: HexCatalogue) => {line: Keys, which: string, name: string, tag: string}[]}
 */
function countersOf(keys, catalogue) {
  const entries = entriesOf(keys, catalogue);
  return tagPrefixes(keys).flatMap((prefix, side) => {
    const placed = entries.filter((entry) => entry.side === side && !entry.carrier);
    const flights = placed.flatMap((entry) => {
      const aboard = entries.filter(({ carrier }) => carrier === entry.line);
      return namesOf(entry).flatMap((name, nth) => [
        { ...entry, name, which: `${nth} 0` },
        ...aboard.flatMap((flight) =>
          namesOf(flight).map((name, n) => ({ ...flight, name, which: `${n} ${nth}` })),
        ),
      ]);
    });
    const counters = flights.flatMap(({ line, design, name, which }) => {
      const split = design.fighters && (line.ambush !== undefined || keys.options?.small_scale);
      const length = split ? (line.fighters ?? design.fighters) - (line.fighters_lost ?? 0) : 1;
      return Array.from({ length }, (_, n) => ({ line, name, which: `${which} ${n}` }));
    });
    return counters.map((counter, n) => ({ ...counter, tag: `${prefix}${n + 1}` }));
  });
}

/**
 * Makes an edit, which may change the tags. An order about a unit that it removes is dropped.
 * A goal is left naming that unit, so that the server reports a fault.
 * @type {(keys: Keys, catalogue: HexCatalogue, edit: () => void) => void}
 */
export function followUnits(keys, catalogue, edit) {
  const before = countersOf(keys, catalogue);
  edit();
  const after = countersOf(keys, catalogue);
  const names = new Set(after.map(({ name }) => name.toLowerCase()));
  /** @type {Renaming[]} */
  const [inOrders, inGoals] = [new Map(), new Map()];
  for (const { line, which, name, tag } of before) {
    if (!names.has(name.toLowerCase())) inOrders.set(name.toLowerCase(), "");
    const now = after.find((other) => other.line === line && other.which === which)?.tag;
    if (now === tag || names.has(tag.toLowerCase())) continue;
    inOrders.set(tag.toLowerCase(), now ?? "");
    inGoals.set(tag.toLowerCase(), now ?? `${name} (removed)`);
  }
  renameInOrders(keys, inOrders);
  renameInGoals(keys, inGoals);
}
