// The two editions of Full Thrust cannot meet, so a page offers to convert a ship or a fleet.

import { html } from "../../../draw/assets/dom.js";
import { call } from "./api.js";
import { EDITIONS } from "./ship-list.js";
import { para } from "./widgets.js";

/** @import { Child } from "../../../draw/assets/dom.js" */
/** @import { Keys } from "./draft.js" */

/**
 * Its keys in the other edition, and what to tell the player.
 * @param {string} name
 * @param {Keys} keys a ship's or a fleet's
 * @param {string} edition
 * @returns {Promise<{keys: Keys, told: Child[]}>}
 */
export async function conversion(name, keys, edition) {
  const kind = keys.ships ? "fleet" : "design";
  const done = await call("POST", "/api/shipyard/convert", { kind, keys, edition });
  const why = `This battle follows the ${EDITIONS[edition]} edition, and editions cannot be mixed. Converting ${name} makes these changes:`;
  const changes = done.changes.map((change) => html("p", "dim", change.replace(`${name}: `, "")));
  return { keys: done.keys, told: [para(why), ...changes] };
}
