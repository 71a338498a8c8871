// The built-in scenarios, by game.

import { byId, html } from "../../../../draw/assets/dom.js";

/** @typedef {import("./types.js").Offer} Offer */

const DEFAULT = "siege-of-sol";
const FOR_BEGINNERS = "graser-trial";

/** @type {Record<string, string>} */
const GAMES = {
  "full-thrust": "Full Thrust",
  galactica: "Battlestar Galactica",
  "galactica-quick": "Galactica: the quick game",
  "galactica-duel": "Galactica: the fighter duel",
};

/**
 * @param {Offer} offer
 * @param {() => void} choose
 */
function card(offer, choose) {
  const radio = html("input", "");
  radio.type = "radio";
  radio.name = "scenario";
  radio.ariaLabel = offer.title;
  radio.checked = offer.name === DEFAULT;
  radio.addEventListener("change", choose);
  if (radio.checked) choose();
  const title = html("span", "title", radio, html("b", "", offer.title));
  if (offer.name === FOR_BEGINNERS) title.append(html("span", "badge", "For beginners"));
  return html("label", "scenario", title, html("span", "aside", offer.description));
}

/**
 * @param {Offer[]} offers
 * @param {import("./types.js").Propose} propose
 */
export function makeScenarios(offers, propose) {
  /** @param {Offer} offer */
  const rank = (offer) => [FOR_BEGINNERS, DEFAULT].indexOf(offer.name);
  const sorted = [...offers].sort((a, b) => rank(b) - rank(a));
  for (const game of new Set([...Object.keys(GAMES), ...offers.map((offer) => offer.game)])) {
    const cards = sorted
      .filter((offer) => offer.game === game)
      .map((offer) => card(offer, () => propose({ offer, source: { keys: offer.keys } })));
    const group = html("div", cards.length > 1 ? "game wide" : "game");
    group.append(html("h2", "", GAMES[game] ?? game), html("div", "cards", ...cards));
    byId("scenarios", HTMLElement).append(group);
  }
}
