// The camera over the table: fitting, dragging, wheel and pinch.

import { clamp, gap, mix } from "./figures.js";

/** @import { Lens, Point } from "./types.js" */
/** @typedef {{x: number, y: number, scale: number}} Camera */

const MARGIN = 62; // pixels round what is fitted, for labels and the caption
const TAP = 6; // a pointer that moves fewer pixels has tapped
const LEAST_SCALE = 0.05;
const MOST_SCALE = 240;

/** @param {Point[]} points */
function bounds(points) {
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.bottom = Math.min(box.bottom, y);
    box.top = Math.max(box.top, y);
  }
  return box;
}

/**
 * The corners of a box round the points.
 * @param {Point[]} points
 * @param {number} least its width and height
 * @returns {Point[]}
 */
export function framed(points, least) {
  const { left, right, bottom, top } = bounds(points);
  const x = Math.max(0, least - (right - left)) / 2;
  const y = Math.max(0, least - (top - bottom)) / 2;
  return [
    [left - x, bottom - y],
    [right + x, top + y],
  ];
}

/** @param {Point[]} corners */
export const span = ([low, high]) => Math.max(high[0] - low[0], high[1] - low[1]);

/** @param {number} scale */
const limited = (scale) => clamp(scale, LEAST_SCALE, MOST_SCALE);

export class Viewport {
  /** @type {Camera} */
  #camera = { x: 0, y: 0, scale: 1 };
  /** @type {Camera} */
  #start = this.#camera;
  /** @type {Point[] | null} */
  #subject = null;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travelled = 0;
  #element;
  #events;

  /**
   * @param {SVGSVGElement} element
   * @param {{moved: () => void, tapped: (pixel: Point) => void}} events by the user's hand
   */
  constructor(element, events) {
    this.#element = element;
    this.#events = events;
    element.addEventListener("pointerdown", (event) => {
      if (this.#pointers.size === 0) this.#travelled = 0;
      this.#pointers.set(event.pointerId, this.#pixel(event));
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => {
      const held = this.#pointers.delete(event.pointerId);
      if (held && this.#travelled < TAP) events.tapped(this.#pixel(event));
    });
    element.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    element.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        this.zoom(Math.exp(-pixels / 500), this.#pixel(event));
      },
      { passive: false },
    );
  }

  /**
   * Set off to fit these points, and keep them fitted until the user takes over.
   * @param {Point[]} points
   */
  aim(points) {
    this.#start = this.#camera;
    this.#subject = points;
  }

  /**
   * @param {number} progress of the journey begun by `aim`
   * @returns {Lens}
   */
  lens(progress) {
    const { width, height } = this.#element.getBoundingClientRect();
    if (this.#subject) {
      const { left, right, bottom, top } = bounds(this.#subject);
      const across = Math.max(width - 2 * MARGIN, width * 0.85) / (right - left);
      const up = Math.max(height - 2 * MARGIN, height * 0.7) / (top - bottom);
      this.#camera = {
        x: mix(this.#start.x, (left + right) / 2, progress),
        y: mix(this.#start.y, (bottom + top) / 2, progress),
        scale: mix(this.#start.scale, limited(Math.min(across, up)), progress),
      };
    }
    const { x, y, scale } = this.#camera;
    return {
      project: (at) => [width / 2 + (at[0] - x) * scale, height / 2 - (at[1] - y) * scale],
      scale,
      width,
      height,
    };
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] that stays still; by default the middle
   */
  zoom(factor, pixel) {
    const { width, height } = this.#element.getBoundingClientRect();
    const [dx, dy] = pixel ? [pixel[0] - width / 2, pixel[1] - height / 2] : [0, 0];
    const { x, y, scale } = this.#camera;
    const next = limited(scale * factor);
    const shift = 1 / scale - 1 / next;
    this.#camera = { x: x + dx * shift, y: y - dy * shift, scale: next };
    this.#subject = null;
    this.#events.moved();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = this.#pixel(event);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, now);
    this.#travelled += gap(now, before);
    if (this.#travelled < TAP) return;
    if (other) this.zoom((gap(now, other) || 1) / (gap(before, other) || 1), other);
    else this.pan(now[0] - before[0], now[1] - before[1]);
  }

  /**
   * Slide the table by so many pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { x, y, scale } = this.#camera;
    this.#camera = { x: x - dx / scale, y: y + dy / scale, scale };
    this.#subject = null;
    this.#events.moved();
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #pixel(event) {
    const { left, top } = this.#element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}
