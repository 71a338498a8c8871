// Building a fleet to a points limit, from the library and the catalogue.

import { byId, html, reveal } from "../../../../draw/assets/dom.js";
import { fanSwitch } from "../lobby/fan.js";
import { button, figure, menu, several, titled } from "../lobby/parts.js";
import { box, consult, element, refill, searching } from "./controls.js";

/** @typedef {import("./types.js").Keys} Keys */
/** @typedef {import("./types.js").PricedLine} PricedLine */

export const BLANK_FLEET = { name: "New fleet", points: "npv", limit: 1500, ships: [] };

/**
 * A fleet holds its own copy of a design, so that editing the library never reprices it unseen.
 * @param {Keys} fleet
 * @param {Keys} ship
 */
function enlist(fleet, { format, loadout, ...design }) {
  const designs = new Map(Object.entries(fleet.designs ?? {}));
  const differs = (/** @type {string} */ key) =>
    designs.has(key) && JSON.stringify(designs.get(key)) !== JSON.stringify(design);
  let key = design.name;
  for (let copy = 2; differs(key); copy++) key = `${design.name} (${copy})`;
  fleet.designs = Object.fromEntries(designs.set(key, design));
  fleet.ships.push({ design: key, ...loadout });
}

/**
 * @param {Keys} fleet
 * @param {number} place
 */
function discharge(fleet, place) {
  const [{ design }] = fleet.ships.splice(place, 1);
  const wanted = fleet.ships.some((/** @type {Keys} */ line) => line.design === design);
  if (!wanted) delete fleet.designs[design];
}

/**
 * @param {PricedLine} ship
 * @param {(edit: (line: Keys) => void) => void} change
 */
function loadout(ship, change) {
  const menus = ship.slots.flatMap(({ kind, labels, choices, chosen }) =>
    labels.map((label, slot) => {
      const select = menu(choices, chosen[slot], (value) => {
        chosen[slot] = value;
        change((line) => {
          if (kind === "fighters") line.fighters = chosen;
          else line.settings = { ...line.settings, [kind]: chosen };
        });
      });
      select.ariaLabel = label;
      return html("label", "", label, select);
    }),
  );
  if (ship.most_er_salvoes) {
    const counts = Array.from({ length: ship.most_er_salvoes + 1 }, (_, n) => [n, `${n}`]);
    const select = menu(Object.fromEntries(counts), `${ship.er_salvoes}`, (value) =>
      change((line) => Object.assign(line, { er_salvoes: Number(value) })),
    );
    select.ariaLabel = "ER salvoes";
    menus.push(html("label", "", "ER salvoes", select));
  }
  return menus;
}

/**
 * @param {import("./types.js").Stock} stock
 * @param {import("./draft.js").Draft} draft
 * @param {import("./saved.js").SavedItems} savedItems
 */
export function makeFleetBuilder(stock, draft, savedItems) {
  const search = byId("ship-search", HTMLInputElement);
  const name = byId("fleet-name", HTMLInputElement);
  const limit = byId("limit", HTMLInputElement);
  const points = byId("points", HTMLSelectElement);
  const list = element("fleet-ships");
  let outdated = true; // whether the rows await redrawing
  let shown = 0;

  function listShips() {
    const rows = savedItems.designs(stock.ships, search.value).map((ship) => {
      const { keys, facts } = ship;
      const add = () => draft.change((fleet) => enlist(fleet, keys));
      const pick = button("", `Add ${keys.name}`, add);
      if (ship.source) pick.title = ship.source;
      const cost = figure(points.value === "cpv" ? ship.cpv : ship.npv);
      pick.append(titled(keys.name, ship.playable ? facts : `Cannot fight · ${facts}`), cost);
      return html("li", "picks", pick);
    });
    refill(element("ships"), rows.length ? rows : [html("li", "empty", "No ship matches.")]);
  }

  /**
   * @param {PricedLine} ship
   * @param {number} place
   * @param {Keys} line
   */
  function row(ship, place, line) {
    /** @param {(fleet: Keys) => void} edit */
    const change = (edit, field = "") => outdated || draft.change(edit, field);
    const rename = (/** @type {string} */ text) =>
      change((fleet) => {
        fleet.ships[place].name = text.trim() ? text : undefined;
      }, `ship ${place}`);
    const title = box("Ship's name", line.name ?? "", rename, "text");
    title.placeholder = "Ship's name";
    const copy = button("Copy", "Copy", () =>
      change((fleet) =>
        fleet.ships.splice(place + 1, 0, { ...fleet.ships[place], name: undefined }),
      ),
    );
    const remove = button("✕", "Remove", () => change((fleet) => discharge(fleet, place)));
    const cost = html("b", "cost");
    const top = html("div", "line", titled(ship.design, ship.type), title, cost, copy, remove);
    const menus = loadout(ship, (edit) =>
      change((fleet) => edit(fleet.ships[place]), `load-out ${Math.random()}`),
    );
    const fault = html("p", "fault", ship.problems.join("\n"));
    return html("li", "fleet-ship", top, html("div", "loadout", ...menus), fault);
  }

  /** @param {{ships: PricedLine[], total: number}} priced */
  function showPrice({ ships, total }) {
    const keys = draft.keys;
    if (outdated) {
      const rows = ships.map((ship, place) => row(ship, place, keys.ships[place]));
      refill(list, rows.length ? rows : [html("li", "empty", "Pick ships on the left.")]);
      if (rows.length > shown && !list.contains(document.activeElement)) {
        reveal(list, rows[rows.length - 1]);
      }
      shown = rows.length;
      outdated = false;
    }
    for (const [place, cost] of [...list.querySelectorAll(".cost")].entries()) {
      cost.textContent = figure(ships[place].points);
    }
    const left = (keys.limit ?? total) - total;
    const room = left < 0 ? `${figure(-left)} over the limit` : `${figure(left)} to spend`;
    const facts = [keys.points.toUpperCase(), several(ships.length, "ship"), keys.limit && room];
    element("fleet-total").textContent = [total, keys.limit ?? []].flat().map(figure).join(" / ");
    element("fleet-left").textContent = facts.filter(Boolean).join(" · ");
    element("fleet-fault").textContent = "";
    element("fleet").classList.toggle("over", left < 0);
    Object.assign(element("fleet-bar"), { max: keys.limit || total || 1, value: total });
  }

  const reprice = consult(draft, showPrice, (message) => {
    element("fleet-fault").textContent = message;
  });

  /** @param {boolean} typed */
  function show(typed) {
    reprice();
    if (typed) return;
    outdated = true;
    const keys = draft.keys;
    name.value = keys.name;
    limit.value = keys.limit ?? "";
    if (points.value === keys.points) return;
    points.value = keys.points;
    listShips();
  }

  /** @param {Keys} changes */
  const set = (changes) =>
    draft.change((keys) => Object.assign(keys, changes), Object.keys(changes)[0]);
  name.addEventListener("input", () => set({ name: name.value }));
  limit.addEventListener("input", () => set({ limit: limit.valueAsNumber || undefined }));
  points.addEventListener("input", () => {
    set({ points: points.value });
    listShips();
  });
  draft.listeners.push(show);
  savedItems.listeners.push(listShips);
  show(false);
  search.after(fanSwitch(listShips));
  searching(search, element("ships"), listShips);
}
