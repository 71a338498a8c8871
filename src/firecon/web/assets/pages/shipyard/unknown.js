// A row for a system that the rules do not know. It can be removed, or replaced by one that they do.

import { html } from "../../../../draw/assets/dom.js";
import { capital, figure } from "../../../../draw/assets/format.js";
import { box } from "../../ui/forms.js";
import { ask, button, closeDialogs, titled } from "../../ui/widgets.js";
import { editionOf } from "./editions.js";
import { makePalette } from "./palette.js";
import { editSystems } from "./systems.js";

/** @import { Draft, Keys } from "../../ui/draft.js" */

/**
 * @param {Draft} draft
 * @param {"unknown" | "systems"} key of the list that it is in
 * @param {number} place
 */
export function unknownRow(draft, key, place) {
  const { name, kind, count = 1, mass, cost } = draft.keys[key][place];
  const title = name ?? capital(`${kind}`.replaceAll("_", " "));
  const stated = [
    typeof mass === "number" ? `mass ${mass * count}` : "mass not known",
    typeof cost === "number" ? `${figure(cost * count)} NPV` : "cost not known",
  ];
  const facts =
    key === "unknown"
      ? `Inert: not in these rules, so it does nothing · ${stated.join(" · ")}`
      : "Not in the rules used here. It may be from house rules.";

  /** @param {Keys[]} others */
  const replaceBy = (...others) =>
    editSystems(draft, (systems, ship) => {
      ship[key].splice(place, 1);
      systems.push(...others);
    });

  function offerOthers() {
    const search = box("Search for a system", "", undefined, "search");
    search.placeholder = search.title;
    const list = html("div", "parts picks scrolls");
    /** @param {Keys} fitting */
    const pick = (fitting) => {
      replaceBy({ ...fitting, count });
      closeDialogs();
    };
    makePalette(search, list, () => editionOf(draft.keys).parts, pick, "Use");
    ask(`Replace ${title}`, [search, list], []);
  }

  const what = titled(count > 1 ? `${title} ×${count}` : title, facts);
  const replace = button("Replace…", offerOthers, { label: `Replace ${title}` });
  const remove = button("✕", () => replaceBy(), { label: `Remove ${title}`, className: "remove" });
  return html("li", "unknown row", what, replace, remove);
}
