// The fleet builder. It edits the keys of a fleet file, and the server prices them.
// The lobby and the shipyard each lay out its rows in their own way.

import { html } from "../../../draw/assets/dom.js";
import { figure } from "../../../draw/assets/format.js";
import { call } from "./api.js";
import { damageNote } from "./damage.js";
import { menu, refill } from "./forms.js";

/** @import { PricedShip } from "#api" */
/** @import { Draft, Keys } from "./draft.js" */

/**
 * A line of the fleet, as it is drawn.
 * @typedef {object} Line
 * @property {Keys} keys
 * @property {number} place
 * @property {PricedShip} ship the first of its ships
 * @property {(edit: (line: Keys, fleet: Keys) => void, field?: string) => void} change
 */

/**
 * A fleet holds its own copy of a design, so that editing the library never reprices it unseen.
 * @param {Keys} fleet
 * @param {Keys} ship the keys of a ship file
 */
export function addShip(fleet, { format, loadout, ...design }) {
  const designs = new Map(Object.entries(fleet.designs ?? {}));
  /** @param {Keys} keys */
  const text = ({ edition = fleet.edition ?? "fleet-book", ...keys }) =>
    JSON.stringify([edition, keys]);
  const differs = (/** @type {string} */ key) =>
    designs.has(key) && text(designs.get(key)) !== text(design);
  let key = design.name;
  for (let copy = 2; differs(key); copy++) key = `${design.name} (${copy})`;
  fleet.designs = Object.fromEntries(designs.set(key, design));
  fleet.ships.push({ design: key, ...loadout });
}

/** @param {Line} line */
export const removeLine = ({ place, change }) =>
  change(({ design }, fleet) => {
    fleet.ships.splice(place, 1);
    const wanted = fleet.ships.some((/** @type {Keys} */ line) => line.design === design);
    if (!wanted) delete fleet.designs?.[design];
  });

/** @type {(line: Keys, slots: {kind: string, chosen: string[]}) => void} */
export function setLoadout(line, { kind, chosen }) {
  if (kind === "fighters") line.fighters = chosen;
  else line.settings = { ...line.settings, [kind]: chosen };
}

/**
 * @param {Line} line
 * @param {string} [prefix] of each menu's name for a screen reader
 */
export function loadoutMenus({ ship, change }, prefix = "") {
  /** @type {(label: string, options: [any, string][], value: unknown, set: (line: Keys, value: any) => void) => HTMLElement} */
  const slot = (label, options, value, set) => {
    const control = menu(prefix + label, options, value, (wanted) =>
      change((line) => set(line, wanted), `load-out ${Math.random()}`),
    );
    return html("label", "row slot", html("span", "", label), control);
  };
  const menus = ship.slots.flatMap((slots) =>
    slots.labels.map((label, place) =>
      slot(label, Object.entries(slots.choices), slots.chosen[place], (line, value) => {
        slots.chosen[place] = value;
        setLoadout(line, slots);
      }),
    ),
  );
  if (!ship.most_er_salvoes) return menus;
  /** @type {[number, string][]} */
  const counts = Array.from({ length: ship.most_er_salvoes + 1 }, (_, n) => [n, `${n}`]);
  /** @type {(line: Keys, count: number) => void} */
  const stock = (line, count) => Object.assign(line, { er_salvoes: count });
  return [...menus, slot("ER salvoes", counts, ship.er_salvoes, stock)];
}

/** @type {(ships: PricedShip[], key: "points" | "fighter_points" | "fighter_groups") => number} */
export const sumOf = (ships, key) => ships.reduce((sum, ship) => sum + ship[key], 0);

/**
 * Shows points against a limit, in a panel's `.sum` and its bar.
 * @param {HTMLElement} panel
 * @param {number} total NaN if it is not known
 * @param {number} [limit]
 * @returns {string} what is left to spend, in words
 */
export function showBudget(panel, total, limit) {
  const left = (limit ?? total) - total;
  const known = !Number.isNaN(total);
  const textContent = [known ? figure(total) : "?", ...(limit ? [figure(limit)] : [])].join(" / ");
  Object.assign(panel.querySelector(".sum") ?? {}, { textContent });
  const bar = { max: limit || total || 1, value: total || 0 };
  Object.assign(panel.querySelector("progress") ?? {}, bar);
  panel.classList.toggle("over", left < 0);
  if (!known) return "not priced";
  return left < 0 ? `${figure(-left)} over the limit` : `${figure(left)} to spend`;
}

/**
 * Stands for a line's ship while the server cannot price the fleet.
 * @type {(line: Keys, fleet: Keys) => PricedShip}
 */
function unpriced(line, fleet) {
  const { name = line.design, type = "" } = fleet.designs?.[line.design] ?? {};
  const none = { fighter_points: 0, fighter_groups: 0, er_salvoes: 0, most_er_salvoes: 0 };
  const lists = { slots: [], problems: [], notes: [], damage: "" };
  const edition = fleet.edition ?? "fleet-book";
  return { name: line.name ?? name, design: name, type, edition, points: 0, ...none, ...lists };
}

/**
 * When a click removes a line, the next line slides under the second half of a double click.
 * @param {Draft} draft
 * @param {HTMLElement} list
 */
function ignoreDoubleRemoval(draft, list) {
  let linesBefore = 0;
  /** @param {MouseEvent} event */
  const clicked = (event) => {
    const lines = draft.keys.ships.length;
    if (event.detail > 1 && lines < linesBefore) event.stopPropagation();
    else linesBefore = lines;
  };
  list.addEventListener("click", clicked, { capture: true });
}

/**
 * Keeps a list of a fleet's lines drawn and priced as its draft changes.
 * @param {Draft} draft
 * @param {object} view
 * @param {HTMLElement} view.list
 * @param {string} [view.empty] what it says while there is no line
 * @param {(line: Line) => HTMLElement} view.row with a `.cost` for its points
 * @param {(ships: PricedShip[], total: number) => void} view.priced the total is NaN before `failed`
 * @param {(error: unknown) => void} view.failed
 */
export function buildFleet(draft, { list, empty, row, priced, failed }) {
  let outdated = true; // whether the rows await redrawing
  let bare = false; // whether they were drawn without the server's answer
  draft.listeners.push((typed) => {
    outdated ||= !typed;
  });
  ignoreDoubleRemoval(draft, list);

  /** @type {(ships: PricedShip[][], lines: Keys[]) => HTMLElement[]} */
  const rows = (ships, lines) =>
    lines.map((keys, place) => {
      /** @type {Line["change"]} */
      const change = (edit, field) =>
        draft.change((fleet) => {
          // A row is known by its place, so it does nothing once the lines have moved.
          const moved = lines.some((line, n) => line.design !== fleet.ships[n]?.design);
          if (!moved) edit(fleet.ships[place], fleet);
        }, field);
      const [ship] = ships[place];
      const item = row({ keys, place, ship, change });
      // A note that is true of several ships stands under the first.
      const earlier = ships.slice(0, place).flatMap(([other]) => other.notes);
      const notes = ship.notes.filter((note) => !earlier.includes(note));
      item.append(...notes.map((note) => html("p", "ship-note", note)));
      item.append(damageNote({ keys, place, ship, change }));
      return item;
    });

  /** @type {(ships: PricedShip[], total: number) => void} */
  function show(ships, total) {
    const known = !Number.isNaN(total);
    /** @type {Keys[]} */
    const lines = draft.keys.ships;
    const rest = [...ships];
    const byLine = lines.map((line) => rest.splice(0, line.count ?? 1));
    if (outdated || (bare && known)) {
      refill(list, rows(byLine, lines), empty);
      bare = !known;
      const field = document.activeElement;
      // Typing goes on where it left off.
      if (field instanceof HTMLInputElement && field.type === "text" && list.contains(field)) {
        field.selectionStart = field.value.length;
      }
    }
    outdated = false;
    for (const [place, cost] of [...list.querySelectorAll(".cost")].entries()) {
      cost.textContent = known ? figure(sumOf(byLine[place], "points")) : "?";
    }
    priced(ships, total);
  }

  draft.watch(
    list,
    (keys) => call("POST", "/api/shipyard/fleet", { keys }),
    ({ ships, total }) => show(ships, total),
    (error) => {
      // The rows must still be this fleet's, so that a ship can be renamed, copied or removed.
      const fleet = draft.keys;
      /** @param {Keys} line */
      const shipsOf = (line) => Array(line.count ?? 1).fill(unpriced(line, fleet));
      show(fleet.ships.flatMap(shipsOf), Number.NaN);
      failed(error);
    },
  );
}
