// What a side needs to know of a scenario: its orders, the goals, who is due and the terrain.

import { html } from "../../../../draw/assets/dom.js";
import { goalsPanel } from "../../../../draw/thrust/assets/goals.js";

/** @import { Moment, Setup } from "../../../../draw/thrust/assets/model.js" */

/** @type {Record<string, string>} */
const TERRAIN = {
  asteroid:
    "Asteroids block fire. A ship that crosses one is destroyed, unless it rolls at least its velocity less its thrust.",
  planet: "A planet blocks fire, and destroys any ship that meets it.",
  base: "A base blocks fire as an asteroid does, and is as deadly to hit.",
  dust_cloud: "Dust spoils half the attacks through it, and harms ships above velocity 12.",
  meteors: "Meteors deal a die of damage for each full 6 of a ship's velocity.",
};

/** @type {(title: string, lines: string[]) => HTMLElement[]} */
const section = (title, lines) =>
  lines.length
    ? [html("div", "", html("h3", "", title), ...lines.map((line) => html("p", "", line)))]
    : [];

/** @type {(setup: Setup, moment: Moment) => HTMLElement[]} */
export function briefing(setup, moment) {
  const { sides, briefings, terrain, safe_edges: edges } = setup;
  const orders = sides.flatMap((name, side) => section(`Briefing for ${name}`, briefings[side]));
  const due = moment.ships
    .filter(({ fate, returnsOn }) => fate === "due" || (fate === "unseen" && returnsOn))
    .map(({ card: { tag, name, side, type, by_ftl }, returnsOn }) => {
      const ship = `${tag} ${name}${type && ` (${type})`}`;
      return `Turn ${returnsOn}, for ${sides[side]}: ${ship}${by_ftl ? ", by FTL" : ""}.`;
    });
  const ground = [
    ...sides.flatMap((name, side) =>
      edges[side] ? [`The ${edges[side]} edge is safe for ${name}.`] : [],
    ),
    ...new Set(terrain.map(({ kind }) => TERRAIN[kind])),
  ];
  const facts = [...section("Still to come", due), ...section("The table", ground)];
  if (!orders.length && !facts.length && !setup.goals.length && setup.defender === null) return [];
  const goals = goalsPanel({ ...setup, briefings: [] });
  goals.show(moment);
  return [...orders, goals.element, ...facts];
}
