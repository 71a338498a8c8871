// Building a Full Thrust battle from the catalogue and the library, to a points limit.

import { element, html } from "../../../../draw/assets/dom.js";
import { figure, matches } from "../../../../draw/assets/format.js";
import { call, messageOf } from "../../ui/api.js";
import { ClubFormat } from "../../ui/club-format.js";
import { conversion } from "../../ui/converting.js";
import { input, refill, select } from "../../ui/forms.js";
import { EDITIONS, fanSwitch, isShown } from "../../ui/ship-list.js";
import { load, store } from "../../ui/storage.js";
import { ask, button, complain, dialog, para, titled } from "../../ui/widgets.js";
import { fleetOf, forceOf, SeatFleet } from "./fleet.js";
import { addPlace, listeners, places } from "./teams.js";

const KEPT = "fleets being built"; // by this tab, across a reload or a visit to the shipyard

/** @param {string} id */
const number = (id) => input(id).valueAsNumber || 0;

/** The library's fleets and designs, with those that cannot fight last, then the catalogue. */
async function fetchListings() {
  const [published, own, library] = await Promise.all([
    call("GET", "/api/catalogue"),
    call("GET", "/api/shipyard/recruits"),
    call("GET", "/api/library"),
  ]);
  const barred = library
    .filter(({ playable }) => !playable)
    .map(({ keys, kind, ...entry }) => ({ ...entry, name: `${keys.name}`, type: kind, ships: [] }));
  const saved = { faction: "Library", fan: false, tip: "" };
  /** @type {{problems: string[], notes: string[]}} */
  const sound = { problems: [], notes: [] };
  return [
    ...[...own, ...barred].map((one) => ({
      ...sound,
      ...one,
      ...saved,
      design: `Library/${one.name}`,
    })),
    ...published.map((ship) => {
      const tip = `Mass ${ship.mass}, hull ${ship.hull}, thrust ${ship.thrust}. ${ship.source}`;
      return { ...sound, ...ship, tip, ships: [{ design: ship.design }] };
    }),
  ];
}

/** @type {(name: string, problems: string[]) => HTMLElement} */
function refusal(name, problems) {
  const explain = () =>
    dialog(
      `${name} cannot fight`,
      problems.map((problem) => para(problem)),
    );
  return button("Cannot fight…", explain, { label: `Why ${name} cannot fight`, className: "why" });
}

/** @type {(sides: SeatFleet[]) => string | undefined} that of the ships that are chosen */
const editionIn = (sides) =>
  sides.find(({ draft, ships }) => draft.keys.ships.length && ships.length)?.ships[0].edition;

/**
 * The first ship sets the battle's edition. One of the other is converted, if the player agrees.
 * @param {Awaited<ReturnType<typeof fetchListings>>[number]} listing
 * @param {SeatFleet} side
 * @param {SeatFleet[]} sides
 */
async function recruit({ name, ships, design, edition: own }, side, sides) {
  const [fleet, edition] = [fleetOf(name, ships), editionIn(sides) ?? own];
  if (edition === own) return side.add(fleet);
  const { keys, told } = await conversion(name, fleet, edition);
  /** @param {string} key of a design, which must not take the place of the original */
  const apart = (key) => `${design}/${edition}/${key}`;
  const designs = Object.entries(keys.designs).map(([key, one]) => [
    apart(key),
    { ...one, edition },
  ]);
  /** @type {import("../../ui/draft.js").Keys[]} */
  const lines = keys.ships;
  const act = () =>
    side.add({
      designs: Object.fromEntries(designs),
      ships: lines.map((line) => ({ ...line, design: apart(line.design) })),
    });
  ask(`Convert ${name} to ${EDITIONS[edition]}?`, told, [
    { title: "Convert and add", look: "primary", act },
  ]);
}

/**
 * @param {Awaited<ReturnType<typeof fetchListings>>} listings
 * @param {SeatFleet[]} sides
 */
function listShips(listings, sides) {
  const rows = listings
    .filter(isShown)
    .filter((ship) => [ship.faction, ""].includes(select("faction").value))
    .filter((ship) =>
      matches(
        input("search").value,
        `${ship.design} ${ship.type} ${ship.edition === "continuum" ? ship.edition : ""}`,
      ),
    )
    .map((ship) => {
      const facts = [`${ship.faction} ${ship.type}`, EDITIONS[ship.edition], ship.fan && "fan"];
      const what = titled(ship.name, facts.filter(Boolean).join(" · "));
      what.append(...ship.notes.map((note) => html("span", "ship-note", note)));
      what.title = ship.tip;
      const points = select("points").value === "cpv" ? ship.cpv : ship.npv;
      const cost = html("span", "cost", points ? figure(points) : "");
      const adders = sides.map((side) =>
        button(`+ ${side.name()}`, () => recruit(ship, side, sides).catch(complain), {
          label: `Add ${ship.name} to ${side.name()}`,
          className: `adder side-${side.place.side}`,
        }),
      );
      const actions = ship.problems.length ? [refusal(ship.name, ship.problems)] : adders;
      return html("li", "row entry", what, cost, ...actions);
    });
  refill(element("ships"), rows, "No ship matches.");
}

/** @type {(sides: SeatFleet[], side: number) => SeatFleet[]} a fleet for each of its seats */
const fleetsOf = (sides, side) => sides.filter(({ place }) => place.side === side);

/** @param {SeatFleet[]} sides */
const bySide = (sides) => [0, 1].flatMap((side) => fleetsOf(sides, side));

/** @param {SeatFleet[]} sides */
function obstacleTo(sides) {
  const unpriced = sides.find((side) => side.obstacle);
  if (unpriced) return unpriced.obstacle;
  const wrong = document.querySelector("#terms input:invalid");
  if (wrong instanceof HTMLInputElement) {
    return `${wrong.parentElement?.textContent?.trim()}: ${wrong.validationMessage}`;
  }
  const empty = sides.find((side) => !side.ships.length);
  if (empty) return `Add a ship to ${empty.name()}.`;
  const over = sides.find((_, n) => forceOf(fleetsOf(sides, n)).points > number("limit"));
  return over ? `The fleet of ${over.name()} is over the points limit.` : "";
}

/**
 * @param {import("#api").Engagement} standard
 * @param {import("./setup.js").Propose} propose
 */
export async function makeBuilder(standard, propose) {
  const { turns, table, options } = standard;
  for (const [id, value] of Object.entries({ turns, width: table[0], depth: table[1] })) {
    input(id).valueAsNumber = value;
  }
  const sides = places.slice(0, 2).map((place) => new SeatFleet(place, update));
  let list = () => {};
  const terms = [
    ...["limit", "turns", "width", "depth"].map(input),
    select("points"),
    select("movement"),
  ];
  const club = new ClubFormat(({ points, limit }) => {
    select("points").value = points;
    if (limit) input("limit").valueAsNumber = limit;
    select("points").dispatchEvent(new Event("input", { bubbles: true }));
  });
  for (const side of sides) side.element.append(club.verdict(side.draft, update));
  element("fleets").append(club.element);
  const kept = JSON.parse(load(KEPT, "sessionStorage") ?? "null");
  if (kept) {
    for (const control of terms) control.value = kept.terms[control.id];
    for (const { place } of places.length > 2 ? [] : kept.sides.slice(2))
      addPlace(place.side, place.picked);
  }
  seatFleets();
  for (const [n, side] of sides.entries()) {
    const old = kept?.sides[n];
    if (old && (n < 2 || old.place.side === side.place.side)) side.restore(old);
  }

  /** Each seat has a fleet of its own. */
  function seatFleets() {
    for (const gone of sides.filter(({ place }) => !places.includes(place))) {
      sides.splice(sides.indexOf(gone), 1);
      gone.element.remove();
    }
    for (const place of places.slice(sides.length)) {
      const added = new SeatFleet(place, update, sides[place.side]);
      added.element.append(club.verdict(added.draft, update));
      sides.push(added);
    }
    element("fleets").append(...bySide(sides).map((s) => s.element));
  }

  function update() {
    const values = Object.fromEntries(terms.map(({ id, value }) => [id, value]));
    const keeping = { terms: values, sides: sides.map((side) => side.kept()) };
    store(KEPT, JSON.stringify(keeping), "sessionStorage");
    const [movement, points] = [select("movement").value, select("points").value];
    const limit = `${figure(number("limit"))} ${points.toUpperCase()}`;
    const teams = [0, 1].map((side) => fleetsOf(sides, side));
    const keys = {
      name: teams.map(([lead]) => lead.title()).join(" v "),
      game: "full-thrust",
      description: `Fleets built to ${limit} a side, with ${movement} movement. Each side deploys in secret along its own edge.`,
      engagement: "standard",
      turns: number("turns"),
      table: [number("width"), number("depth")],
      movement,
      points,
      designs: Object.assign({}, ...sides.map((side) => side.draft.keys.designs)),
      sides: teams.map((team) => ({
        name: team[0].name(),
        units: team.flatMap((side) => side.draft.keys.ships),
      })),
    };
    const names = teams.map(([lead]) => lead.name());
    const forces = teams.map(forceOf);
    for (const side of sides) side.showPoints(forces[side.place.side].points - (side.total || 0));
    const bringers = bySide(sides).flatMap(({ ships, place }) => ships.map(() => place));
    const notes = [...new Set(sides.flatMap((side) => side.ships.flatMap((ship) => ship.notes)))];
    const edition = editionIn(sides);
    const lacking = edition === "continuum" ? standard.not_in_continuum : [];
    const facts = { edition, options, forces, terms: [], notes };
    const offer = { ...keys, title: keys.name, sides: names, ...facts };
    propose({
      offer,
      lacking,
      source: { keys, rules: club.rules() },
      bringers,
      obstacle: obstacleTo(sides) || club.obstacleTo(sides),
    });
  }

  function termsChanged() {
    const points = select("points").value;
    for (const { draft } of sides) draft.change((keys) => Object.assign(keys, { points }));
    update();
  }

  listeners.unshift(() => {
    seatFleets();
    termsChanged();
    list();
  });
  element("terms").addEventListener("input", termsChanged);
  termsChanged();
  try {
    const listings = await fetchListings();
    const factions = [...new Set(listings.map((ship) => ship.faction))];
    element("faction").append(...factions.map((faction) => new Option(faction)));
    // Warships first: a list that opened on freighters would mislead.
    listings.sort((a, b) => Number(a.faction === "Civilian") - Number(b.faction === "Civilian"));
    list = () => listShips(listings, bySide(sides));
    const filters = ["search", "faction", "points"].map(element);
    for (const control of [...filters, ...sides.map((side) => side.nameBox)]) {
      control.addEventListener("input", list);
    }
    element("ships").before(fanSwitch(list));
    list();
  } catch (error) {
    element("ships").append(html("li", "fault", messageOf(error)));
  }
}
