// One seat's fleet in the builder: its name, its lines with their counts, and its points.

import { html } from "../../../../draw/assets/dom.js";
import { figure } from "../../../../draw/assets/format.js";
import { ApiError, messageOf } from "../../ui/api.js";
import { Draft } from "../../ui/draft.js";
import {
  buildFleet,
  loadoutMenus,
  removeLine,
  setLoadout,
  showBudget,
  sumOf,
} from "../../ui/fleet.js";
import { box, input } from "../../ui/forms.js";
import { button, complain } from "../../ui/widgets.js";
import { teamAt } from "./teams.js";

/** @import { LibraryShip, PricedShip } from "#api" */
/** @import { Keys } from "../../ui/draft.js" */
/** @import { Place } from "./teams.js" */
/** @typedef {{name: string, keys: Keys, place?: Place}} KeptFleet */

const LONGEST_TITLE = 45; // two must fit in a scenario's name

/** @param {import("../../ui/fleet.js").Line} line */
function row(line) {
  const name = line.ship.name;
  /** @param {number} by */
  function count(by) {
    let left = 1;
    line.change((keys) => {
      left = keys.count + by;
      keys.count = left || 1;
    });
    if (!left) removeLine(line);
  }
  const fewer = button("−", () => count(-1), { label: `One ${name} fewer` });
  const more = button("+", () => count(1), { label: `One ${name} more` });
  const counter = [html("span", "cost"), fewer, html("b", "", `${line.keys.count}`), more];
  const top = html("div", "row entry", html("span", "what", name), ...counter);
  const menus = loadoutMenus(line, `${name}: `);
  const details = html("details", "", html("summary", "dim", "Load-out"), ...menus);
  details.dataset.key = `${line.place} ${line.keys.design}`;
  return html("li", "", top, menus.length ? details : "");
}

/** @type {(name: string, ships: (LibraryShip | {design: string})[]) => Keys} */
export function fleetOf(name, ships) {
  /** @type {Keys} */
  const designs = {};
  const lines = ships.map((ship) => {
    /** @type {Keys} */
    const line = { design: ship.design };
    if ("keys" in ship) {
      designs[ship.design] = ship.keys;
      Object.assign(line, { name: ship.name, er_salvoes: ship.er_salvoes }, ship.damage);
      if (ship.gunboats.length) line.gunboats = ship.gunboats;
      for (const slots of ship.slots) setLoadout(line, slots);
    }
    return line;
  });
  return { name, designs, ships: lines };
}

export class SeatFleet {
  draft = new Draft("fleet", { name: "Fleet", points: "npv", ships: [], designs: {} }, false);
  /** @type {PricedShip[]} */
  ships = [];
  total = 0;
  obstacle = "Adding up…";

  /**
   * @param {Place} place
   * @param {() => void} changed
   * @param {SeatFleet} [lead] the fleet of the side's first seat, which has the side's name
   */
  constructor(place, changed, lead) {
    const { side } = place;
    this.place = place;
    this.lead = lead;
    this.caption = html("b", `side-${side}`);
    this.usualName = ["Blue", "Orange"][side];
    this.nameBox = box(`Name of side ${side + 1}`, this.usualName, changed, "text");
    this.note = Object.assign(html("p", "dim"), { role: "status" });
    const bar = Object.assign(html("progress", ""), { ariaHidden: "true" });
    const list = Object.assign(html("ul", ""), { tabIndex: -1 });
    const heading = html("div", "heading", lead ? this.caption : this.nameBox, html("span", "sum"));
    this.element = html("div", `fleet of-${side}`, heading, bar, this.note, list);
    /** @param {string} obstacle */
    const tell = (obstacle) => {
      this.obstacle = obstacle;
      changed();
    };
    this.draft.listeners.push(() => tell("Adding up…"));
    buildFleet(this.draft, {
      list,
      row,
      priced: (ships, total) => {
        Object.assign(this, { ships, total });
        tell("");
      },
      failed: (error) => {
        tell(messageOf(error));
        // This page has no Undo, so it takes back a change that the server refuses.
        if (!(error instanceof ApiError && error.status === 422)) return;
        complain(error);
        this.draft.move(-1);
      },
    });
  }

  /** Its own name if it has been given one, and otherwise its dearest ship's. */
  title() {
    const [flagship] = [...this.ships].sort((a, b) => b.points - a.points);
    const named = this.name() !== this.usualName || !flagship;
    const name = [...(named ? this.name() : flagship.name)].slice(0, LONGEST_TITLE).join("");
    return named || this.ships.length === 1 ? name : `${name} squadron`;
  }

  /** @returns {KeptFleet} */
  kept() {
    return { name: this.nameBox.value, keys: this.draft.keys, place: this.place };
  }

  /**
   * As a change, which is taken back if the server now refuses it.
   * @param {KeptFleet} kept
   */
  restore({ name, keys }) {
    this.nameBox.value = name;
    this.draft.change((fleet) => Object.assign(fleet, keys));
  }

  /** @returns {string} the side's, with the player's number after the first */
  name() {
    if (!this.lead) return this.nameBox.value.trim() || this.usualName;
    return `${this.lead.name()} ${teamAt(this.place.side).indexOf(this.place) + 1}`;
  }

  /** @param {Keys} added a fleet with a line for each ship */
  add(added) {
    this.draft.change((fleet) => {
      Object.assign(fleet.designs, added.designs);
      for (const ship of added.ships) {
        const line = { ...ship, count: 0 };
        // A ship that was fitted out differently keeps a line to itself.
        /** @param {Keys} other */
        const isSame = (other) => JSON.stringify({ ...other, count: 0 }) === JSON.stringify(line);
        if (!fleet.ships.some(isSame)) fleet.ships.push(line);
        fleet.ships.find(isSame).count += 1;
      }
    });
  }

  /** @param {number} spent by its team-mates, out of the side's limit */
  showPoints(spent) {
    const limit = Math.max(0, (input("limit").valueAsNumber || 0) - spent);
    const room = showBudget(this.element, this.total, limit);
    this.caption.textContent = this.name();
    const points = sumOf(this.ships, "fighter_points");
    const fighters = points ? ` · ${figure(points)} in fighters` : "";
    this.note.textContent = this.ships.length ? room + fighters : "Add ships from the catalogue.";
  }
}

/** @type {(fleets: SeatFleet[]) => import("#api").Force} of a side */
export function forceOf(fleets) {
  const ships = fleets.flatMap((fleet) => fleet.ships);
  return {
    ships: ships.map((ship) => ship.name),
    fighter_groups: sumOf(ships, "fighter_groups"),
    points: fleets.reduce((sum, fleet) => sum + (fleet.total || 0), 0),
  };
}
