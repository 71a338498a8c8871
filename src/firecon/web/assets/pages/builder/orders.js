// The standing orders that units start with. The server checks them, as it does a file's.

import { menu } from "../../ui/forms.js";
import { entriesOf, namedUnits, ordersOf, put } from "./keys.js";

/** @import { HexCatalogue } from "#api" */
/** @import { Keys } from "../../ui/draft.js" */
/** @import { Entry } from "./keys.js" */
/** @typedef {ReturnType<typeof namedUnits>} Named */

export const EDGES = ["north", "east", "south", "west"];

/**
 * The orders that the builder gives a line until the player changes them.
 * @param {Entry} entry
 * @param {Keys} keys
 * @param {Named} named
 */
function usualOrders({ side, line, design, carrier }, keys, named) {
  if (!design.takes.includes("orders")) return "";
  // Warships come first, then civilians, then fighters.
  const rank = (/** @type {Entry} */ unit) => 2 * +unit.design.fighter + +unit.design.civilian;
  const others = named.filter((unit) => unit.line.at && unit.line !== line);
  others.sort((a, b) => rank(a) - rank(b));
  const enemies = others.filter((unit) => unit.side !== side);
  const ships = others.filter((unit) => unit.side === side && !unit.design.fighter);
  const civilian = ships.find((unit) => unit.design.civilian);
  const { safe_edge: edge, death_squads: squads } = keys.sides[side];
  if (design.civilian) return edge ? `leave by ${edge}` : "";
  if (!design.fighter && civilian) return `escort ${civilian.name}`;
  if (!design.fighter) return enemies[0] ? `pursue ${enemies[0].name} at 4` : "";
  const qse = line.qse || design.qse;
  const prey =
    squads && design.death_squads && enemies.find((unit) => unit.design.takes.includes("aboard"));
  const ward = civilian ?? ships.find((unit) => unit.line === carrier) ?? ships[0];
  const attack = enemies[0] && `pursue ${enemies[0].name}`;
  const raids = qse && line.fighters !== 1; // a lone fighter would not outlive a ship's guns
  const helm = ward && !raids ? `guard ${ward.name}` : attack;
  const launch = keys.options?.ammunition ? "launch and rearm" : "launch when ready";
  const flying = prey ? [`pursue ${prey.name}`, `dive on ${prey.name}`] : [helm];
  return [carrier && launch, ...flying, qse && "pop in"].filter(Boolean).join("; ");
}

/**
 * Makes an edit. Orders that the builder chose follow it, and the player's own stay as they are.
 * @param {Keys} keys
 * @param {HexCatalogue} catalogue
 * @param {() => void} edit
 */
export function updateUsualOrders(keys, catalogue, edit) {
  const suggestions = () => {
    const entries = entriesOf(keys, catalogue);
    const named = namedUnits(entries, keys);
    return new Map(entries.map((entry) => [entry.line, usualOrders(entry, keys, named)]));
  };
  const before = suggestions();
  const had = new Map([...before.keys()].map((line) => [line, line.orders ?? ""]));
  edit();
  for (const [line, orders] of suggestions()) {
    const untouched = had.get(line) === before.get(line) && (line.orders ?? "") === had.get(line);
    if (untouched || !had.has(line)) put(line, "orders", orders);
  }
}

/**
 * A menu for each job that the line has. The first order in each is the default.
 * @param {Entry} entry
 * @param {Named} named
 * @param {(orders: string) => void} set
 * @returns {[label: string, menu: HTMLElement][]}
 */
export function orderMenus({ side, line, design, carrier }, named, set) {
  const others = named.filter((unit) => unit.line !== line);
  const friends = others.filter((unit) => unit.side === side);
  const enemies = others.filter((unit) => unit.side !== side);
  const carriers = enemies.filter((unit) => unit.design.takes.includes("aboard"));
  /** @type {(verb: string, units: Named) => string[]} */
  const each = (verb, units) => units.map(({ name }) => `${verb} ${name}`);
  const helm = [
    "hold course",
    ...each("pursue", enemies),
    ...each("guard", friends),
    ...each("escort", friends),
    ...each("avoid", enemies),
    ...EDGES.map((edge) => `leave by ${edge}`),
  ];
  const bay = ["stay aboard", "launch when ready", "launch and rearm"];
  const qse = ["stay as you are", "pop in", "stay phased", "stay normal"];
  /** @type {[job: string, has: unknown, its: RegExp, offered: string[]][]} */
  const jobs = [
    ["Helm", true, /^(hold course|pursue|guard|escort|avoid|go to|leave|return)/i, helm],
    ["Bay", carrier, /^(launch|stay aboard)/i, bay],
    ["QSE", line.qse || design.qse, /^(pop in|stay (as|phased|normal))/i, qse],
    ["Dive", design.death_squads, /^(no )?dive/i, ["no dive", ...each("dive on", carriers)]],
  ];
  const orders = ordersOf(line);
  return jobs
    .filter(([, has]) => has)
    .map(([job, , its, offered]) => {
      const now = orders.find((order) => its.test(order)) ?? offered[0];
      /** @type {[string, string][]} */
      const options = [...new Set([...offered, now])].map((order) => [order, order]);
      const rest = orders.filter((order) => !its.test(order));
      const pick = (/** @type {string} */ order) =>
        set([...rest, ...(order === offered[0] ? [] : [order])].join("; "));
      return [job, menu(`${job} order`, options, now, pick)];
    });
}
