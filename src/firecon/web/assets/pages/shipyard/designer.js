// Editing one ship.

import { byId, element, html, reveal } from "../../../../draw/assets/dom.js";
import { call } from "../../ui/api.js";
import { box, refill, searching } from "../../ui/forms.js";
import { fanSwitch, shipButton } from "../../ui/ship-list.js";
import { ask, closeDialogs } from "../../ui/widgets.js";
import { showCheck, showUnreadable } from "./check.js";
import { fittingRow } from "./fittings.js";
import { makePalette } from "./palette.js";

/** @import { DesignerStart } from "#api" */
/** @import { Draft, Keys } from "../../ui/draft.js" */

/** @param {string} text */
const number = (text) => (text === "" ? undefined : Number(text));
/** What is not a number is kept as typed, for the server to object to. @param {string} text */
const layers = (text) =>
  (text.match(/[^\s,/]+/g) ?? []).map((word) => (/^\d+$/.test(word) ? Number(word) : word));

/** @type {Record<string, (text: string) => unknown>} */
const FIELDS = {
  name: String,
  faction: String,
  type: String,
  mass: number,
  hull: number,
  thrust: number,
  rows: number,
  drive: String,
  armour: layers,
};
const TICKS = ["ftl", "civilian", "book_hull"];

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/**
 * @param {DesignerStart} start
 * @param {Draft} draft
 * @param {import("./saved.js").SavedItems} savedItems
 */
export function chooseStart(start, draft, savedItems) {
  const search = box("Search the library and the catalogue", "", undefined, "search");
  search.placeholder = search.title;
  const list = html("ul", "picks scrolls");
  const fill = () => {
    const picks = savedItems.designs(start.ships, search.value).map((ship) =>
      shipButton("Start from", ship, ship.npv, () => {
        // The book's page would not be the source of what it becomes.
        const { source, erratum, ...keys } = ship.keys;
        draft.open(keys);
        closeDialogs();
      }),
    );
    refill(list, picks, "No ship matches.");
  };
  searching(search, list, fill);
  const blank = { title: "Start blank", look: "primary", act: () => draft.open(start.blank) };
  ask("Start a ship", [search, fanSwitch(fill), list], [blank]);
}

/**
 * @param {DesignerStart} start
 * @param {Draft} draft
 */
export function makeDesigner(start, draft) {
  const list = element("fittings");
  const factions = new Set(start.ships.map((ship) => ship.keys.faction));
  element("factions").append(...[...factions].map((faction) => new Option(faction)));
  element("rows").append(...start.rows.map((rows) => new Option(`${rows}`)));
  element("drive").append(...start.drives.map((drive) => new Option(drive)));

  for (const [key, read] of Object.entries(FIELDS)) {
    field(key).addEventListener("input", () =>
      draft.change((keys) => Object.assign(keys, { [key]: read(field(key).value) }), key),
    );
  }
  for (const key of TICKS) {
    field(key).addEventListener("change", () =>
      draft.change((keys) => Object.assign(keys, { [key]: field(key).checked })),
    );
  }
  const fit = byId("fit", HTMLButtonElement);
  fit.addEventListener("click", () =>
    draft.change((keys) => Object.assign(keys, { mass: Number(fit.value) })));
  element("unload").addEventListener("click", () => draft.change((keys) => delete keys.loadout));

  makePalette(start.parts, (fitting) => {
    let place = -1;
    draft.change((keys) => {
      keys.systems ??= [];
      // One with arcs or a mass of its own gets a row, since the next is seldom the same.
      const same = (/** @type {Keys} */ other) =>
        other.kind === fitting.kind && other.class === fitting.class;
      if (!fitting.arcs && !fitting.mass) place = keys.systems.findIndex(same);
      if (place < 0) place = keys.systems.push(fitting) - 1;
      else keys.systems[place].count = (keys.systems[place].count ?? 1) + 1;
    });
    for (const panel of [list, element("editor")]) reveal(panel, list.children[place]);
  });

  draft.watch(
    element("design"),
    (keys) => call("POST", "/api/shipyard/design", { keys }),
    (check) => {
      field("rows").value = `${check.rows}`;
      showCheck(check, draft.keys.mass);
    },
    showUnreadable,
  );

  /** @param {boolean} typed */
  function show(typed) {
    if (typed) return;
    /** @type {Keys} */
    const keys = { drive: start.drives[0], systems: [], ...draft.keys };
    for (const key of Object.keys(FIELDS)) {
      if (key !== "rows" || keys.rows) field(key).value = [keys[key] ?? ""].flat().join(" ");
    }
    for (const key of TICKS) field(key).checked = Boolean(keys[key]);
    element("unload").hidden = !keys.loadout;
    const rows = keys.systems.map((/** @type {Keys} */ fitting, /** @type {number} */ place) =>
      fittingRow(start, draft, fitting, place),
    );
    const hint = "No systems yet. Pick them on the left, or type “beam 2” there and press Enter.";
    refill(list, rows, hint);
  }
  draft.listeners.push(show);
  show(false);
}
