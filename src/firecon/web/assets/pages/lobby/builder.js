// Building a Full Thrust battle from the catalogue and the library, to a points limit.

import { byId, html } from "../../../../draw/assets/dom.js";
import { call, messageOf } from "../../ui/api.js";
import { fanSwitch, isShown } from "./fan.js";
import { Fleet } from "./fleet.js";
import { button, figure, matches, titled } from "./parts.js";

/** @typedef {import("./types.js").Listing} Listing */

/** @param {string} id */
const number = (id) => byId(id, HTMLInputElement).valueAsNumber || 0;
/** @param {string} id */
const choice = (id) => byId(id, HTMLSelectElement).value;

/**
 * @param {Listing[]} catalogue
 * @param {Fleet[]} fleets
 */
function listShips(catalogue, fleets) {
  const query = byId("search", HTMLInputElement).value;
  const rows = catalogue
    .filter(isShown)
    .filter((ship) => [ship.faction, ""].includes(choice("faction")))
    .filter((ship) => matches(query, `${ship.design} ${ship.type}`))
    .map((ship) => {
      const facts = `${ship.faction} ${ship.type}${ship.fan ? " · fan" : ""}`;
      const what = titled(ship.name, facts);
      const { mass, hull, thrust, source } = ship;
      if (!ship.ships) what.title = `Mass ${mass}, hull ${hull}, thrust ${thrust}. ${source}`;
      const cost = html("span", "cost", figure(choice("points") === "cpv" ? ship.cpv : ship.npv));
      const adders = fleets.map((fleet, side) => {
        const label = `Add ${ship.name} to ${fleet.name()}`;
        const add = () => {
          for (const one of ship.ships ?? [ship]) fleet.add(one);
        };
        return button(`+ ${fleet.name()}`, label, add, `adder side-${side}`);
      });
      return html("li", "entry", what, cost, ...adders);
    });
  if (!rows.length) rows.push(html("li", "entry aside", "No ship matches."));
  byId("ships", HTMLElement).replaceChildren(...rows);
}

/** @param {Fleet[]} fleets */
function obstacleTo(fleets) {
  const wrong = document.querySelector("#terms input:invalid");
  if (wrong instanceof HTMLInputElement) {
    return `${wrong.parentElement?.textContent?.trim()}: ${wrong.validationMessage}`;
  }
  const empty = fleets.find((fleet) => !fleet.lines.length);
  if (empty) return `${empty.name()} needs a ship.`;
  const over = fleets.find((fleet) => fleet.total > number("limit"));
  return over ? `${over.name()} is over the points limit.` : "";
}

/** @param {import("./types.js").Propose} propose */
export async function makeBuilder(propose) {
  const fleets = [0, 1].map((side) => new Fleet(side, reprice));
  const designs = () => ({ ...fleets[0].designs(), ...fleets[1].designs() });
  let latest = 0;

  /** @param {string} obstacle */
  function tell(obstacle) {
    const movement = choice("movement");
    const limit = `${figure(number("limit"))} ${choice("points").toUpperCase()}`;
    const keys = {
      name: "Fleet action",
      game: "full-thrust",
      description: `Fleets built to ${limit} a side, with ${movement} movement.`,
      turns: number("turns"),
      table: [number("width"), number("depth")],
      movement,
      points: choice("points"),
      designs: designs(),
      sides: fleets.map((fleet) => ({ name: fleet.name(), units: fleet.units() })),
    };
    const sides = fleets.map((fleet) => fleet.name());
    const forces = fleets.map((fleet) => fleet.force());
    const offer = { ...keys, title: keys.name, sides, options: {}, forces };
    propose({ offer, source: { keys }, obstacle });
  }

  async function reprice() {
    const asked = ++latest;
    const body = {
      points: choice("points"),
      designs: designs(),
      sides: fleets.map((fleet) => fleet.units()),
    };
    tell("Adding up…");
    try {
      const prices = await call("POST", "/api/catalogue/price", body);
      if (asked !== latest) return;
      for (const [side, fleet] of fleets.entries()) fleet.show(prices[side], number("limit"));
      tell(obstacleTo(fleets));
    } catch (error) {
      if (asked === latest) tell(messageOf(error));
    }
  }

  byId("fleets", HTMLElement).append(...fleets.map((fleet) => fleet.element));
  byId("terms", HTMLElement).addEventListener("input", reprice);
  reprice();
  try {
    /** @type {Listing[][]} */
    const [published, own] = await Promise.all([
      call("GET", "/api/catalogue"),
      call("GET", "/api/shipyard/recruits"),
    ]);
    const catalogue = [
      ...own.map((one) => ({ ...one, faction: "Library", design: `Library/${one.name}` })),
      ...published,
    ];
    const factions = [...new Set(catalogue.map((ship) => ship.faction))];
    byId("faction", HTMLElement).append(...factions.map((faction) => new Option(faction)));
    // Warships first: a list that opened on freighters would mislead.
    const civilian = (/** @type {Listing} */ ship) => Number(ship.faction === "Civilian");
    catalogue.sort((a, b) => civilian(a) - civilian(b));
    const filters = ["search", "faction", "points"].map((id) => byId(id, HTMLElement));
    for (const control of [...filters, ...fleets.map((fleet) => fleet.nameBox)]) {
      control.addEventListener("input", () => listShips(catalogue, fleets));
    }
    byId("ships", HTMLElement).before(fanSwitch(() => listShips(catalogue, fleets)));
    listShips(catalogue, fleets);
  } catch (error) {
    byId("ships", HTMLElement).append(html("li", "fault", messageOf(error)));
  }
}
