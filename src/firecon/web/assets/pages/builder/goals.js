// A side's goals, and the form of the chosen one.

import { html } from "../../../../draw/assets/dom.js";
import { hexName } from "../../../../draw/galactica/assets/hexes.js";
import { menu, stepper, tick } from "../../ui/forms.js";
import { Fields, field, form, item } from "./controls.js";
import { listOf, mapOf, namesOf, oneOrList, placeOf, put, sideOf, without } from "./keys.js";

/** @import { GoalKind } from "#api" */
/** @import { Keys } from "../../ui/draft.js" */
/** @import { Battle } from "./battle.js" */

/** @type {Record<string, string>} */
const TITLES = {
  destroyed: "Destroy",
  crippled: "Cripple",
  lost: "Destroy or drive off",
  not_safe: "Stop from getting through",
  bays_closed: "Close bays",
  killed_aboard: "Kill fighters aboard",
  safe: "Get safely through",
  protected: "Protect",
  reached: "Reach an area",
  held: "Hold an area",
  held_out: "Hold out",
  rescued: "Rescue a captive",
};

/** @param {Keys} goal */
export const goalTitle = ({ what = "destroyed" }) => TITLES[what] ?? what;

/** @type {(battle: Battle, side: number, kind: GoalKind) => void} */
function add(battle, side, { what, placed }) {
  battle.change((keys) => {
    const own = keys.sides[side];
    const [columns, rows] = mapOf(keys, battle.catalogue);
    /** @type {(across: number, down: number) => string} by shares of the map */
    const hex = (across, down) =>
      hexName(Math.ceil(columns * across) * 100 + Math.ceil(rows * down));
    /** @type {Keys} */
    const goal = { what };
    if (what === "rescued") {
      const places = [0.2, 0.5, 0.8].map((down) => hex(side ? 0.4 : 0.6, down));
      Object.assign(goal, { name: "Starbuck", places, radius: 1 });
      own.safe_edge ??= ["west", "east"][side];
    } else if (placed) {
      Object.assign(goal, { at: hex(0.5, 0.5), radius: Math.ceil(rows / 10) });
    } else if (what === "safe") own.safe_edge ??= ["east", "west"][side];
    own.goals = [...listOf(own.goals), goal];
    return placeOf(side, "goals", own.goals.length - 1);
  });
}

/** @type {(battle: Battle, fields: Fields, owner: number) => HTMLElement} */
function unitTicks(battle, fields, owner) {
  const inBays = ["bays_closed", "killed_aboard"].includes(fields.now.what);
  const entries = battle
    .entries()
    .filter(({ side, line }) => side === owner && line.ambush === undefined)
    .filter(({ design }) => !inBays || design.takes.includes("aboard"));
  const designs = entries.flatMap((entry) => namesOf(entry).map(() => entry.design.name));
  const shared = designs.filter((name, n) => designs.indexOf(name) < n);
  const named = listOf(fields.now.of);
  const ticks = [...new Set([...entries.flatMap(namesOf), ...shared, ...named])].map((name) => {
    const label = shared.includes(name) ? `Any ${name}` : name;
    return tick(`of ${name}`, label, named.includes(name), (on) => {
      fields.set("of", oneOrList(on ? [...named, name] : without(named, name)));
    });
  });
  const any = fields.now.places ? "any unit" : "any ship";
  const title = `Which ${battle.keys.sides[owner].name} units (tick none for ${any})`;
  return html("div", "stack wide", title, html("div", "ticks", ...ticks));
}

/** @param {Fields} fields */
function hidingPlaces(fields) {
  const hexes = listOf(fields.now.places);
  const [columns, rows] = mapOf(fields.battle.keys, fields.battle.catalogue);
  /** @param {number} count */
  function set(count) {
    const column = Math.ceil(columns / 2) * 100;
    const row = Array.from({ length: rows }, (_, n) => hexName(column + 1 + ((n * 7) % rows)));
    fields.set("places", oneOrList([...new Set([...hexes, ...row])].slice(0, count)));
  }
  return field("Hiding places", stepper("Hiding places", hexes.length, [1, 20], set));
}

/** @type {(battle: Battle, place: string) => HTMLElement} */
function goalForm(battle, place) {
  const fields = new Fields(battle, place);
  const { what = "destroyed" } = fields.now;
  const kind = battle.catalogue.goals.filter((one) => one.what === what)[0] ?? {};
  const side = sideOf(place);
  const turns = battle.keys.turns ?? battle.catalogue.defaults.turns;
  const rescue = what === "rescued";
  return form(
    unitTicks(battle, fields, kind.of_the_enemy ? 1 - side : side),
    rescue ? hidingPlaces(fields) : fields.number("How many", "count", [1, 500], 1),
    kind.placed && fields.number("Radius", "radius", [0, 99], rescue ? 0 : undefined),
    kind.timed && fields.number("For how many turns", "turns", [1, turns], kind.placed ? 1 : turns),
    fields.number("Points (0 wins outright)", "points", [0, 9999], 0),
    kind.placed && fields.text(rescue ? "The captive" : "The area's name", "name"),
  );
}

/** @type {(battle: Battle, side: number) => HTMLElement[]} */
export function goalList(battle, side) {
  const rows = listOf(battle.keys.sides[side].goals).map((goal, row) => {
    const place = placeOf(side, "goals", row);
    const remove = () =>
      battle.changeAt(placeOf(side), (own) => {
        put(own, "goals", without(own.goals, own.goals[row]));
        return "";
      });
    const icon = html("span", `icon side-${side}`, "⚑\ufe0e");
    const name = `the goal: ${goalTitle(goal)}`;
    return item(battle, place, { icon, name, remove, form: () => goalForm(battle, place) });
  });
  /** @type {[GoalKind | null, string][]} */
  const kinds = battle.catalogue.goals.map((kind) => [kind, goalTitle(kind)]);
  kinds.unshift([null, "Add a goal…"]);
  const adder = menu("Add a goal", kinds, null, (kind) => kind && add(battle, side, kind));
  return [html("ul", "", ...rows), adder];
}
