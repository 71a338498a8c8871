// Taking a design or a fleet straight to the table.

import { html } from "../../../../draw/assets/dom.js";
import { call } from "../../ui/api.js";
import { isShown } from "../lobby/fan.js";
import { figure, menu } from "../lobby/parts.js";
import { playerMenu, seatFor, USUAL_CAPTAIN } from "../lobby/players.js";
import { ask } from "./dialog.js";

/** @typedef {import("./types.js").Priced} Priced */

/**
 * @param {import("./types.js").Paper} paper
 * @param {import("./types.js").Entry[]} library
 * @param {Priced[]} catalogue
 * @param {string[]} captains
 */
export function offerFight({ keys }, library, catalogue, captains) {
  const points = keys.points === "cpv" ? "cpv" : "npv";
  const fleets = [keys];
  const opponent = html("select", "", new Option("Its mirror image", "0"));
  /** @type {[string, Priced[]][]} */
  const groups = [
    ["Your fleets", library.filter((entry) => entry.kind === "fleet")],
    ["Your designs", library.filter((entry) => entry.kind === "design")],
    ["Fleet Books", catalogue.filter((ship) => !ship.fan)],
    ["Fan designs", catalogue.filter((ship) => ship.fan && isShown(ship))],
  ];
  for (const [label, all] of groups) {
    const options = all
      .filter((one) => one.playable)
      .map((one) => {
        const cost = `${figure(one[points])} ${points.toUpperCase()}`;
        const title = `${one.keys.faction ?? ""} ${one.keys.name} (${cost})`;
        return new Option(title.trim(), `${fleets.push(one.keys) - 1}`);
      });
    if (options.length) opponent.append(Object.assign(html("optgroup", "", ...options), { label }));
  }
  const player = playerMenu(captains, USUAL_CAPTAIN);
  const movement = menu({ cinematic: "Cinematic", vector: "Vector" }, "cinematic", () => {});

  async function act() {
    const sides = [
      { name: "Blue", fleet: keys },
      { name: "Orange", fleet: fleets[Number(opponent.value)] },
    ];
    const battle = {
      name: keys.name,
      game: "full-thrust",
      movement: movement.value,
      points,
      sides,
    };
    const game = { scenario: { keys: battle }, seats: ["here", player.value].map(seatFor) };
    location.assign(`/game/${(await call("POST", "/api/games", game)).id}`);
  }
  const body = Object.entries({ Against: opponent, "Played by": player, Movement: movement }).map(
    ([label, select]) => html("label", "stack", label, select),
  );
  ask(`Fight with ${keys.name}`, body, [{ title: "Start the battle", look: "primary", act }]);
}
