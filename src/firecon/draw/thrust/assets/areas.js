// What a scenario marks on the table: deployment zones, goals' regions and safe edges.

import { svg } from "../../assets/dom.js";
import { between, circle, clamp, gap, path, polygon, toward } from "../../assets/figures.js";

/** @import { Labels } from "../../assets/labels.js" */
/** @import { Lens, Point } from "../../assets/types.js" */
/** @import { Moment, Region, Setup, Zone } from "./model.js" */
/** @typedef {{shape: SVGElement, name: string, side: number, spots: Point[]}} Area */

const OUTWARD = { north: 0, east: 90, south: 180, west: 270 };
const CHEVRONS_APART = 34; // pixels

/** @type {(lens: Lens, zone: Zone, sides: string[]) => Area} */
function zoneArea({ project }, { side, corners: [west, south, east, north] }, sides) {
  const [[left, bottom], [right, top]] = [project([west, south]), project([east, north])];
  const middle = (left + right) / 2;
  const d = `M${left} ${top}H${right}V${bottom}H${left}Z`;
  const spots = [top - 9, bottom + 9].map((y) => /** @type {Point} */ ([middle, y]));
  const shape = svg("path", { class: `zone side-${side}`, d });
  return { shape, name: `Zone for ${sides[side]}`, side, spots };
}

/** @type {(lens: Lens, region: Region, side: number) => Area} */
function regionArea({ project, scale }, { name, x, y, radius }, side) {
  const pixel = project([x, y]);
  const spots = [0, 180, 45, 315, 135, 225, 90, 270].map((way) =>
    toward(pixel, way, radius * scale),
  );
  return { shape: circle(`region side-${side}`, pixel, radius * scale), name, side, spots };
}

/** @type {(lens: Lens, setup: Setup, edge: keyof typeof OUTWARD, side: number) => Area} */
function edgeArea({ project, width, height }, { size, sides, safe_edges }, edge, side) {
  const [[left, bottom], [right, top]] = [project([0, 0]), project(size)];
  const at = { north: top, east: right, south: bottom, west: left }[edge];
  // Only the part in sight, since a close view makes the whole very long.
  const [from, to] = /** @type {Point[]} */ (
    edge === "east" || edge === "west"
      ? [top, bottom].map((y) => [at, clamp(y, 0, height)])
      : [left, right].map((x) => [clamp(x, 0, width), at])
  );
  const name = `Safe for ${sides[side]}`;
  const out = OUTWARD[edge];
  const depth = side && safe_edges[0] === edge ? 20 : 11; // both sides may share an edge
  const count = Math.floor(gap(from, to) / CHEVRONS_APART);
  const chevrons = Array.from({ length: count }, (_, n) => {
    const tip = toward(between(from, to, (n + 0.5) / count), out, depth);
    return path("", [toward(tip, out + 135, 7), tip, toward(tip, out - 135, 7)]);
  });
  const band = polygon("", [from, to, toward(to, out, depth + 4), toward(from, out, depth + 4)]);
  const shape = svg("g", { class: `safe-edge side-${side}` }, band, ...chevrons);
  shape.append(path("", [from, to]));
  const inset = edge === "east" || edge === "west" ? 8 + 3.2 * Math.min(name.length, 26) : 11;
  const spots = [0.08, 0.92, 0.3, 0.7, 0.5].map((share) =>
    toward(between(from, to, share), out, -inset),
  );
  return { shape, name, side, spots };
}

/**
 * @param {Lens} lens
 * @param {Setup} setup
 * @param {Moment} moment
 */
export function drawAreas(lens, setup, moment) {
  const zones = moment.turn === 0 ? setup.zones : [];
  const areas = [
    ...zones.map((zone) => zoneArea(lens, zone, setup.sides)),
    ...setup.goals.flatMap(({ region, side }) => (region ? [regionArea(lens, region, side)] : [])),
    ...setup.safe_edges.flatMap((edge, side) => (edge ? [edgeArea(lens, setup, edge, side)] : [])),
  ];
  // Goals that share a region name it once.
  const distinct = new Map(areas.map((area) => [`${area.name} ${area.spots[0]}`, area]));
  return {
    under: areas.map(({ shape }) => shape),
    /** @param {Labels} labels */
    label: (labels) =>
      [...distinct.values()].flatMap(({ name, side, spots }) => {
        for (const spot of spots) {
          const label = labels.centre(name, `small side-${side}`, spot);
          if (label.length) return label;
        }
        return [];
      }),
  };
}
