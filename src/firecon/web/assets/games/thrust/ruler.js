// Measuring between two places on the table.

import { html } from "../../../../draw/assets/dom.js";
import { circle, path } from "../../../../draw/assets/figures.js";
import { between } from "../../../../draw/assets/viewport.js";
import { gap, placeAt, rangeText } from "./areas.js";
import { caption } from "./overlay.js";

/** @import { Lens, Point } from "../../../../draw/assets/types.js" */

const SNAP = 14; // pixels

export class Ruler {
  on = false;
  button = html("button", "ft-tool", "Ruler");
  /** @type {Point[]} */
  #ends = [];
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    this.button.title = "Click two places to measure between them (M)";
    this.button.ariaPressed = "false";
    this.button.addEventListener("click", () => this.toggle());
  }

  toggle(on = !this.on) {
    this.on = on;
    this.#ends = [];
    this.button.ariaPressed = `${on}`;
    this.button.textContent = on ? "✓ Ruler" : "Ruler";
    this.#redraw();
  }

  /** @type {(lens: Lens, pixel: Point, units: Point[]) => void} */
  pick(lens, pixel, units) {
    const at = units.find((unit) => gap(lens.project(unit), pixel) < SNAP) ?? placeAt(lens, pixel);
    this.#ends = this.#ends.length === 1 ? [this.#ends[0], at] : [at];
    this.#redraw();
  }

  /** @type {(lens: Lens, pointer: Point | null) => SVGElement[]} */
  draw(lens, pointer) {
    const [from, to = pointer ? placeAt(lens, pointer) : from] = this.#ends;
    if (!from) return [];
    const pixels = [from, to].map(lens.project);
    return [
      path("ft-measure", pixels),
      ...pixels.map((pixel) => circle("ft-measure", pixel, 3)),
      caption("ft-length", between(pixels[0], pixels[1], 0.5), 8, rangeText(gap(from, to))),
    ];
  }
}
