// The searchable list of systems to add.

import { byId, html } from "../../../../draw/assets/dom.js";
import { button, matches } from "../lobby/parts.js";
import { element, searching } from "./controls.js";

/**
 * @param {import("./types.js").Part[]} parts
 * @param {(keys: import("./types.js").Keys) => void} add
 */
export function makePalette(parts, add) {
  const search = byId("part-search", HTMLInputElement);

  /**
   * @param {import("./types.js").Part} part
   * @returns {HTMLElement[]}
   */
  function row(part) {
    const buttons = part.variants.flatMap(({ keys, weight }) => {
      const name = `${part.name} ${keys.class ?? ""}`.trim();
      if (!matches(search.value, `${name} ${part.kind} ${name.replaceAll(" ", "")}`)) return [];
      const adder = button(`${keys.class ?? name}`, `Add ${name}`, () => add(keys));
      adder.title = `${name}: ${weight}`;
      if (!part.classed) {
        adder.className = "part";
        adder.append(html("span", "aside", weight));
      }
      return [adder];
    });
    if (!part.classed || !buttons.length) return buttons;
    return [html("div", "classes", html("span", "", part.name), html("div", "", ...buttons))];
  }

  searching(search, element("parts"), () => {
    const groups = [...new Set(parts.map((part) => part.group))].flatMap((group) => {
      const rows = parts.filter((part) => part.group === group).flatMap(row);
      return rows.length ? [html("h3", "", group), ...rows] : [];
    });
    if (!groups.length) groups.push(html("p", "aside", "No system matches."));
    element("parts").replaceChildren(...groups);
  });
}
