// Editing one ship.

import { byId, element, html, reveal } from "../../../../draw/assets/dom.js";
import { capital, sum } from "../../../../draw/assets/format.js";
import { call } from "../../ui/api.js";
import { box, input, refill, searching, select } from "../../ui/forms.js";
import { fanSwitch, shipButton } from "../../ui/ship-list.js";
import { ask, closeDialogs } from "../../ui/widgets.js";
import { clearCheck, showCheck, showUnreadable } from "./check.js";
import { editionOf, makeEditionSwitch } from "./editions.js";
import { fittingRow } from "./fittings.js";
import { clearLoadout, showLoadout } from "./loadout.js";
import { makePalette } from "./palette.js";
import { showStatus } from "./status.js";
import { editSystems, partOf } from "./systems.js";
import { unknownRow } from "./unknown.js";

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
  regenerative: layers,
  stealth: number,
};
const TICKS = ["ftl", "advanced_ftl", "civilian", "flawed", "beta_arcs", "book_hull"];

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** An advanced FTL drive is an FTL drive. @param {string} key of the box just ticked or cleared */
function implied(key) {
  if (key === "ftl" && !field(key).checked) return { advanced_ftl: undefined };
  return key === "advanced_ftl" && field(key).checked ? { ftl: true } : {};
}

/**
 * @param {DesignerStart} start
 * @param {Draft} draft
 * @param {import("./saved.js").SavedItems} savedItems
 */
export function chooseStart(start, draft, savedItems) {
  const search = box("Search for a ship to start from", "", undefined, "search");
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
  const blanks = start.editions.toReversed().map(({ key, name }) => {
    const usual = key === start.editions[0].key;
    const act = () => draft.open({ ...start.blank, edition: key });
    return { title: `Blank ${name} ship`, look: usual ? "primary" : "", act };
  });
  ask("Start a ship", [search, fanSwitch(fill), list], blanks);
}

/**
 * @param {DesignerStart} start
 * @param {import("./annotated-draft.js").AnnotatedDraft} draft
 */
export function makeDesigner(start, draft) {
  const list = element("fittings");
  const factions = new Set(start.ships.map((ship) => ship.keys.faction));
  element("factions").append(...[...factions].map((faction) => new Option(faction)));
  element("rows").append(...start.rows.map((rows) => new Option(`${rows}`)));
  element("drive").append(...start.drives.map((drive) => new Option(capital(drive), drive)));
  makeEditionSwitch(select("edition"), draft);

  for (const [key, read] of Object.entries(FIELDS)) {
    field(key).addEventListener("input", () =>
      draft.change((keys) => Object.assign(keys, { [key]: read(field(key).value) }), key),
    );
  }
  for (const key of TICKS) {
    field(key).addEventListener("change", () =>
      draft.change((keys) => Object.assign(keys, { [key]: field(key).checked }, implied(key))),
    );
  }
  const fit = byId("fit", HTMLButtonElement);
  fit.addEventListener("click", () =>
    draft.change((keys) => Object.assign(keys, { mass: Number(fit.value) })));
  element("unload").addEventListener("click", () => draft.change((keys) => delete keys.loadout));

  let latest = -1; // the place of the system last added
  // On a phone the list is out of sight until the palette is put away.
  element("add-systems").addEventListener("click", () => {
    list.children[latest]?.scrollIntoView({ block: "center" });
    latest = -1;
  });

  /** @type {(fitting: Keys, name: string) => void} */
  function add(fitting, name) {
    let count = 1;
    editSystems(draft, (systems, ship) => {
      // One with arcs, a mass or a turret of its own gets a row, since the next is seldom the same.
      const same = (/** @type {Keys} */ other) =>
        other.kind === fitting.kind && other.class === fitting.class && !other.turret;
      const apart = fitting.arcs || fitting.mass || partOf(ship, fitting)?.series === "turret";
      latest = apart ? -1 : systems.findIndex(same);
      if (latest < 0) latest = systems.push(fitting) - 1;
      else systems[latest].count = (systems[latest].count ?? 1) + 1;
      count = sum(systems.filter(same).map((each) => each.count ?? 1));
    });
    showStatus(`Added ${name}.${count > 1 ? ` That makes ${count}.` : ""}`);
    for (const id of ["fitted", "editor", "ship"]) reveal(element(id), list.children[latest]);
  }
  let edition = editionOf(draft.keys);
  const listParts = makePalette(input("part-search"), element("parts"), () => edition.parts, add);

  let checked = -1; // the lineage of the ship whose figures are shown
  draft.watch(
    element("design"),
    (keys) => call("POST", "/api/shipyard/design", { keys }),
    (check) => {
      checked = draft.step.lineage;
      field("rows").value = `${check.rows}`;
      showCheck(check, draft.keys.mass);
      showLoadout(check.loadout, draft);
    },
    (error) => {
      if (checked !== draft.step.lineage) {
        clearCheck();
        clearLoadout();
      }
      showUnreadable(error);
    },
  );

  /** @param {boolean} typed */
  function show(typed) {
    if (typed) return;
    /** @type {Keys} */
    const keys = { drive: start.drives[0], systems: [], unknown: [], ...draft.keys };
    if (edition !== editionOf(keys)) {
      edition = editionOf(keys);
      listParts();
    }
    for (const key of Object.keys(FIELDS)) {
      if (key !== "rows" || keys.rows) field(key).value = [keys[key] ?? ""].flat().join(" ");
    }
    for (const key of TICKS) field(key).checked = Boolean(keys[key]);
    for (const key of [...Object.keys(FIELDS), ...TICKS]) {
      // One that is set stays, so that it can be cleared.
      const hidden = edition.lacks.includes(key) && ![keys[key]].flat().some(Boolean);
      Object.assign(field(key).closest("label") ?? {}, { hidden });
    }
    element("unload").hidden = !Object.keys(keys.loadout ?? {}).length;
    const unknown = [...keys.unknown.keys()].map((place) => unknownRow(draft, "unknown", place));
    refill(element("unknown"), unknown);
    const rows = [...keys.systems.keys()].map((place) =>
      fittingRow(start.arcs, draft, keys, place),
    );
    refill(list, rows, "No systems yet. Add them from the list of systems.");
  }
  draft.listeners.push(show);
  show(false);
}
