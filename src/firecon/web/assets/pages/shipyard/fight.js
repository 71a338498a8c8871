// Taking a design or a fleet straight to the table.

import { html } from "../../../../draw/assets/dom.js";
import { figure } from "../../../../draw/assets/format.js";
import { addGroup, menu } from "../../ui/forms.js";
import { playerMenu, startGame, USUAL_CAPTAIN } from "../../ui/players.js";
import { isShown } from "../../ui/ship-list.js";
import { ask } from "../../ui/widgets.js";

/** @import { CatalogueShip, Document, Priced, SavedEntry } from "#api" */

const MOVEMENTS = Object.entries({ cinematic: "Cinematic", vector: "Vector" });

/**
 * @param {Document} document
 * @param {SavedEntry[]} library
 * @param {CatalogueShip[]} catalogue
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
    addGroup(opponent, label, options);
  }
  const player = playerMenu(captains, USUAL_CAPTAIN);
  const movement = menu("Movement", MOVEMENTS, "cinematic");

  async function act() {
    const sides = [
      { name: "Blue", fleet: keys },
      { name: "Orange", fleet: fleets[Number(opponent.value)] },
    ];
    const battle = {
      name: keys.name,
      game: "full-thrust",
      engagement: "standard",
      movement: movement.value,
      points,
      sides,
    };
    await startGame({ keys: battle }, ["here", player.value]);
  }
  const body = Object.entries({ Against: opponent, "Played by": player, Movement: movement }).map(
    ([label, control]) => html("label", "stack", label, control),
  );
  ask(`Fight with ${keys.name}`, body, [{ title: "Start the battle", look: "primary", act }]);
}
