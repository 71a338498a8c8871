// How a side wins: in a line that is always in view, and in full in the briefing.

import { element, html } from "../../../../draw/assets/dom.js";
import { several } from "../../../../draw/assets/format.js";
import { SCORING } from "../../ui/victory.js";
import { para } from "../../ui/widgets.js";

/** @import { Terms } from "../../games/contract.js" */

/** @type {(terms: Terms, side: number) => string} */
function aimOf({ goals, defender, turns }, side) {
  /** @param {number} whose */
  const winning = (whose) =>
    goals.filter((goal) => goal.side === whose && !goal.points).map(({ text }) => text);
  const ways = winning(side);
  const threats = winning(1 - side).join("; ");
  const threat = threats && `. The enemy needs: ${threats}`;
  if (side === defender)
    return [...ways, `hold out for ${several(turns, "turn")}${threat}`].join(", or ");
  if (ways.length) return ways.join(", or ");
  if (defender !== null) return "leave the enemy with nothing";
  const prizes = goals.filter((goal) => goal.side === side);
  const more = prizes.map(({ text, points }) => `, +${points} for ${text}`).join("");
  return `score more by destroying enemies${more}${threat}`;
}

/** @type {(terms: Terms, side: number) => HTMLElement} */
const namedAim = (terms, side) =>
  html(
    "span",
    "",
    html("b", `side-${side}`, `${terms.sides[side]}, to win:`),
    ` ${aimOf(terms, side)}. `,
  );

/** @type {(terms: Terms, side: number | null) => void} a spectator is given both sides' */
export function showAim(terms, side) {
  const words =
    side === null
      ? [namedAim(terms, 0), namedAim(terms, 1)]
      : [html("b", "lead", "To win:"), ` ${aimOf(terms, side)}`];
  element("aim").replaceChildren(html("span", "", ...words));
  element("aim").hidden = false;
}

/**
 * @param {string} game
 * @param {Terms} terms
 * @param {HTMLElement[]} briefing the game's own, which gives the goals unless it is empty
 */
export function termsInFull(game, terms, briefing) {
  const aims = [0, 1].map((side) => para(namedAim(terms, side)));
  const limit = para(`The battle lasts ${several(terms.turns, "turn")} at most.`);
  const scoring = html("div", "", html("h3", "", "Scoring"), para(SCORING[game]));
  scoring.id = "scoring";
  return [...(briefing.length ? briefing : [...aims, limit]), scoring];
}
