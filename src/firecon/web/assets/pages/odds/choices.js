// The odds page's menus of ships and weapons.

import { addGroup } from "../../ui/forms.js";
import { EDITIONS, savedDesigns } from "../../ui/ship-list.js";

/** @import { Listing, SavedEntry, WeaponChoice } from "#api" */

/** @type {(text: string, value: string, edition: string) => HTMLOptionElement} */
export function shipOption(text, value, edition) {
  const option = new Option(text, value);
  option.dataset.edition = edition;
  return option;
}

/**
 * Saved designs, those in saved fleets, and the catalogue.
 * @param {HTMLSelectElement} control
 * @param {SavedEntry[]} library
 * @param {Listing[]} catalogue
 */
export function offerShips(control, library, catalogue) {
  for (const [label, designs] of savedDesigns(library)) {
    const options = designs.map(({ keys, reference, edition }) =>
      shipOption(`${keys.name} (${EDITIONS[edition]})`, reference, edition),
    );
    addGroup(control, label, options);
  }
  for (const [key, name] of Object.entries(EDITIONS)) {
    const ships = catalogue.filter(({ edition }) => edition === key);
    const options = ships.map(({ design }) => shipOption(design, design, key));
    addGroup(control, `Catalogue (${name})`, options);
  }
}

/**
 * Keeps the chosen weapon if it is still on offer.
 * @param {HTMLSelectElement} control
 * @param {WeaponChoice[]} weapons
 * @returns {boolean} whether it was
 */
export function offerWeapons(control, weapons, chosen = control.value) {
  control.replaceChildren();
  for (const label of new Set(weapons.map(({ group }) => group))) {
    const own = weapons.filter(({ group }) => group === label);
    const options = own.map(({ key, title }) => new Option(title, key));
    addGroup(control, label, options);
  }
  const kept = weapons.some(({ key }) => key === chosen);
  if (kept) control.value = chosen;
  return kept;
}
