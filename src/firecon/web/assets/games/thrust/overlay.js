// The order, and what else could be ordered, drawn over the table.

import { svg } from "../../../../draw/assets/dom.js";
import {
  bearing,
  between,
  circle,
  clamp,
  gap,
  inSight,
  path,
  placeAt,
  polygon,
  sector,
  toward,
} from "../../../../draw/assets/figures.js";
import { drawLane } from "../../../../draw/thrust/assets/blasts.js";
import { arrow, groupIcon, shipIcon } from "../../../../draw/thrust/assets/shapes.js";
import { targetsByWorth } from "./aiming.js";
import { inTheWay, nearestInside, pointIn, rangeText } from "./areas.js";
import { GRIP } from "./dragging.js";
import { facingRing, handleAt, openSlot } from "./gestures.js";
import { endOf, movesOf, riskMark } from "./moves.js";
import { FLEET, rankedFor } from "./ranking.js";

/** @import { Labels } from "../../../../draw/assets/labels.js" */
/** @import { Lens, Point } from "../../../../draw/assets/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Area, Body, Ghost, Move, Risk, Unit } from "./types.js" */

const MOST_POINTERS = 6; // to enemies that are out of sight
const INSET = [12, 66]; // pixels from the screen's sides, and from the buttons above and below

/**
 * A label that stands above a thing if there is room, clear of a finger on it.
 * @type {(labels: Labels, text: string, pixel: Point, radius: number, look?: string) => SVGElement[]}
 */
export const caption = (labels, text, [x, y], radius, look = "") =>
  labels.place(text, `ft-caption ${look}`, [x, y], radius, true, [x, y + 1]);

/** @type {(side: number, pixel: Point, course: number) => SVGElement} */
const outline = (side, pixel, course) =>
  shipIcon(side, "ft-ghost", `translate(${pixel}) rotate(${course * 30})`);

/** @type {(ghost: Ghost, lens: Lens, labels: Labels, side: number, chosen?: boolean) => SVGElement} */
export function drawGhost({ track, course, danger, safe, lanes }, lens, labels, side, chosen) {
  const { project } = lens;
  const end = project(track[2]);
  const mark = riskMark({ danger, safe });
  labels.keepClear(end, 10);
  return svg(
    "g",
    { class: `ft-plan side-${side}${chosen ? " chosen" : ""}` },
    ...(lanes ?? []).map((lane) => drawLane("ft-blast", lane, lens)),
    path("ft-track", track.map(project)),
    outline(side, end, course),
    ...(mark ? caption(labels, mark, end, 10, danger ? "ft-warning" : "") : []),
  );
}

/** @type {(draft: Draft, lens: Lens, labels: Labels, side: number) => SVGElement[]} */
function ghosts(draft, lens, labels, side) {
  const plotting = ["deploy", "plot"].includes(draft.name);
  return [...draft.ghosts.values()]
    .filter(({ tag }) => !plotting || !draft.handed.has(tag))
    .map((ghost) =>
      drawGhost(ghost, lens, labels, side, plotting && draft.unit?.tag === ghost.tag),
    );
}

/**
 * A close view of one ship's moves may show no enemy, so they are pointed out at its edge.
 * @type {(draft: Draft, unit: Unit, lens: Lens, labels: Labels, side: number) => SVGElement[]}
 */
function outOfSight({ choices }, unit, lens, labels, side) {
  /** @type {Point} */
  const middle = [lens.width / 2, lens.height / 2];
  const enemies = [...(choices.enemies ?? []), ...(choices.hidden ?? [])].sort(
    (a, b) => gap(a.at, unit.at) - gap(b.at, unit.at),
  );
  return enemies.slice(0, MOST_POINTERS).flatMap(({ tag, at }, place) => {
    if (inSight(lens, at)) return [];
    const to = lens.project(at);
    const shares = middle.map((half, axis) => (half - INSET[axis]) / Math.abs(to[axis] - half));
    const tip = between(middle, to, Math.min(...shares));
    const look = `side-${1 - side}`;
    const transform = `translate(${tip}) rotate(${bearing(middle, to)})`;
    const range = `${tag} · ${Math.ceil(gap(at, unit.at))} mu`;
    labels.keepClear(tip, 8);
    return [
      svg("path", { class: `ft-pointer ${look}`, d: "M-6 4 0-4 6 4", transform }),
      ...(place === 0 ? labels.place(range, look, tip, 10) : []),
    ];
  });
}

/** @type {(draft: Draft, unit: Unit, lens: Lens, labels: Labels) => SVGElement[]} */
function ranks(draft, unit, lens, labels) {
  const ranked = [...new Set([unit.tag, FLEET].flatMap((who) => rankedFor(draft, who)))];
  return (draft.choices.enemies ?? []).flatMap(({ tag, at }) => {
    const place = ranked.indexOf(tag) + 1;
    return place ? caption(labels, `target ${place}: ${tag}`, lens.project(at), 14) : [];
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
  const middle = project(draft.planOf(unit)?.track[2] ?? unit.at);
  return [
    circle("ft-grip", middle, GRIP - 4),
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
  const [{ reach, least = 0, sectors, width: span, box, zone }, { project, scale }] = [area, lens];
  if (zone) {
    const [[left, bottom], [right, top]] = zone.map(project);
    return svg("path", { class: "ft-area", d: `M${left} ${top}H${right}V${bottom}H${left}Z` });
  }
  const middle = project(unit.at);
  const d = sectors
    ?.map((degrees) => sector(middle, degrees, reach * scale, least * scale, span))
    .join("");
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

/** @type {(draft: Draft, unit: Unit, lens: Lens, labels: Labels, side: number) => SVGElement[]} */
function intentions(draft, unit, lens, labels, side) {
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
    if (area.strip) {
      const end = between(from, pixel, area.reach / gap(unit.at, at));
      const strip = path("ft-strip", [from, end]);
      strip.style.strokeWidth = `${2 * (area.radius ?? 0) * scale}`;
      return [strip, circle("ft-end", pixel, 4), ...caption(labels, label, pixel, 10)];
    }
    const token = area.radius
      ? [circle("ft-blast", pixel, area.radius * scale), circle("ft-end", pixel, 4)]
      : [groupIcon(side, 6, `translate(${pixel})`)];
    const name = caption(labels, area.radius ? label : unit.tag, pixel, 10);
    return [arrow("ft-intent", from, pixel, 9), ...token, ...name];
  });
  const distinct = new Map(targets.map((to) => [`${to}`, to]));
  return [...[...distinct.values()].map((to) => arrow("ft-intent", from, to, 12)), ...spots];
}

/** @type {(draft: Draft, unit: Unit, lens: Lens, labels: Labels) => SVGElement[]} */
function offers(draft, unit, lens, labels) {
  if (unit.helm) return endPoints(draft, unit, lens);
  const options = unit.slots.flatMap((slot) => slot.options);
  const pixels = options.flatMap(({ at, target }) => (at ? [draft.pixelOf(lens, at, target)] : []));
  const places = new Map(pixels.map((pixel) => [`${pixel}`, pixel]));
  return [
    ...[...places.values()].map((pixel) => circle("ft-mark", pixel, 15)),
    ...targetsByWorth(unit).flatMap(({ at, figure }) => [
      circle("ft-mark", lens.project(at), 15),
      ...caption(labels, figure, lens.project(at), 16),
    ]),
    ...(unit.blocked ?? []).flatMap(({ at, note }) => [
      path("ft-ahead ft-blocked", [unit.at, at].map(lens.project)),
      ...caption(labels, note, lens.project(at), 16, "ft-blocked"),
    ]),
  ];
}

/** @type {(draft: Draft, lens: Lens, labels: Labels, side: number, pointer: Point) => SVGElement[]} */
function underPointer(draft, lens, labels, side, pointer) {
  const handle = handleAt(draft, lens, pointer);
  if (handle) {
    const { pixel, course, label } = handle;
    const mark = course ? outline(side, pixel, course) : circle("ft-mark hot", pixel, 10);
    return [mark, ...caption(labels, label, pixel, GRIP)];
  }
  const area = openSlot(draft)?.area;
  if (!area || !draft.unit) return [];
  const at = nearestInside(draft.unit.at, area, placeAt(lens, pointer));
  const pixel = lens.project(at);
  if (area.zone) return [circle("ft-mark", pixel, 6)];
  return [
    circle("ft-blast", pixel, Math.max(5, (area.radius ?? 0) * lens.scale)),
    ...caption(labels, rangeText(gap(draft.unit.at, at)), pixel, GRIP),
  ];
}

/** @type {(draft: Draft, lens: Lens, labels: Labels, side: number, pointer: Point | null) => SVGElement} */
export function drawOrder(draft, lens, labels, side, pointer) {
  const { project, scale } = lens;
  const { unit } = draft;
  const area = openSlot(draft)?.area;
  // Its label is placed first and drawn last.
  const pointed = pointer ? underPointer(draft, lens, labels, side, pointer) : [];
  return svg(
    "g",
    { class: "ft-order" },
    ...(unit && area ? [legalArea(unit, area, lens)] : []),
    ...draft.choices.ahead.flatMap((track) => [
      path(`ft-ahead side-${1 - side}`, track.map(project)),
      circle(`ft-ahead side-${1 - side}`, project(track[1]), 3),
    ]),
    ...(unit ? offers(draft, unit, lens, labels) : []),
    ...(unit && draft.name !== "plot"
      ? [circle("ft-mark hot", draft.pixelOf(lens, unit.at, unit.tag), 18)]
      : []),
    ...(unit?.lanes ?? []).map((lane) => drawLane("ft-blast", lane, lens)),
    ...ghosts(draft, lens, labels, side),
    ...draft.flights.flatMap(({ track, radius }) => [
      path("ft-track", track.map(project)),
      circle("ft-blast", project(track[2]), radius * scale),
    ]),
    ...draft.own.flatMap((each) => intentions(draft, each, lens, labels, side)),
    ...(unit ? ranks(draft, unit, lens, labels) : []),
    ...(unit ? outOfSight(draft, unit, lens, labels, side) : []),
    ...pointed,
  );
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
