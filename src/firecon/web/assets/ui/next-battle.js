// Starting the next battle for a side's survivors, with the same seats.

import { html } from "../../../draw/assets/dom.js";
import { goTo } from "./address.js";
import { call } from "./api.js";
import { menu } from "./forms.js";
import { playerMenu, startGame, USUAL_CAPTAIN } from "./players.js";
import { ask } from "./widgets.js";

/** @import { About, SurvivingSeat, Survivors } from "#api" */
/** @typedef {SurvivingSeat & {units: string[]}} Seat with its tags in the next battle */
/** @typedef {{keys: object, enemy: "left" | "starting" | null}} Choice a scenario, and which units the enemy's seats keep */

const MINIATURES = "miniatures";
const SAME = "same";

/** @param {object} body as POST /api/companions takes it */
export async function startCompanion(body) {
  goTo(`/companion/${(await call("POST", "/api/companions", body)).id}`);
}

/**
 * Each seat keeps its units, which are found by name. One that has none left drops out.
 * @param {SurvivingSeat[]} seats
 * @param {number} side the survivors'
 * @param {Choice} choice
 * @returns {Promise<Seat[][]>} by side
 */
async function teamsFor(seats, side, { keys, enemy }) {
  const units = seats.length > 2 ? await call("POST", "/api/scenarios/units", { keys }) : [];
  return [0, 1].map((number) => {
    const kept = number === side ? "left" : enemy;
    const team = seats.filter((seat) => seat.side === number);
    const free = units.filter((unit) => unit.side === number);
    /** @param {string} name */
    const take = (name) => {
      const place = free.findIndex((unit) => unit.name === name);
      return place < 0 ? [] : free.splice(place, 1)[0].tags[0];
    };
    const placed = team
      .map((seat) => ({ ...seat, units: (kept && seat[kept]?.flatMap(take)) ?? [] }))
      .filter((seat) => seat.units.length);
    return placed.length > 1 ? placed : [{ ...(placed[0] ?? team[0]), units: [] }];
  });
}

/**
 * @param {Survivors} survivors
 * @param {number} side
 * @returns {Promise<[Choice, string][]>}
 */
async function enemies({ game, sides, scenario, terms }, side) {
  const [own, other] = [sides[side], sides[1 - side]];
  /** @type {(name: string, fleet: object) => object} */
  const against = (name, fleet) => {
    const both = [
      { name: own.name, fleet: own.fleet },
      { name: name === own.name ? "Enemy" : name, fleet },
    ];
    if (side) both.reverse();
    return { name: "The next battle", game, engagement: "standard", ...terms, sides: both };
  };
  /** @type {[Choice, string][]} */
  const choices = scenario
    ? [[{ keys: scenario, enemy: "left" }, `${other.name}'s survivors, in the same scenario`]]
    : [];
  if (!other.starting) return choices;
  const afresh = against(other.name, other.starting);
  choices.push([{ keys: afresh, enemy: "starting" }, `${other.name}, as this battle began`]);
  for (const { keys, playable } of await call("GET", "/api/library")) {
    if (!playable || !keys.ships || keys.edition !== own.fleet?.edition) continue;
    choices.push([{ keys: against("Enemy", keys), enemy: null }, `Library: ${keys.name}`]);
  }
  return choices;
}

/**
 * @param {object} scenario
 * @param {Seat[][]} teams by side
 * @param {number} side the survivors', which the player takes alone if they had no seat on it
 * @param {string} opponent a value of the players' menu
 */
function startOnScreen(scenario, teams, side, opponent) {
  const [[first, ...firstMates], [second, ...secondMates]] = teams.map((team, number) => {
    const same = number === side ? team.some(({ kind }) => kind === "here") : opponent === SAME;
    if (!same) return [{ side: number, units: [], who: number === side ? "here" : opponent }];
    return team.map(({ kind, captain, units }) => {
      return { side: number, units, who: kind === "captain" ? captain || USUAL_CAPTAIN : kind };
    });
  });
  const all = [first, second, ...firstMates, ...secondMates]; // seats 0 and 1 play sides 0 and 1
  const players = all.map(({ who }) => who);
  const places = all.map(({ side, units }) => ({ side, units }));
  return startGame(scenario, players, places);
}

/**
 * @param {Survivors} survivors
 * @param {number} side
 * @param {About} about
 * @param {boolean} onTable whether they were miniatures
 */
export async function offerFight(survivors, side, about, onTable) {
  const { game, sides, seats, own_dice } = survivors;
  const choices = await enemies(survivors, side);
  const enemy = menu("Against", choices, choices[0][0]);
  const player = playerMenu(about.captains[game], USUAL_CAPTAIN);
  const ours = seats.some((seat) => seat.side === side && seat.kind === "here");
  player.add(new Option("A person, with miniatures", MINIATURES), 0);
  if (ours && !onTable) player.add(new Option("The same as before", SAME), 0);
  if (ours || onTable) player.selectedIndex = 0;

  async function act() {
    const choice = choices[enemy.selectedIndex][0];
    const scenario = { keys: choice.keys };
    const teams = await teamsFor(seats, side, choice);
    if (player.value !== MINIATURES) return startOnScreen(scenario, teams, side, player.value);
    const planned = teams.flat().map(({ side, name, kind, units }) => {
      return { side, units, name: name || undefined, captain: onTable && kind === "captain" };
    });
    return startCompanion({ scenario, own_dice, seats: planned });
  }
  const fields = Object.entries({ Against: enemy, "Played by": player }).map(([label, control]) =>
    html("label", "survivors", html("span", "dim", label), control),
  );
  const start = { title: "Start the battle", look: "primary", act };
  ask(`Fight on with ${sides[side].name}`, fields, [start]);
}
