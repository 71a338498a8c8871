// Editing a ship of a fleet in the designer, and putting it back.

import { element } from "../../../../draw/assets/dom.js";
import { call } from "../../ui/api.js";
import { damageOf, undamaged } from "../../ui/damage.js";
import { addShip } from "../../ui/fleet.js";
import { ask, complain, para } from "../../ui/widgets.js";
import { editionOf } from "./editions.js";
import { showStatus } from "./status.js";

/** @import { Keys } from "../../ui/draft.js" */
/** @import { AnnotatedDraft } from "./annotated-draft.js" */

/**
 * Gives these lines the ship's design. Each keeps its name and its damage.
 * @param {Keys} fleet
 * @param {number[]} places
 * @param {Keys} ship
 * @param {number[]} reloaded those that take its load-out too
 */
function refit(fleet, places, ship, reloaded) {
  const old = fleet.ships[places[0]].design;
  const kept = fleet.ships.filter((/** @type {Keys} */ line) => line.design === old);
  if (kept.length === places.length) delete fleet.designs[old];
  addShip(fleet, ship);
  const fresh = fleet.ships.pop();
  for (const place of places) {
    const line = fleet.ships[place];
    fleet.ships[place] = reloaded.includes(place)
      ? { ...fresh, name: line.name, ...damageOf(line) }
      : { ...line, design: fresh.design };
  }
  return fleet;
}

/**
 * @param {Record<"design" | "fleet", AnnotatedDraft>} drafts
 * @param {(tab: string) => void} turnTo
 * @returns {(place: number) => void} opens that line of the fleet
 */
export function makeFleetEditing({ design, fleet }, turnTo) {
  /** The ship's place in the open fleet, or -1. Other lines may have come or gone since. */
  function placeInFleet() {
    const line = design.annotations.line;
    if (line?.lineage !== fleet.step.lineage) return -1;
    const designs = fleet.keys.ships.map((/** @type {Keys} */ each) => each.design);
    return designs[line.place] === line.design ? line.place : designs.indexOf(line.design);
  }

  /** @type {(place: number, places: number[]) => Promise<void>} */
  async function putBack(place, places) {
    const [own, wanted] = [editionOf(design.keys), editionOf(fleet.keys)];
    if (own !== wanted) {
      throw new Error(
        `The fleet follows ${wanted.name}. Convert this ship back, or the fleet too.`,
      );
    }
    const tidy = { kind: "design", keys: design.keys, edition: own.key };
    const { keys: ship } = await call("POST", "/api/shipyard/convert", tidy);
    const keys = refit(fleet.keys, places, ship, [place]);
    // Its sisters keep their own load-outs, unless those no longer fit.
    const reloaded = await call("POST", "/api/shipyard/fleet", { keys }).then(
      () => [place],
      () => places,
    );
    fleet.change((open) => refit(open, places, ship, reloaded));
    design.annotate({ line: undefined });
    turnTo("fleet");
    const shared = reloaded.length > 1 ? " They all have its load-out now." : "";
    showStatus(`Changed ${ship.name} in the fleet.${shared}`);
  }

  element("put-back").addEventListener("click", () => {
    const place = placeInFleet();
    /** @type {Keys[]} */
    const lines = fleet.keys.ships;
    const sisters = [...lines.keys()].filter((n) => lines[n].design === lines[place].design);
    if (sisters.length === 1) {
      putBack(place, sisters).catch((error) => complain(error, "Not put back"));
      return;
    }
    const choices = [
      { title: `All ${sisters.length}`, act: () => putBack(place, sisters) },
      { title: "Only this one", look: "primary", act: () => putBack(place, [place]) },
    ];
    ask(
      "Which ships should change?",
      [para(`The fleet has ${sisters.length} ships of this design.`)],
      choices,
    );
  });

  function show() {
    const place = placeInFleet();
    element("in-fleet").hidden = place < 0;
    if (place < 0) return;
    const { name, ships } = fleet.keys;
    element("whose").textContent = `${ships[place].name ?? ships[place].design}, of ${name}`;
  }
  design.listeners.push(show);
  fleet.listeners.push(show);
  show();

  return (place) => {
    const { ships, designs, edition } = fleet.keys;
    const { design: key, name, ...loadout } = undamaged(ships[place]);
    turnTo("design");
    design.open({ edition, ...designs?.[key], loadout });
    const line = { lineage: fleet.step.lineage, place, design: key };
    design.annotate({ line, notes: fleet.annotations.notes });
    element("put-back").focus();
  };
}
