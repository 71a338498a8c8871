// A row for each fitted system: its class, arcs, mass and count.

import { html } from "../../../../draw/assets/dom.js";
import { several } from "../../../../draw/assets/format.js";
import { box, menu } from "../../ui/forms.js";
import { button } from "../../ui/widgets.js";
import { nearest, ring } from "./arcs.js";

/** @import { DesignerStart, Part } from "#api" */
/** @import { Draft, Keys } from "../../ui/draft.js" */

/**
 * @param {Part} part
 * @param {number} size
 */
const variantOf = (part, size = 1) => part.variants[Math.min(size, part.variants.length) - 1];

/**
 * @param {DesignerStart} start
 * @param {Draft} draft
 * @param {Keys} fitting
 * @param {number} place
 */
export function fittingRow(start, draft, fitting, place) {
  const part = start.parts.find(({ kind }) => kind === fitting.kind) ?? start.parts[0];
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

  const what = html("span", "what", html("b", "", part.name), html("span", "dim price"));
  const heading = html("div", "row line", what);
  if (part.classed) {
    const sizes = [...part.variants.map(({ keys }) => keys.class), fitting.class ?? 1];
    /** @type {[string, string][]} */
    const titles = [...new Set(sizes)].map((size) => [`${size}`, `Class ${size}`]);
    const classes = menu("Class", titles, `${fitting.class}`, (size) => {
      const next = variantOf(part, Number(size)).mounts.flatMap((mount) => mount.runs);
      const kept = next.length > 1 ? nearest(next, arcs) : undefined;
      set({ class: Number(size), arcs: kept, mass: undefined });
    });
    heading.append(classes);
  }
  if (part.sized) {
    const [key, label] = "carries" in fitting ? ["carries", "Carries"] : ["mass", "Mass"];
    const field = box(label, fitting[key] ?? "", (text) => set({ [key]: Number(text) }, key));
    heading.append(html("label", "dim", `${label} `, field));
  }
  const middle = html("div", "column fitting", heading);
  if (runs.length > 1) {
    const widths = variant.mounts.map(({ runs, mass }) => {
      const title = several(runs[0].length, "arc");
      const pressed = runs[0].length === arcs.length;
      const choice = button(title, () => aim(nearest(runs, arcs)), { label: title, pressed });
      if ((fitting.class ?? 1) <= part.variants.length) choice.title = `${title}: mass ${mass}`;
      return choice;
    });
    middle.append(html("div", "widths", ...widths));
  }
  const count = box("How many", fitting.count ?? 1, (text) => set({ count: Number(text) }, "n"));
  const duplicate = () =>
    draft.change((keys) => keys.systems.splice(place + 1, 0, keys.systems[place]));
  const drop = () => draft.change((keys) => keys.systems.splice(place, 1));
  const copy = button("Copy", duplicate, { label: "Copy" });
  const remove = button("✕", drop, { label: "Remove" });
  const dial = runs.length > 1 ? ring(start.arcs, runs, arcs, aim) : html("span", "ring");
  const amount = html("label", "dim", "× ", count);
  heading.append(amount, copy, remove);
  return html("li", "system row", dial, middle);
}
