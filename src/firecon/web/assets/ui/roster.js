// A side's units, each with its damage in words.

import { html } from "../../../draw/assets/dom.js";
import { several } from "../../../draw/assets/format.js";

/** @import { ListedUnit } from "#api" */

/**
 * Units that are alike share a row, and those that were lost share a line.
 * @param {ListedUnit[]} units
 */
export function roster(units) {
  /** @type {Map<string, [ListedUnit, number]>} */
  const alike = new Map();
  for (const unit of units) {
    const key = JSON.stringify(unit.lost ? unit.name : unit);
    alike.set(key, [unit, 1 + (alike.get(key)?.[1] ?? 0)]);
  }
  const named = [...alike.values()].map(([unit, count]) => ({
    ...unit,
    title: count > 1 ? `${count} × ${unit.name}` : unit.name,
  }));
  const rows = named
    .filter(({ lost }) => !lost)
    .map(({ title, name, design, fighters, damage }) => {
      const facts = [name !== design && design, fighters && several(fighters, "fighter")];
      const kind = html("span", "dim", facts.filter(Boolean).join(", "));
      const harm = damage ? html("span", "damage", damage) : "";
      return html("li", "", html("b", "", title), " ", kind, " ", harm);
    });
  const lost = named.filter(({ lost }) => lost).map(({ title }) => title);
  if (lost.length) rows.push(html("li", "dim", `Lost: ${lost.join(", ")}`));
  return html("ul", "roster", ...rows);
}
