// The chosen battle: who takes each seat, its optional rules, and starting it.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { figure, several, tallied } from "../../../../draw/assets/format.js";
import { goTo, SERVERLESS } from "../../ui/address.js";
import { call, messageOf } from "../../ui/api.js";
import { refill, tick } from "../../ui/forms.js";
import { offerScenarioPack } from "../../ui/packs.js";
import { playerMenu, startGame, USUAL_CAPTAIN } from "../../ui/players.js";
import { numbered } from "../../ui/seats.js";
import { EDITIONS } from "../../ui/ship-list.js";
import { keyedMap } from "../../ui/small-map.js";
import { store } from "../../ui/storage.js";
import { waysToWin } from "../../ui/victory.js";
import { button } from "../../ui/widgets.js";
import { EASY_CAPTAIN } from "./offers.js";
import { addPlace, listeners, MOST_SEATS, places, removePlace, Sharing, teamAt } from "./teams.js";

/** @import { About, Force, Option, ScenarioSummary } from "#api" */
/** @import { Place } from "./teams.js" */

/**
 * What a tab puts forward to be played.
 * @typedef {object} Proposal
 * @property {Omit<ScenarioSummary, "name" | "keys" | Optional> & Partial<Pick<ScenarioSummary, Optional>>} offer
 * @property {object} source the scenario, as POST /api/games takes it
 * @property {string[]} [lacking] options that its edition does not have
 * @property {string} [obstacle] why it cannot start yet
 * @property {Place[]} [bringers] of each ship, if every seat brings its own fleet
 */
/** @typedef {"offered" | "map" | "for_beginners"} Optional */
/** @typedef {(proposal: Proposal) => void} Propose */

/** @param {Force} force */
function strength({ ships, fighter_groups: groups, points }) {
  const counts = [several(ships.length, "ship"), groups ? several(groups, "fighter group") : ""];
  return `${counts.filter(Boolean).join(", ")} · ${figure(points)} points`;
}

/**
 * @param {About} about
 * @param {Record<string, Option[]>} options by game
 * @returns {Propose}
 */
export function makeSetup(about, options) {
  const start = byId("start", HTMLButtonElement);
  const obstacle = element("obstacle");
  /** @type {string[]} by seat */
  let players = [];
  /** @type {Sharing | undefined} once the server has listed the proposal's units */
  let sharing;
  /** @type {{query: string} | undefined} the latest request for them */
  let listing;
  /** @type {Map<string, Place>} by tag, the units that were given to a player */
  const given = new Map();
  /** @type {Proposal} */
  let proposal;
  /** @type {Map<string, Record<string, boolean>>} the options that were changed, by battle */
  const changes = new Map();

  function changed() {
    const battle = `${proposal.offer.game} ${proposal.offer.title}`;
    const found = changes.get(battle) ?? {};
    changes.set(battle, found);
    return found;
  }

  function advice() {
    if (players.includes("link")) {
      const reach =
        " So far only this computer can reach the server: see “Playing with friends” in the manual.";
      const links = players.filter((player) => player === "link").length > 1 ? "links" : "link";
      return `The next page gives you the ${links} to send.${about.open ? "" : reach}`;
    }
    if (!players.includes("here"))
      return `You will watch the ${players.length > 2 ? "" : "two "}captains fight.`;
    const here = places.filter((_, number) => players[number] === "here");
    const shared = new Set(here.map(({ side }) => side)).size > 1;
    return shared ? "You share this screen, and a curtain falls between your moves." : "";
  }

  function settle(problem = "") {
    const unready = proposal.obstacle || unshared();
    obstacle.textContent = problem || unready || advice();
    obstacle.className = problem ? "fault" : "dim";
    start.disabled = Boolean(unready);
    byId("print-pack", HTMLButtonElement).disabled = Boolean(proposal.obstacle);
    const on = document.querySelectorAll("#option-list :checked").length;
    element("options-on").textContent = `(${on || "none"} on)`;
  }

  /** @param {Place} place */
  const nameOf = (place) => {
    const [team, name] = [teamAt(place.side), proposal.offer.sides[place.side]];
    return team.length > 1 ? numbered(name, team.indexOf(place)) : name;
  };

  function unshared() {
    if (places.length === 2) return "";
    if (!sharing) return "Listing the units…";
    const idle = places.find((p) => teamAt(p.side).length > 1 && !sharing?.tagsOf(p).length);
    return idle ? `${nameOf(idle)} needs a unit to command.` : "";
  }

  /** @param {string} query the sizes of the teams */
  async function listUnits(query) {
    const asked = { query };
    [sharing, listing] = [undefined, asked];
    if (places.length === 2 || proposal.obstacle) return;
    try {
      const source = { ...proposal.source, options: changed() };
      const shares = await call("POST", `/api/scenarios/units?${query}`, source);
      if (asked !== listing) return;
      sharing = new Sharing(shares, given, proposal.bringers);
      showSeats();
    } catch (error) {
      if (asked !== listing) return;
      listing = undefined;
      settle(messageOf(error));
    }
  }

  function unitsChanged() {
    given.clear();
    listing = undefined;
    showSeats();
  }

  /** @type {(place: Place) => HTMLElement[]} */
  function seat(place) {
    const { game, for_beginners: easy } = proposal.offer;
    const [number, team] = [places.indexOf(place), teamAt(place.side)];
    const further = SERVERLESS ? "here" : "link";
    const usual = ["here", easy ? EASY_CAPTAIN : USUAL_CAPTAIN][number] ?? further;
    const control = playerMenu(about.captains[game], place.picked || usual);
    players[number] = control.value;
    control.addEventListener("change", () => {
      players[number] = place.picked = control.value;
      settle();
    });
    control.ariaLabel = `Who plays ${nameOf(place)}`;
    if (team.length === 1) return [control];
    const tags = sharing?.tagsOf(place).join(", ");
    const title = html("b", "", `Player ${team.indexOf(place) + 1}`);
    const remove = button("✕", () => removePlace(place), { label: `Remove ${nameOf(place)}` });
    return [
      html("p", "dim", title, tags ? ` commands ${tags}` : ""),
      html("div", "row", control, number > 1 ? remove : ""),
    ];
  }

  /**
   * @param {string} name
   * @param {number} side
   */
  function team(name, side) {
    const force = proposal.offer.forces[side];
    const heading = html("div", "heading", html("b", `side-${side}`, name));
    if (force) heading.append(html("span", "dim", strength(force)));
    const shared = teamAt(side).length > 1 && sharing && !sharing.brought;
    const add = button("Add a player", () => addPlace(side), {
      label: `Add a player to ${name}`,
      className: "add-player",
      disabled: places.length >= MOST_SEATS,
    });
    return html(
      "div",
      "column seat",
      heading,
      ...teamAt(side).flatMap(seat),
      force ? html("p", "dim", tallied(force.ships)) : "",
      (shared && sharing?.form(side, name, showSeats)) || "",
      add,
    );
  }

  function showSeats() {
    const query = [0, 1].map((side) => `players=${teamAt(side).length}`).join("&");
    if (query !== listing?.query) listUnits(query);
    players = [];
    refill(element("seats"), proposal.offer.sides.map(team));
    settle();
  }

  /** @param {Option} option */
  function optionTick({ key, title, default: usual }) {
    return tick(key, title, changed()[key] ?? proposal.offer.options[key] ?? usual, (checked) => {
      changed()[key] = checked;
      unitsChanged(); // an option may split flights into single fighters
    });
  }

  start.addEventListener("click", () => {
    start.disabled = true;
    const scenario = { ...proposal.source, options: changed() };
    const teams = places.map((place) => ({
      side: place.side,
      units: sharing?.tagsOf(place) ?? [],
    }));
    startGame(scenario, players, teams).catch((error) => settle(messageOf(error)));
  });
  element("rebuild").addEventListener("click", () => {
    const source = { ...proposal.source, options: changed() };
    store("battle to build", JSON.stringify(source), "sessionStorage");
    goTo("/build");
  });
  element("print-pack").addEventListener("click", () =>
    offerScenarioPack(proposal.offer.title, { ...proposal.source, options: changed() }),
  );
  // Going back may restore the page as it was left, with the button disabled.
  addEventListener("pageshow", (event) => event.persisted && settle());

  listeners.push(() => proposal && showSeats());

  return (next) => {
    proposal = next;
    const { title, description, turns, game, terms, offered, map, notes } = next.offer;
    const galactica = game.startsWith("galactica");
    element("title").textContent = title;
    const length = turns ? `Up to ${several(turns, "turn")}.` : "";
    const edition = next.offer.edition ? ` ${EDITIONS[next.offer.edition]} rules.` : "";
    element("description").textContent = `${description} ${length}${edition}`;
    element("map").replaceChildren(...(map ? keyedMap(map) : []));
    element("battle-notes").replaceChildren(...notes.map((note) => html("p", "ship-note", note)));
    const ways = galactica || terms.length > 1 ? waysToWin(game, terms) : [];
    element("victory").replaceChildren(...ways);
    const ticks = (options[game] ?? []).filter(
      ({ key }) => offered?.includes(key) ?? !next.lacking?.includes(key),
    );
    element("options").hidden = !ticks.length;
    element("option-list").replaceChildren(...ticks.map(optionTick));
    element("rebuild").hidden = !galactica;
    unitsChanged();
  };
}
