// What a scenario marks on the table: deployment zones, goals' regions and safe edges.

import { svg } from "../../assets/dom.js";
import { between, circle, clamp, gap, path, polygon, toward } from "../../assets/figures.js";
import { capital } from "../../assets/format.js";
import { fitted } from "../../assets/labels.js";
import { hidingZones } from "./secrets.js";

/** @import { Labels } from "../../assets/labels.js" */
/** @import { Lens, Point } from "../../assets/types.js" */
/** @import { Moment, Setup } from "./model.js" */
/** @typedef {{shape: SVGElement, name: string, look: string, spots: Point[]}} Area */

const OUTWARD = { north: 0, east: 90, south: 180, west: 270 };
const BAND = 17; // pixels
const CHEVRONS_APART = 26;

/** @type {(lens: Lens, setup: Setup) => Area[]} */
function zones({ project }, { zones, sides }) {
  return zones.map(({ side, corners: [west, south, east, north] }) => {
    const [[left, bottom], [right, top]] = [project([west, south]), project([east, north])];
    const d = `M${left} ${top}H${right}V${bottom}H${left}Z`;
    const spots = [top - 9, bottom + 9].map((y) => /** @type {Point} */ ([(left + right) / 2, y]));
    const look = `side-${side}`;
    return {
      shape: svg("path", { class: `zone ${look}`, d }),
      name: `Zone for ${sides[side]}`,
      look,
      spots,
    };
  });
}

/**
 * Each is drawn once, in the colour of the side that wants it, or plain if both do.
 * @type {(lens: Lens, setup: Setup) => Area[]}
 */
function regions({ project, scale }, { goals }) {
  /** @type {Map<string, Area>} */
  const found = new Map();
  for (const { region, side } of goals) {
    if (!region) continue;
    const key = JSON.stringify(region);
    const own = `side-${side}`;
    const look = (found.get(key)?.look ?? own) === own ? own : "contested";
    const [pixel, radius] = [project([region.x, region.y]), region.radius * scale];
    const spots = [0, 180, 45, 315, 135, 225, 90, 270].map((way) => toward(pixel, way, radius + 8));
    found.set(key, {
      shape: circle(`region ${look}`, pixel, radius),
      name: capital(region.name),
      look,
      spots,
    });
  }
  return [...found.values()];
}

/**
 * A band outside the table, with its name along it.
 * @type {(lens: Lens, setup: Setup, edge: keyof typeof OUTWARD, side: number) => SVGElement}
 */
function safeEdge({ project, width, height }, { size, sides, safe_edges }, edge, side) {
  const [[left, bottom], [right, top]] = [project([0, 0]), project(size)];
  const at = { north: top, east: right, south: bottom, west: left }[edge];
  const upright = edge === "east" || edge === "west";
  const out = OUTWARD[edge];
  // Only the part in sight, since a close view makes the whole very long.
  const ends = /** @type {Point[]} */ (
    upright
      ? [top, bottom].map((y) => [at, clamp(y, 0, height)])
      : [left, right].map((x) => [clamp(x, 0, width), at])
  );
  const shared = side === 1 && safe_edges[0] === edge;
  const [from, to] = ends.map((end) => toward(end, out, shared ? BAND : 0));
  const length = gap(from, to);
  const name = fitted(`Safe for ${sides[side]}`);
  const count = Math.floor(length / CHEVRONS_APART);
  const chevrons = Array.from({ length: count }, (_, n) => (n + 0.5) / count)
    .filter((share) => Math.abs(share - 0.5) * length > name.width / 2)
    .map((share) => toward(between(from, to, share), out, BAND * 0.65))
    .map((tip) => path("", [toward(tip, out + 135, 7), tip, toward(tip, out - 135, 7)]));
  const middle = toward(between(from, to, 0.5), out, BAND / 2);
  const transform = `translate(${middle}) rotate(${upright ? out : 0})`;
  return svg(
    "g",
    { class: `safe-edge side-${side}` },
    polygon("", [from, to, toward(to, out, BAND), toward(from, out, BAND)]),
    path("", [from, to]),
    ...chevrons,
    length ? svg("text", { transform, y: 4 }, name.shown) : "",
  );
}

/**
 * Zones are shown only until the first turn begins, unless a cloaked ship hides in one.
 * @param {Lens} lens
 * @param {Setup} setup
 * @param {Moment} moment
 */
export function drawAreas(lens, setup, moment) {
  const shown = moment.turn ? hidingZones(setup, moment) : setup.zones;
  const areas = [...zones(lens, { ...setup, zones: shown }), ...regions(lens, setup)];
  const edges = setup.safe_edges.flatMap((edge, side) =>
    edge ? safeEdge(lens, setup, edge, side) : [],
  );
  return {
    under: [...areas.map(({ shape }) => shape), ...edges],
    /** @param {Labels} labels */
    label: (labels) =>
      areas.flatMap(({ name, look, spots }) => labels.centre(name, `small ${look}`, ...spots)),
  };
}
