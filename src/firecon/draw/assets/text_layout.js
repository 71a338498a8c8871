// Keeping all the text of a picture apart, whichever script drew it. Only a picture that is on
// the page can be measured, so this runs after the drawing and before the browser paints.

import { svg } from "./dom.js";
import { between, clamp, gap, toward } from "./figures.js";

/** @import { Point } from "./types.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Rect by its centre */
/** @typedef {{pixel: Point, radius: number}} Mark a unit, or the like, not to be written over */

/**
 * @typedef {object} Spot Where a text could stand.
 * @property {Point} at
 * @property {Point} side of `at` that it lies on, each from -1 to 1
 * @property {Point} [from] where its leader line starts
 */

/**
 * @typedef {object} Request
 * @property {SVGElement} group
 * @property {SVGElement[]} wordings in the group, of which one at most is kept
 * @property {Spot[][]} rings the nearest first
 * @property {Point} [subject] what it stands beside
 */

/** @typedef {{requests: Request[], marks: Mark[]}} Layer */

const BEARINGS = [90, 270, 180, 0, 135, 225, 45, 315, 112, 248, 68, 292, 158, 202, 22, 338];
const PANELS = ".callout, .impulses"; // they lay out their own text, over their `.back`
const NUDGES = [5, 10, 16, 24, 34]; // pixels, as are the rest
const UNTIED = 16; // the greatest nudge that needs no leader line
const STRANGER = 5; // a label that is nearer to another unit might be taken for that unit's
const MARGIN = 1;

/** @type {(a: Rect, b: Rect) => number} the area that they share */
export const overlap = (a, b) =>
  Math.max(0, Math.min(a.width, b.width, (a.width + b.width) / 2 - Math.abs(a.x - b.x))) *
  Math.max(0, Math.min(a.height, b.height, (a.height + b.height) / 2 - Math.abs(a.y - b.y)));

/** @type {(rect: Rect, pixel: Point, radius: number) => boolean} */
export function touches({ x, y, width, height }, pixel, radius) {
  const across = Math.max(0, Math.abs(pixel[0] - x) - width / 2);
  const down = Math.max(0, Math.abs(pixel[1] - y) - height / 2);
  return across * across + down * down <= radius * radius;
}

/**
 * Spots round a point, on its outside.
 * @param {Point} pixel
 * @param {number} reach
 * @param {number} [leader] how far out a leader line starts, if there is one
 * @returns {Spot[]}
 */
export const ring = (pixel, reach, leader) =>
  BEARINGS.map((degrees) => {
    const [dx, dy] = toward([0, 0], degrees, 1.5);
    const from = leader === undefined ? undefined : toward(pixel, degrees, leader);
    return { at: toward(pixel, degrees, reach), side: [clamp(dx, -1, 1), clamp(dy, -1, 1)], from };
  });

/**
 * @param {SVGSVGElement} picture
 * @returns {(node: Element) => Rect} measures in the picture's units
 */
function measurer(picture) {
  const { a: zoom, e: left, f: top } = picture.getScreenCTM() ?? new DOMMatrix();
  return (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return {
      x: (x + width / 2 - left) / zoom,
      y: (y + height / 2 - top) / zoom,
      width: width / zoom + MARGIN,
      height: height / zoom + MARGIN,
    };
  };
}

/**
 * The caption, the buttons, and whatever else the page lays over a picture.
 * @param {SVGSVGElement} picture
 */
export function lyingOver(picture) {
  /** @type {(node: Element) => Element[]} */
  const parts = (node) => {
    if (node === picture) return [];
    const wrapper = node.contains(picture) || node.matches("div:has(> *)");
    return wrapper ? [...node.children].flatMap(parts) : [node];
  };
  const measure = measurer(picture);
  const whole = measure(picture);
  return parts(picture.closest("section") ?? picture)
    .map(measure)
    .filter((rect) => rect.width > MARGIN && overlap(rect, whole));
}

/** @type {(node: Element, from: Rect, to: Rect, spot: Spot) => void} */
function move(node, from, to, spot) {
  if (to.x === from.x && to.y === from.y) return;
  const old = node.getAttribute("transform") ?? "";
  node.setAttribute("transform", `translate(${to.x - from.x} ${to.y - from.y}) ${old}`);
  if (!spot.from) return;
  const x = clamp(spot.from[0], to.x - to.width / 2, to.x + to.width / 2);
  const y = clamp(spot.from[1], to.y - to.height / 2, to.y + to.height / 2);
  node.before(svg("path", { class: "leader", d: `M${spot.from}L${x} ${y}` }));
}

/**
 * Text that was drawn at a place of its own stays there if it can. The labels then take what
 * room is left, and the names of arcs and the numbers of hexes come last.
 * @param {SVGSVGElement} picture
 * @param {Layer[]} layers
 */
function arrange(picture, layers) {
  const marks = layers.flatMap((layer) => layer.marks);
  const requests = layers.flatMap((layer) => layer.requests);
  const texts = [...picture.querySelectorAll("text")].filter((text) => !text.closest(PANELS));
  const nodes = texts.map((text) => text.closest(".badge") ?? text);

  // Measuring after a change would make the browser lay the page out again.
  const measure = measurer(picture);
  const whole = measure(picture);
  const rects = new Map(nodes.map((node) => [node, measure(node)]));
  const panels = [...picture.querySelectorAll(`:is(${PANELS}) .back`)];
  const taken = [...lyingOver(picture), ...panels.map(measure)];

  /** @type {(rect: Rect, avoided: Mark[]) => boolean} */
  const free = (rect, avoided) =>
    !taken.some((other) => overlap(rect, other)) &&
    !avoided.some(({ pixel, radius }) => touches(rect, pixel, radius));

  /** @param {Spot} spot whether its leader line would strike through any text */
  const strikes = ({ from, at }) =>
    from &&
    [0.4, 0.6, 0.8].some((share) => taken.some((r) => touches(r, between(from, at, share), 0)));

  /** @type {(node: Element, spots: Spot[], avoided: Mark[]) => boolean} */
  function settle(node, spots, avoided) {
    const drawn = /** @type {Rect} */ (rects.get(node));
    const { width, height } = drawn;
    const [across, down] = [(whole.width - width) / 2, (whole.height - height) / 2];
    return spots.some((spot) => {
      const { at, side } = spot;
      const x = clamp(at[0] + (side[0] * width) / 2, whole.x - across, whole.x + across);
      const y = clamp(at[1] + (side[1] * height) / 2, whole.y - down, whole.y + down);
      const rect = { x, y, width, height };
      if (!free(rect, avoided) || strikes(spot)) return false;
      taken.push(rect);
      move(node, drawn, rect, spot);
      return true;
    });
  }

  /** @type {(node: Element, at: Point, tied: boolean, avoided: Mark[]) => boolean} */
  function nudge(node, at, tied, avoided) {
    if (!touches(whole, at, 0)) return false;
    if (settle(node, [{ at, side: [0, 0] }], avoided)) return true;
    return NUDGES.some((reach) => {
      const spots = ring(at, reach, tied && reach > UNTIED ? 0 : undefined);
      for (const spot of spots) spot.side = [0, 0];
      return settle(node, spots, avoided);
    });
  }

  /** @type {(selector: string, fits: (node: Element, rect: Rect) => boolean) => void} */
  function keep(selector, fits) {
    for (const [node, rect] of rects)
      if (node.matches(selector) && !fits(node, rect)) node.setAttribute("display", "none");
  }

  keep(".bogey *", (node, { x, y }) => settle(node, [{ at: [x, y], side: [0, 0] }], []));
  const own = ":not(.placed-label *, .bogey *, .arcs *, .hex-numbers *)";
  keep(own, (node, { x, y }) => nudge(node, [x, y], true, []));
  for (const { wordings, rings, subject } of requests) {
    const wary = marks.map(({ pixel, radius }) => {
      return { pixel, radius: subject && gap(pixel, subject) > 1 ? radius + STRANGER : radius };
    });
    /** @type {SVGElement | undefined} */
    let kept;
    // It stands next to another unit only on a leader line, or if it has nowhere else.
    for (const spots of rings)
      kept ??= wordings.find((text) => settle(text, spots, spots === rings[0] ? wary : marks));
    kept ??= wordings.slice(-1).find((text) => settle(text, rings[0], marks));
    for (const text of wordings) if (text !== kept) text.remove();
  }
  keep(".arcs *", (node, { x, y }) => nudge(node, [x, y], false, marks));
  keep(".hex-numbers *", (_, rect) => free(rect, marks));
}

/** @type {Layer[]} the latest first */
const waiting = [];

/** @param {Layer} layer which its caller goes on to fill, and to put on the page */
export function arrangeSoon(layer) {
  if (waiting.unshift(layer) > 1) return;
  queueMicrotask(() => {
    const layers = waiting.splice(0);
    /** @param {Layer} each */
    const pictureOf = (each) => each.requests[0]?.group.ownerSVGElement;
    for (const picture of new Set(layers.map(pictureOf))) {
      const own = layers.filter((each) => pictureOf(each) === picture);
      if (picture) arrange(picture, own);
    }
  });
}
