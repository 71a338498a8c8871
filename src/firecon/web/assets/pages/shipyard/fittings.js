// A row for each fitted system: its class, arcs, mass and count.

import { html } from "../../../../draw/assets/dom.js";
import { button, menu, several } from "../lobby/parts.js";
import { nearest, ring } from "./arcs.js";
import { box } from "./controls.js";

/** @typedef {import("./types.js").Keys} Keys */

/**
 * @param {import("./types.js").Part} part
 * @param {number} size
 */
const variantOf = (part, size = 1) => part.variants[Math.min(size, part.variants.length) - 1];

/**
 * @param {import("./types.js").Stock} stock
 * @param {import("./draft.js").Draft} draft
 * @param {Keys} fitting
 * @param {number} place
 */
export function fittingRow(stock, draft, fitting, place) {
  const part = stock.parts.find(({ kind }) => kind === fitting.kind) ?? stock.parts[0];
  const variant = variantOf(part, fitting.class);
  const runs = variant.mounts.flatMap((mount) => mount.runs);
  /** @type {string[]} */
  const arcs = fitting.arcs ?? (runs.length === 1 ? runs[0] : (variant.keys.arcs ?? []));

  /** @param {Keys} changes */
  const set = (changes, field = "") =>
    draft.change((keys) => Object.assign(keys.systems[place], changes), field && field + place);
  // A stated mass would be wrong for the new mount.
  const aim = (/** @type {string[]} */ run) =>
    set({ arcs: run, arcs_assumed: undefined, mass: undefined });

  const what = html("span", "what", html("b", "", part.name), html("span", "aside worth"));
  const heading = html("div", "line", what);
  if (part.classed) {
    const sizes = [...part.variants.map(({ keys }) => keys.class), fitting.class ?? 1];
    const titles = Object.fromEntries(sizes.map((size) => [size, `Class ${size}`]));
    const select = menu(titles, `${fitting.class}`, (size) => {
      const next = variantOf(part, Number(size)).mounts.flatMap((mount) => mount.runs);
      const kept = next.length > 1 ? nearest(next, arcs) : undefined;
      set({ class: Number(size), arcs: kept, mass: undefined });
    });
    select.ariaLabel = "Class";
    heading.append(select);
  }
  if (part.sized) {
    const [key, label] = "carries" in fitting ? ["carries", "Carries"] : ["mass", "Mass"];
    const input = box(label, fitting[key] ?? "", (text) => set({ [key]: Number(text) }, key));
    heading.append(html("label", "aside", `${label} `, input));
  }
  const middle = html("div", "fitting", heading);
  if (runs.length > 1) {
    const widths = variant.mounts.map(({ runs, mass }) => {
      const title = several(runs[0].length, "arc");
      const choice = button(title, title, () => aim(nearest(runs, arcs)));
      if ((fitting.class ?? 1) <= part.variants.length) choice.title = `${title}: mass ${mass}`;
      choice.ariaPressed = `${runs[0].length === arcs.length}`;
      return choice;
    });
    middle.append(html("div", "widths", ...widths));
  }
  const count = box("How many", fitting.count ?? 1, (text) => set({ count: Number(text) }, "n"));
  const copy = button("Copy", "Copy", () =>
    draft.change((keys) => keys.systems.splice(place + 1, 0, keys.systems[place])),
  );
  const remove = button("✕", "Remove", () => draft.change((keys) => keys.systems.splice(place, 1)));
  const dial = runs.length > 1 ? ring(stock.arcs, runs, arcs, aim) : html("span", "ring");
  const amount = html("label", "aside", "× ", count);
  heading.append(amount, copy, remove);
  return html("li", "row", dial, middle);
}
