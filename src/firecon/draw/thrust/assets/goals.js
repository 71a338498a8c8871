// The panel that says how the battle is won, how far each goal has come, and the briefings.

import { html } from "../../assets/dom.js";
import { several } from "../../assets/format.js";

/** @import { Goal, Moment, Setup, Standing } from "./model.js" */

const MOST_TAGS = 6;

/** @type {(prize: string, terms: string) => HTMLElement} */
const aim = (prize, terms) => html("span", "aim", html("b", "", prize), ` ${terms}`);

/**
 * @param {Goal} goal
 * @param {Standing} standing
 * @param {Moment} moment
 */
function goalRow({ what, text, ships, needed, timed, points }, { progress, met }, moment) {
  const tags = ships.map((index) => moment.ships[index].card.tag);
  const owner = moment.ships[ships[0]]?.card.side;
  const fleet = moment.ships.filter(({ card }) => card.side === owner);
  const wholeFleet = tags.length > 1 && tags.length === fleet.length;
  const which = wholeFleet || tags.length > MOST_TAGS ? text : `${text} (${tags.join(", ")})`;
  const words = points ? aim(`Scores ${points}`, `for ${which}`) : aim("Wins", `with ${which}`);
  if (what === "protected" && !moment.scene.over) return html("div", "goal", words);
  const bar = html("progress", "");
  Object.assign(bar, { max: needed, value: progress, ariaLabel: text });
  const part = `${progress} of ${several(needed, timed ? "turn" : "ship")}`;
  const count = met ? "met" : needed > 1 ? part : "not met";
  return html("div", met ? "goal met" : "goal", words, bar, html("span", "count", count));
}

/**
 * @param {Setup} setup
 * @param {Moment} moment
 */
function terms({ sides, goals, defender, turns }, moment) {
  const outright = goals.filter(({ points }) => !points);
  const parts = sides.flatMap((name, side) => {
    const rows = goals.flatMap((goal, n) =>
      goal.side === side ? [goalRow(goal, moment.goals[n], moment)] : [],
    );
    if (side === defender) {
      const rival = outright.some((goal) => goal.side !== side);
      const unmet = rival ? " and the enemy has not won" : "";
      rows.push(html("div", "goal", aim("Wins", `if it lasts ${several(turns, "turn")}${unmet}`)));
    }
    return rows.length ? [html("div", `side-${side}`, html("h3", "name", name), ...rows)] : [];
  });
  if (defender !== null) return parts;
  const otherwise = outright.length ? "Otherwise the" : "The";
  return [...parts, html("p", "facts", `${otherwise} higher score wins.`)];
}

/**
 * Put `element` on the page, and call `show` at each step. The set-up holds only the briefings
 * that its viewer may see.
 * @param {Setup} setup
 * @returns {{element: HTMLDetailsElement, show: (moment: Moment) => void}}
 */
export function goalsPanel(setup) {
  const briefings = setup.briefings.flatMap((paragraphs, side) => {
    if (!paragraphs.length) return [];
    const title = html("summary", `name side-${side}`, `Briefing for ${setup.sides[side]}`);
    return [html("details", "briefing", title, ...paragraphs.map((text) => html("p", "", text)))];
  });
  if (briefings.length === 1) briefings[0].open = true;
  const clock = html("span", "tally");
  const body = html("div", "terms");
  const element = html("details", "goals", html("summary", "", "Goals", clock), body, ...briefings);
  element.open = true;
  return {
    element,
    show(moment) {
      const { turns } = setup;
      clock.textContent = moment.turn ? `turn ${moment.turn} of ${turns}` : several(turns, "turn");
      body.replaceChildren(...terms(setup, moment));
    },
  };
}
