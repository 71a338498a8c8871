// The panel that says how the battle is won, how far each goal has come, and who is still due.

import { html } from "../../assets/dom.js";
import { several } from "../../assets/format.js";
import { hexName } from "./hexes.js";
import { wavesOf } from "./places.js";
import { titleOf } from "./units.js";

/** @import { Moment, Setup, Standing } from "./units.js" */

/** @param {Standing} standing */
function progressOf({ progress, needed, timed, met }) {
  if (timed && !met) return `${progress} of ${several(needed, "turn")}`;
  const count = progress > needed ? `${progress}, of ${needed} needed` : `${progress} of ${needed}`;
  if (needed === 1 || timed) return met ? "met" : progress ? "so far" : "not met";
  return met ? `met: ${count}` : count;
}

/** @type {(prize: string, terms: string) => HTMLElement} */
const aim = (prize, terms) => html("span", "aim", html("b", "", prize), ` ${terms}`);

/** @type {(text: string, points: number, standing?: Standing, another?: boolean) => HTMLElement} */
export function goalRow(text, points, standing, another = false) {
  const win = another ? "Or:" : "To win:";
  const words = aim(points ? `For ${several(points, "point")}:` : win, text);
  if (!standing) return html("div", "goal", words);
  const bar = html("progress", "");
  Object.assign(bar, { max: standing.needed, value: standing.progress, ariaLabel: text });
  const count = html("span", "count", progressOf(standing));
  return html("div", standing.met ? "goal met" : "goal", words, bar, count);
}

/**
 * A side's goals that win come before those that score.
 * @param {Setup} setup
 * @param {Standing[]} standings the latest last
 */
function terms({ sides, aims, defender, turns, safe_edges }, standings) {
  const parts = sides.flatMap((name, side) => {
    const rows = aims
      .filter((goal) => goal.side === side)
      .map(({ text, points }, n) => {
        const same = standings.filter((s) => s.side === side && s.text === text);
        return goalRow(text, points, same.filter((s) => s.points === points).at(-1), n > 0);
      });
    if (side === defender) {
      const unless = `last ${several(turns, "turn")}, without the enemy winning`;
      rows.push(html("div", "goal", aim("To win:", unless)));
    }
    if (safe_edges[side]) {
      const safe = `A unit is safe, or “through”, once it leaves by the ${safe_edges[side]} edge.`;
      rows.push(html("p", "facts", `${safe} By any other edge it has fled.`));
    }
    return rows.length ? [html("div", `side-${side}`, html("h3", "name", name), ...rows)] : [];
  });
  if (defender !== null) return parts;
  const otherwise = aims.some(({ points }) => !points) ? "Otherwise the" : "The";
  return [...parts, html("p", "facts", `${otherwise} higher score wins.`)];
}

/** @type {(title: string, lines: string[]) => HTMLElement[]} */
const section = (title, lines) =>
  lines.length
    ? [html("div", "", html("h3", "", title), ...lines.map((line) => html("p", "facts", line)))]
    : [];

/** @type {(setup: Setup, moment: Moment) => HTMLElement[]} */
function search({ captive, sides }, { units, searched = [], captiveAt }) {
  if (!captive) return [];
  const finder = units.find((unit) => unit.carrying);
  const left = captive.hexes.filter((hex) => !searched.includes(hex)).map(hexName);
  const reach = captive.radius ? `within ${captive.radius} of it` : "in its hex";
  const how = `${sides[captive.side]} can search a place by being ${reach}, in normal space.`;
  const lines = finder
    ? [`Found, and aboard ${titleOf(finder.card)}.`]
    : [`Still to search: ${left.join(", ")}. ${how}`];
  if (captiveAt && !finder) lines.push(`In secret: held at ${hexName(captiveAt)}.`);
  return section(captive.name, lines);
}

/** @param {Moment} moment */
const due = ({ units }) =>
  wavesOf(units).map(({ turn, hex, wave }) => {
    return `Turn ${turn}, at ${hexName(hex)}: ${wave.map(({ card }) => titleOf(card)).join(", ")}`;
  });

/**
 * Put `element` on the page, and call `show` at each step. The set-up holds only the briefings
 * that its viewer may see.
 * @param {Setup} setup
 * @param {boolean} [briefed] whether it has the briefings too
 */
export function goalsPanel(setup, briefed = true) {
  const briefings = (briefed ? setup.briefings : []).flatMap((paragraphs, side) => {
    if (!paragraphs.length) return [];
    const title = html("summary", `name side-${side}`, `Briefing for ${setup.sides[side]}`);
    return [html("details", "briefing", title, ...paragraphs.map((text) => html("p", "", text)))];
  });
  const clock = html("span", "tally");
  const body = html("div", "terms");
  const element = html("details", "goals", html("summary", "", "Goals", clock), body, ...briefings);
  element.open = true;
  return {
    element,
    /** @type {(moment: Moment, standings?: Standing[]) => void} */
    show(moment, standings = []) {
      const { turns } = setup;
      clock.textContent = moment.turn ? `turn ${moment.turn} of ${turns}` : several(turns, "turn");
      body.replaceChildren(
        ...terms(setup, [...(moment.standings ?? []), ...standings]),
        ...search(setup, moment),
        ...section("Still to come", due(moment)),
      );
    },
  };
}
