// Editing one ship.

import { byId, html, reveal } from "../../../../draw/assets/dom.js";
import { fanSwitch } from "../lobby/fan.js";
import { button, figure, titled } from "../lobby/parts.js";
import { showCheck, showUnreadable } from "./check.js";
import { consult, element, refill, searching } from "./controls.js";
import { ask } from "./dialog.js";
import { fittingRow } from "./fittings.js";
import { makePalette } from "./palette.js";

/** @typedef {import("./types.js").Keys} Keys */
/** @typedef {import("./types.js").Stock} Stock */
/** @typedef {import("./draft.js").Draft} Draft */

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
 * @param {Stock} stock
 * @param {Draft} draft
 * @param {import("./saved.js").SavedItems} savedItems
 */
export function chooseStart(stock, draft, savedItems) {
  const search = html("input", "");
  search.type = "search";
  search.placeholder = search.ariaLabel = "Search the library and the catalogue";
  const list = html("div", "picks scrolls");
  const fill = () => {
    const found = savedItems.designs(stock.ships, search.value);
    const picks = found.map(({ keys: { source, erratum, ...keys }, npv, facts, source: cited }) => {
      // The book's page would not be the source of what it becomes.
      const pick = button("", `Start from ${keys.name}`, () => {
        draft.open(keys);
        dialog.close();
      });
      if (cited) pick.title = cited;
      pick.append(titled(keys.name, facts), figure(npv));
      return pick;
    });
    list.replaceChildren(...(picks.length ? picks : ["No ship matches."]));
  };
  searching(search, list, fill);
  const blank = { title: "Start blank", look: "primary", act: () => draft.open(stock.blank) };
  const dialog = ask("Start a ship", [search, fanSwitch(fill), list], [blank]);
}

/**
 * @param {Stock} stock
 * @param {Draft} draft
 */
export function makeDesigner(stock, draft) {
  const list = element("fittings");
  const factions = new Set(stock.ships.map((ship) => ship.keys.faction));
  element("factions").append(...[...factions].map((faction) => new Option(faction)));
  element("rows").append(...stock.rows.map((rows) => new Option(`${rows}`)));
  element("drive").append(...stock.drives.map((drive) => new Option(drive)));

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

  makePalette(stock.parts, (fitting) => {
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
    for (const panel of [list, element("slip")]) reveal(panel, list.children[place]);
  });

  const appraise = consult(
    draft,
    (appraisal) => {
      field("rows").value = appraisal.rows;
      showCheck(appraisal, draft.keys.mass);
    },
    showUnreadable,
  );

  /** @param {boolean} typed */
  function show(typed) {
    appraise();
    if (typed) return;
    /** @type {Keys} */
    const keys = { drive: stock.drives[0], systems: [], ...draft.keys };
    for (const key of Object.keys(FIELDS)) {
      if (key !== "rows" || keys.rows) field(key).value = [keys[key] ?? ""].flat().join(" ");
    }
    for (const key of TICKS) field(key).checked = Boolean(keys[key]);
    element("unload").hidden = !keys.loadout;
    const rows = keys.systems.map((/** @type {Keys} */ fitting, /** @type {number} */ place) =>
      fittingRow(stock, draft, fitting, place),
    );
    const hint = "No systems yet. Pick them on the left, or type “beam 2” there and press Enter.";
    refill(list, rows.length ? rows : [html("li", "empty", hint)]);
  }
  draft.listeners.push(show);
  show(false);
}
