// Menus of fleets and ships.

import { figure } from "../../../../draw/assets/format.js";
import { conversion } from "../../ui/converting.js";
import { addGroup } from "../../ui/forms.js";
import { EDITIONS, isShown, savedDesigns } from "../../ui/ship-list.js";
import { ask } from "../../ui/widgets.js";

/** @import { Document, Listing, Priced, SavedEntry } from "#api" */

/**
 * @typedef {object} Choice
 * @property {string} name
 * @property {string | object} source as a question names it
 * @property {object} [side] as a scenario names it
 * @property {string} [edition] that of an attached file is not known
 * @property {object} [keys] to convert it from
 * @property {string} [points] npv or cpv
 * @property {{npv: number, cpv: number}} [price]
 *
 * @typedef {object} OnOffer
 * @property {SavedEntry[]} library
 * @property {Listing[]} catalogue
 * @property {string[]} [files] the names of those attached to a scenario
 * @property {Document[]} [opened] from files, or from the shipyard
 * @property {boolean} [shipsOnly]
 * @property {HTMLElement[]} [first] what the menu starts with
 */

const LONGEST_NAME = 55; // two must fit in a scenario's name

/** @type {Map<string, Choice>} by option */
const choices = new Map();

/** @param {HTMLSelectElement} control */
export const choiceIn = (control) => choices.get(control.value);

/** @type {(value: string, text: string, choice: Choice) => HTMLOptionElement} */
function option(value, text, choice) {
  choices.set(value, choice);
  return new Option(text, value);
}

/** @param {Priced} saved */
function savedOption({ reference, keys, edition, npv, cpv }) {
  const { name, points } = keys;
  const cost = points === "cpv" ? `${figure(cpv)} CPV` : `${figure(npv)} NPV`;
  const choice = {
    name,
    points,
    edition,
    keys,
    source: reference,
    side: { fleet: reference },
    price: { npv, cpv },
  };
  return option(reference, `${name} (${cost}, ${EDITIONS[edition]})`, choice);
}

/** @param {Listing} ship */
function publishedOption({ design, name, edition, npv, cpv }) {
  const units = [{ design }];
  const keys = { name, ships: units };
  const choice = { name, edition, keys, source: design, side: { units }, price: { npv, cpv } };
  return option(design, `${design} (${figure(npv)} NPV)`, choice);
}

/** @param {string} file its name */
function fileOption(file) {
  const name = file.replace(/\.toml$/i, "");
  return option(`file:${file}`, file, { name, source: file, side: { fleet: file } });
}

/**
 * Fills a menu, and keeps what was chosen.
 * @param {HTMLSelectElement} control
 * @param {OnOffer} onOffer
 */
export function offerFleets(control, { library, catalogue, files, opened, shipsOnly, first }) {
  const fleets = library.filter(({ kind, readable }) => kind === "fleet" && readable && !shipsOnly);
  const unsaved = (opened ?? []).flatMap(({ kind, keys }, place) =>
    shipsOnly && kind === "fleet"
      ? []
      : option(`opened:${place}`, keys.name, {
          name: keys.name,
          edition: keys.edition ?? "fleet-book",
          keys,
          source: keys,
        }),
  );
  const chosen = control.value;
  control.replaceChildren(...(first ?? [new Option("Choose…", "")]));
  addGroup(control, "Attached files", (files ?? []).map(fileOption));
  addGroup(control, "Not in the library", unsaved);
  addGroup(control, "Your fleets", fleets.map(savedOption));
  for (const [label, designs] of savedDesigns(library)) {
    addGroup(control, label, designs.map(savedOption));
  }
  for (const [key, name] of Object.entries(EDITIONS)) {
    const ships = catalogue.filter((ship) => ship.edition === key && isShown(ship));
    addGroup(control, `Catalogue (${name})`, ships.map(publishedOption));
  }
  if ([...control.options].some(({ value }) => value === chosen)) control.value = chosen;
}

/** @param {(Choice | undefined)[]} chosen */
export const editionsOf = (chosen) => [...new Set(chosen.flatMap((one) => one?.edition ?? []))];

/**
 * The first sets the study's edition. Any of the other is converted, if the player agrees.
 * @template {Choice | undefined} Chosen
 * @param {Chosen[]} chosen
 * @param {(chosen: Chosen[]) => Promise<void>} begin
 */
export async function inOneEdition(chosen, begin) {
  const [edition, other] = editionsOf(chosen);
  if (!other) return begin(chosen);
  const converted = [...chosen];
  const names = [];
  const changes = [];
  for (const [place, one] of chosen.entries()) {
    if (!one?.keys || one.edition !== other) continue;
    const { keys, told } = await conversion(one.name, one.keys, edition);
    converted[place] = { ...one, source: keys, side: { fleet: keys } };
    names.push(one.name);
    changes.push(...told);
  }
  ask(`Convert ${names.join(" and ")} to ${EDITIONS[edition]}?`, changes, [
    { title: "Convert and study", look: "primary", act: () => begin(converted) },
  ]);
}

/** @param {Choice[]} chosen the two sides of a standard engagement */
export function fleetBattle(chosen) {
  const names = chosen.map(({ name }) => [...name].slice(0, LONGEST_NAME).join("").trim());
  if (names[0].toLowerCase() === names[1].toLowerCase()) names[1] += " 2";
  return {
    name: names.join(" v "),
    engagement: "standard",
    points: chosen.some(({ points }) => points === "cpv") ? "cpv" : "npv",
    sides: chosen.map(({ side }, n) => ({ name: names[n], ...side })),
  };
}
