// The chosen battle: who takes each seat, its optional rules, and starting it.

import { byId, html } from "../../../../draw/assets/dom.js";
import { call, messageOf } from "../../ui/api.js";
import { figure, several } from "./parts.js";
import { playerMenu, seatFor, USUAL_CAPTAIN } from "./players.js";

/** @typedef {import("./types.js").Proposal} Proposal */

/** @param {import("./types.js").Offer["forces"][number]} force */
function strength({ ships, fighter_groups: groups, points }) {
  const counts = [several(ships.length, "ship"), groups ? several(groups, "fighter group") : ""];
  return `${counts.filter(Boolean).join(", ")} · ${figure(points)} points`;
}

/**
 * @param {{captains: Record<string, string[]>, open: boolean}} about
 * @param {Record<string, {key: string, title: string, default: boolean}[]>} options by game
 * @returns {import("./types.js").Propose}
 */
export function makeSetup(about, options) {
  const start = byId("start", HTMLButtonElement);
  const obstacle = byId("obstacle", HTMLElement);
  const players = ["here", USUAL_CAPTAIN];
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
      const reach = " Only this computer can reach the server now: see docs/hosting.md.";
      return `The next page gives you the link to send.${about.open ? "" : reach}`;
    }
    if (!players.includes("here")) return "You will watch the two captains fight.";
    const shared = players.every((player) => player === "here");
    return shared ? "You share this screen, and a curtain falls between your moves." : "";
  }

  function settle(problem = "") {
    obstacle.textContent = problem || proposal.obstacle || advice();
    obstacle.className = problem ? "fault" : "aside";
    start.disabled = Boolean(proposal.obstacle);
    const on = document.querySelectorAll("#option-list :checked").length;
    byId("options-on", HTMLElement).textContent = `(${on || "none"} on)`;
  }

  /**
   * @param {string} name
   * @param {number} side
   */
  function seat(name, side) {
    const select = playerMenu(about.captains[proposal.offer.game], players[side]);
    players[side] = select.value;
    select.addEventListener("change", () => {
      players[side] = select.value;
      settle();
    });
    select.ariaLabel = `Who plays ${name}`;
    const heading = html("div", "heading", html("b", `side-${side}`, name));
    const force = proposal.offer.forces[side];
    if (!force) return html("div", "seat", heading, select);
    heading.append(html("span", "aside", strength(force)));
    const counts = new Map();
    for (const ship of force.ships) counts.set(ship, (counts.get(ship) ?? 0) + 1);
    const ships = [...counts].map(([ship, count]) => (count > 1 ? `${ship} ×${count}` : ship));
    return html("div", "seat", heading, select, html("p", "aside", ships.join(", ")));
  }

  /** @param {(typeof options)[string][number]} option */
  function tick(option) {
    const box = html("input", "");
    box.type = "checkbox";
    box.checked = changed()[option.key] ?? proposal.offer.options[option.key] ?? option.default;
    box.addEventListener("change", () => {
      changed()[option.key] = box.checked;
      settle();
    });
    return html("label", "option", box, option.title);
  }

  start.addEventListener("click", async () => {
    start.disabled = true;
    const scenario = { ...proposal.source, options: changed() };
    const seats = players.map(seatFor);
    try {
      location.assign(`/game/${(await call("POST", "/api/games", { scenario, seats })).id}`);
    } catch (error) {
      settle(messageOf(error));
    }
  });
  // Going back may restore the page as it was left, with the button disabled.
  addEventListener("pageshow", (event) => event.persisted && settle());

  return (next) => {
    proposal = next;
    const { title, description, sides, turns, game } = next.offer;
    byId("title", HTMLElement).textContent = title;
    const length = turns ? `Up to ${several(turns, "turn")}.` : "";
    byId("description", HTMLElement).textContent = `${description} ${length}`;
    byId("seats", HTMLElement).replaceChildren(...sides.map(seat));
    byId("options", HTMLElement).hidden = !sides.length;
    byId("option-list", HTMLElement).replaceChildren(...(options[game] ?? []).map(tick));
    settle();
  };
}
