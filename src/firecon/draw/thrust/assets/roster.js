// The panel of ship cards.

import { html, reveal } from "../../assets/dom.js";
import { cardParts } from "./card.js";
import { castOf } from "./scenes.js";

/** @import { Moment, Setup, Ship } from "./scenes.js" */

/**
 * All that a closed card shows, so that it is redrawn only when that changes.
 * @param {Ship} ship
 */
const look = ({ armour, hullLost, status, thrust, fate, outOfControl }) =>
  JSON.stringify([armour, hullLost, status, thrust, fate, outOfControl]);

export class Roster {
  /** @type {string[]} */
  #drawn = [];
  /** @type {number | null} */
  #selected = null;
  #panel;
  #cards;
  #tallies;

  /**
   * @param {HTMLElement} panel
   * @param {Setup} setup
   * @param {(ship: number) => void} select
   */
  constructor(panel, { sides, ships }, select) {
    this.#panel = panel;
    this.#cards = ships.map((card, index) => {
      const button = html("button", "card");
      button.title = `${card.tag} ${card.name}`;
      button.addEventListener("click", () => select(index));
      return button;
    });
    this.#tallies = sides.map(() => html("span", "tally"));
    const fleets = sides.map((name, side) =>
      html(
        "div",
        "fleet",
        html("h2", "", html("span", `name side-${side}`, name), this.#tallies[side]),
        ...this.#cards.filter((_, index) => ships[index].side === side),
      ),
    );
    panel.replaceChildren(...fleets);
  }

  /**
   * @param {Moment} moment
   * @param {number | null} selected
   */
  show({ scene, before, ships }, selected) {
    const cast = castOf(scene);
    ships.forEach((ship, index) => {
      const card = this.#cards[index];
      const open = index === selected;
      const key = open ? "" : look(ship) + look(before[index]);
      if (open || key !== this.#drawn[index]) {
        card.replaceChildren(...cardParts(ship, before[index], open));
      }
      this.#drawn[index] = key;
      card.ariaExpanded = `${open}`;
      card.classList.toggle("acting", cast.has(index));
    });
    this.#tallies.forEach((tally, side) => {
      const fleet = ships.filter((ship) => ship.card.side === side);
      tally.textContent = `${fleet.filter((ship) => !ship.fate).length} of ${fleet.length}`;
    });
    const closing = selected === null && this.#selected !== null;
    const [subject] = selected === null ? cast : [selected];
    if (subject !== undefined && !closing) reveal(this.#panel, this.#cards[subject]);
    this.#selected = selected;
  }
}
