// Placing labels beside things, clear of each other.

import { svg } from "./dom.js";
import { clamp } from "./figures.js";

/** @import { Lens, Point } from "./types.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Rect by its centre */

const HEIGHT = 15;
const LETTER = 7.6; // a generous width, since measuring text would force a layout
const LONGEST = 26;
const BEARINGS = [90, 270, 180, 0, 135, 225, 45, 315].map((degrees) => (degrees * Math.PI) / 180);

/** @type {(a: Rect, b: Rect) => boolean} */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;

/**
 * A long text is cut short.
 * @param {string} text
 */
export function fitted(text) {
  const letters = [...text];
  const shown = letters.length > LONGEST ? `${letters.slice(0, LONGEST - 1).join("")}…` : text;
  return { shown, width: Math.min(letters.length, LONGEST) * LETTER + 4 };
}

export class Labels {
  /** @type {Rect[]} */
  #taken = [];
  #lens;

  /** @param {Lens} lens */
  constructor(lens) {
    this.#lens = lens;
  }

  /**
   * @param {Point} pixel
   * @param {number} radius
   */
  keepClear([x, y], radius) {
    this.#taken.push({ x, y, width: radius * 1.7, height: radius * 1.7 });
  }

  /**
   * A label on a point, or as near as the screen's sides allow. It is left out if it has no room.
   * @param {string} text
   * @param {string} className
   * @param {Point} pixel
   * @param {number} [widest] pixels
   * @returns {SVGElement[]}
   */
  centre(text, className, [x, y], widest = Infinity) {
    const screen = this.#lens;
    const { shown, width } = fitted(text);
    const rect = { x: clamp(x, width / 2, screen.width - width / 2), y, width, height: HEIGHT };
    if (x < 0 || y < 0 || x > screen.width || y > screen.height || width > widest) return [];
    if (this.#taken.some((other) => overlap(rect, other))) return [];
    this.#taken.push(rect);
    const at = { x: rect.x, y: y + 4, "text-anchor": "middle" };
    return [svg("text", { class: `label ${className}`, ...at }, shown)];
  }

  /**
   * Labels placed first get the best places. One with no room is left out.
   * @param {string} text
   * @param {string} className
   * @param {Point} pixel
   * @param {number} radius of the thing named
   * @param {boolean} [roam] whether it may stand further off, on a leader line
   * @param {Point} [hub] a point to stand away from, if it can
   * @returns {SVGElement[]}
   */
  place(text, className, [x, y], radius, roam = true, hub = [x, y]) {
    const screen = this.#lens;
    if (x < 0 || y < 0 || x > screen.width || y > screen.height) return [];
    const { shown, width } = fitted(text);
    /** @param {number} bearing */
    const outward = (bearing) =>
      Math.sin(bearing) * (x - hub[0]) - Math.cos(bearing) * (y - hub[1]);
    const bearings = [...BEARINGS].sort((a, b) => outward(b) - outward(a));
    for (const reach of roam ? [radius + 1, radius + 16, radius + 32] : [radius + 1]) {
      for (const bearing of bearings) {
        const [dx, dy] = [Math.sin(bearing), -Math.cos(bearing)];
        const rect = {
          x: x + dx * reach + (Math.round(dx) * width) / 2,
          y: y + dy * reach + (Math.round(dy) * HEIGHT) / 2,
          width,
          height: HEIGHT,
        };
        const cut = rect.x < width / 2 || rect.x > screen.width - width / 2;
        if (cut || this.#taken.some((other) => overlap(rect, other))) continue;
        this.#taken.push(rect);
        const side = Math.round(dx);
        const at = { x: rect.x - side * (width / 2 - 2), y: rect.y + 4 };
        const anchor = ["end", "middle", "start"][side + 1];
        const label = svg("text", { class: `label ${className}`, "text-anchor": anchor, ...at });
        label.append(shown);
        if (reach === radius + 1) return [label];
        const d = `M${x + dx * radius * 0.6} ${y + dy * radius * 0.6}L${x + dx * reach} ${y + dy * reach}`;
        return [svg("path", { class: "leader", d }), label];
      }
    }
    return [];
  }
}
