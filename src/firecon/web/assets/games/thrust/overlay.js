// The order, and what else could be ordered, drawn over the table.

import { svg } from "../../../../draw/assets/dom.js";
import {
  bearing,
  circle,
  clamp,
  gap,
  path,
  placeAt,
  polygon,
  sector,
  toward,
} from "../../../../draw/assets/figures.js";
import { arrow, groupIcon, shipIcon } from "../../../../draw/thrust/assets/shapes.js";
import { targetsByWorth } from "./aiming.js";
import { inTheWay, nearestInside, pointIn, rangeText } from "./areas.js";
import { facingRing, handleAt, openSlot } from "./gestures.js";
import { endOf, movesOf, moveText } from "./moves.js";

/** @import { Lens, Point } from "../../../../draw/assets/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Area, Body, Move, Risk, Unit } from "./types.js" */

/** @type {(look: string, pixel: Point, rise: number, text: string) => SVGElement} */
export const caption = (look, [x, y], rise, text) =>
  svg("text", { class: `label ft-caption ${look}`, x, y: y - rise }, text);

/** @type {(side: number, pixel: Point, course: number) => SVGElement} */
const outline = (side, pixel, course) =>
  shipIcon(side, "ft-ghost", `translate(${pixel}) rotate(${course * 30})`);

/** @type {(draft: Draft, lens: Lens, side: number) => SVGElement[]} */
function ghosts(draft, { project }, side) {
  const plotting = ["deploy", "plot"].includes(draft.name);
  const shown = [...draft.ghosts.values()].filter(({ tag }) => !plotting || !draft.handed.has(tag));
  return shown.map(({ tag, track, course, danger, safe, facings }) => {
    const unit = plotting && draft.unit?.tag === tag ? draft.unit : undefined;
    const end = project(track[2]);
    const move = unit && !facings.length ? moveText(draft, unit) : "";
    const words = `${danger ? "⚠" : safe ? "✓" : ""} ${move}`.trim();
    return svg(
      "g",
      { class: `ft-plan side-${side}${unit ? " chosen" : ""}` },
      path("ft-track", track.map(project)),
      outline(side, end, course),
      ...(words ? [caption(danger ? "ft-warning" : "", end, 17, words)] : []),
    );
  });
}

/** @type {(pixel: Point, radius: number, risk?: Risk) => SVGElement} */
function endPoint([x, y], radius, { danger, safe } = {}) {
  if (!danger && !safe) return circle("ft-end", [x, y], radius);
  const r = Math.max(2.6, radius);
  const cross = `l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
  const d = `M${x - r} ${y - r}${danger ? cross : `h${2 * r}v${2 * r}h${-2 * r}z`}`;
  return svg("path", { class: `ft-end ${danger ? "risky" : "safe"}`, d });
}

/** @type {(draft: Draft, unit: Unit, lens: Lens) => SVGElement[]} */
function endPoints(draft, unit, lens) {
  const { project, scale } = lens;
  const ring = facingRing(draft, unit, lens);
  // Of several moves that end in one place, a click takes the one that turns least.
  /** @type {Map<string, Move>} */
  const ends = new Map();
  for (const move of movesOf(draft, unit)) {
    const known = ends.get(`${move[1]} ${move[2]}`);
    if (!known || Math.abs(move[4]) < Math.abs(known[4])) ends.set(`${move[1]} ${move[2]}`, move);
  }
  const radius = clamp(scale * 0.22, 1.6, 4);
  const ghost = draft.ghosts.get(unit.tag);
  const middle = project(ghost?.track[2] ?? unit.at);
  return [
    ...[...ends.values()].map((move) =>
      endPoint(project(endOf(unit, move)), radius, unit.risks?.[move[0]]),
    ),
    ...(ghost?.facings.length ? [circle("ft-dial", middle, ring)] : []),
    ...(ghost?.facings ?? []).map(([course]) =>
      svg("path", {
        class: "ft-facing",
        d: "M0-5 4 3H-4Z",
        transform: `translate(${toward(middle, course * 30, ring)}) rotate(${course * 30})`,
      }),
    ),
  ];
}

/**
 * What a body hides, out to a range.
 * @type {(from: Point, body: Body, reach: number, lens: Lens) => SVGElement[]}
 */
function shadow(from, { at, radius }, reach, { project, scale }) {
  const distance = gap(from, at);
  if (distance - radius >= reach) return [];
  const half = (Math.asin(Math.min(1, radius / distance)) * 180) / Math.PI;
  const [eye, middle] = [project(from), bearing(project(from), project(at))];
  const rays = Array.from({ length: 17 }, (_, step) => (step / 8 - 1) * half);
  /** @param {number} off in degrees */
  const face = (off) => {
    const angle = (off * Math.PI) / 180;
    const depth = Math.sqrt(Math.max(0, radius ** 2 - (distance * Math.sin(angle)) ** 2));
    return Math.min(reach, distance * Math.cos(angle) + depth);
  };
  const near = rays.map((off) => toward(eye, middle + off, face(off) * scale));
  const far = rays.map((off) => toward(eye, middle - off, reach * scale));
  return [polygon("ft-shadow", [...near, ...far])];
}

/** @type {(unit: Unit, area: Area, lens: Lens) => SVGElement} */
function legalArea(unit, area, lens) {
  const [{ reach, sectors, box, zone }, { project, scale }] = [area, lens];
  if (zone) {
    const [[left, bottom], [right, top]] = zone.map(project);
    return svg("path", { class: "ft-area", d: `M${left} ${top}H${right}V${bottom}H${left}Z` });
  }
  const middle = project(unit.at);
  const d = sectors?.map((degrees) => sector(middle, degrees, reach * scale)).join("");
  const shape =
    d !== undefined
      ? svg("path", { class: "ft-area", d })
      : circle("ft-area", middle, reach * scale);
  const shadows = inTheWay(unit.at, area).flatMap((body) => shadow(unit.at, body, reach, lens));
  if (!box) return svg("g", {}, shape, ...shadows);
  // An inner svg clips what it holds, here to the table.
  const [x, y] = project([0, box[1]]);
  const [width, height] = [box[0] * scale, box[1] * scale];
  return svg("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }, shape);
}

/** @type {(draft: Draft, unit: Unit, lens: Lens, side: number) => SVGElement[]} */
function intentions(draft, unit, lens, side) {
  const { project, scale } = lens;
  const from = draft.pixelOf(lens, unit.at, unit.tag);
  const targets = draft.allChosen(unit).flatMap((option) => {
    const at = option.at ?? unit.targets?.find(({ tag }) => tag === option.target)?.at;
    return at ? [draft.pixelOf(lens, at, option.target)] : [];
  });
  const spots = unit.slots.flatMap(({ key, label, area }) => {
    const at = pointIn(draft.lines.get(key));
    if (!at || !area || area.zone) return [];
    const pixel = project(at);
    const token = area.radius
      ? [circle("ft-blast", pixel, area.radius * scale), circle("ft-end", pixel, 4)]
      : [groupIcon(side, 6, `translate(${pixel})`)];
    const name = caption("", pixel, 13, area.radius ? label : unit.tag);
    return [arrow("ft-intent", from, pixel, 9), ...token, name];
  });
  const distinct = new Map(targets.map((to) => [`${to}`, to]));
  return [...[...distinct.values()].map((to) => arrow("ft-intent", from, to, 12)), ...spots];
}

/** @type {(draft: Draft, unit: Unit, lens: Lens) => SVGElement[]} */
function offers(draft, unit, lens) {
  if (unit.helm) return endPoints(draft, unit, lens);
  const options = unit.slots.flatMap((slot) => slot.options);
  const pixels = options.flatMap(({ at, target }) => (at ? [draft.pixelOf(lens, at, target)] : []));
  const places = new Map(pixels.map((pixel) => [`${pixel}`, pixel]));
  return [
    ...[...places.values()].map((pixel) => circle("ft-mark", pixel, 15)),
    ...targetsByWorth(unit).flatMap(({ at, worth }) => [
      circle("ft-mark", lens.project(at), 15),
      caption("", lens.project(at), 20, worth.toFixed(1)),
    ]),
    ...(unit.blocked ?? []).flatMap(({ at, note }) => [
      path("ft-ahead ft-blocked", [unit.at, at].map(lens.project)),
      caption("ft-blocked", lens.project(at), 20, note),
    ]),
  ];
}

/** @type {(draft: Draft, lens: Lens, side: number, pointer: Point) => SVGElement[]} */
function underPointer(draft, lens, side, pointer) {
  const handle = handleAt(draft, lens, pointer);
  if (handle) {
    const { pixel, course, label } = handle;
    const mark = course ? outline(side, pixel, course) : circle("ft-mark hot", pixel, 10);
    return [mark, caption("", pixel, -28, label)];
  }
  const area = openSlot(draft)?.area;
  if (!area || !draft.unit) return [];
  const at = nearestInside(draft.unit.at, area, placeAt(lens, pointer));
  const pixel = lens.project(at);
  if (area.zone) return [circle("ft-mark", pixel, 6)];
  return [
    circle("ft-blast", pixel, Math.max(5, (area.radius ?? 0) * lens.scale)),
    caption("", pixel, -22, rangeText(gap(draft.unit.at, at))),
  ];
}

/** @type {(draft: Draft, lens: Lens, side: number, pointer: Point | null) => SVGElement} */
export function drawOrder(draft, lens, side, pointer) {
  const { project, scale } = lens;
  const { unit } = draft;
  const area = openSlot(draft)?.area;
  return svg(
    "g",
    { class: "ft-order" },
    ...(unit && area ? [legalArea(unit, area, lens)] : []),
    ...draft.choices.ahead.flatMap((track) => [
      path(`ft-ahead side-${1 - side}`, track.map(project)),
      circle(`ft-ahead side-${1 - side}`, project(track[1]), 3),
    ]),
    ...(unit ? offers(draft, unit, lens) : []),
    ...(unit && draft.name !== "plot"
      ? [circle("ft-mark hot", draft.pixelOf(lens, unit.at, unit.tag), 18)]
      : []),
    ...ghosts(draft, lens, side),
    ...draft.flights.flatMap(({ track, radius }) => [
      path("ft-track", track.map(project)),
      circle("ft-blast", project(track[2]), radius * scale),
    ]),
    ...draft.own.flatMap((each) => intentions(draft, each, lens, side)),
    ...(pointer ? underPointer(draft, lens, side, pointer) : []),
  );
}

/**
 * What has to be in sight to give a unit its order.
 * @param {Draft} draft
 * @param {Unit | undefined} unit
 * @returns {Point[]}
 */
export function concernOf(draft, unit) {
  if (!unit) return [];
  const area = openSlot(draft)?.area;
  if (area?.zone) return [...area.zone, ...(draft.ghosts.get(unit.tag)?.track ?? [])];
  const rim = Array.from({ length: area ? 12 : 0 }, (_, step) => toward(unit.at, step * 30, 1000));
  return [
    unit.at,
    ...movesOf(draft, unit).map((move) => endOf(unit, move)),
    ...(unit.targets ?? []).map(({ at }) => at),
    ...unit.slots.flatMap(({ options }) => options.flatMap(({ at }) => (at ? [at] : []))),
    ...(area ? rim.map((far) => nearestInside(unit.at, area, far)) : []),
  ];
}

/**
 * The chosen ship's plot, and where its other moves end.
 * @type {(draft: Draft) => Point[]}
 */
export function planned(draft) {
  const { unit, ghosts } = draft;
  if (!unit) return [];
  const ends = movesOf(draft, unit).map((move) => endOf(unit, move));
  return [...ends, ...(ghosts.get(unit.tag)?.track.slice(1) ?? [])];
}
