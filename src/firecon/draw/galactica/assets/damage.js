// A ship's damage, marked on the box sheet that a player would print.

import { boxWear, drawSheet } from "../../sheets/assets/sheet.js";

/** @import { Sheet } from "../../sheets/assets/sheet.js" */
/** @import { Condition } from "./units.js" */

/** @type {Record<string, (condition: Condition, key: string, part: string) => number>} */
const COUNTS = {
  armour: ({ armour }) => armour,
  box: ({ boxes }, key) => boxes[key],
  shield: ({ shields }, key) => shields[Number(key)],
  bay: ({ bays }, key, part) => bays[Number(key)]?.[part],
};

/**
 * @param {Sheet} sheet
 * @param {Condition[]} conditions as built, before this step, and now
 */
export function markedSheet(sheet, conditions) {
  return drawSheet(sheet, (role, index) => {
    if (role === "gun") return { state: conditions[2].guns_lost.includes(index) ? "lost" : "" };
    const [kind, key, part] = role.split(" ");
    if (!(kind in COUNTS)) return {};
    const [built, earlier, left] = conditions.map((each) => COUNTS[kind](each, key, part) ?? 0);
    return boxWear(index, built - left, built - earlier);
  });
}
