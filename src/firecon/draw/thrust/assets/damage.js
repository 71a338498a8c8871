// A ship's damage, marked on the sheet that a player would print.

import { boxWear, drawSheet } from "../../sheets/assets/sheet.js";
import { statusOf } from "./model.js";

/** @import { Sheet } from "../../sheets/assets/sheet.js" */
/** @import { Ship } from "./model.js" */

/**
 * @param {Sheet} sheet
 * @param {Ship} ship
 * @param {Ship} before
 */
export function markedSheet(sheet, ship, before) {
  const { card } = ship;
  return drawSheet(sheet, (role, index) => {
    if (role === "hull") return boxWear(index, ship.hullLost, before.hullLost);
    if (role.startsWith("armour")) {
      const layer = Number(role.split(" ")[1]);
      const [lost, earlier] = [ship, before].map((s) => card.armour[layer] - s.armour[layer]);
      return boxWear(index, lost, earlier);
    }
    if (role !== "system") return {};
    const system = card.systems[index];
    const title = `${index + 1} ${system.name} ${system.arcs.join(" ")}`.trim();
    const status = statusOf(ship, index);
    if (system.role === "drive" && ship.thrust > 0) {
      if (ship.thrust === card.thrust) return { title };
      return { title, state: "damaged", figure: `${ship.thrust}` };
    }
    return { title, state: { working: "", spent: "spent" }[status] ?? "lost" };
  });
}
