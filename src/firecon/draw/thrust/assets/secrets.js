// Bogeys, and the markers that cloaked ships leave.

import { svg } from "../../assets/dom.js";
import { circle, gap, path, toward } from "../../assets/figures.js";
import { several, sum } from "../../assets/format.js";
import { travelled } from "./shapes.js";

/** @import { Labels } from "../../assets/labels.js" */
/** @import { Lens, Point } from "../../assets/types.js" */
/** @import { Moment, Setup } from "./model.js" */

/** @type {Record<string, number>} in pixels */
const RADII = { escort: 7, merchant: 9, cruiser: 10, capital: 13 };
const TURNS_RECKONED = 3;
const HUDDLE = 36; // pixels. Bogeys that are closer than this share a label

/** @typedef {{side: number, size: string, velocity: number, pixel: Point, radius: number}} Blip */

/** @param {Blip[]} blips */
function huddles(blips) {
  /** @type {Blip[][]} */
  let found = [];
  for (const blip of blips) {
    const joined = found.filter((huddle) =>
      huddle.some(({ side, pixel }) => side === blip.side && gap(pixel, blip.pixel) < HUDDLE),
    );
    found = [...found.filter((huddle) => !joined.includes(huddle)), [...joined.flat(), blip]];
  }
  return found;
}

/** @param {Blip[]} huddle */
function named(huddle) {
  const [{ side, size, velocity }] = huddle;
  const kind = huddle.every((blip) => blip.size === size) ? size : "bogey";
  const name = huddle.length > 1 ? several(huddle.length, kind) : kind;
  const speed = huddle.every((blip) => blip.velocity === velocity) ? ` · v${velocity}` : "";
  /** @param {number} axis */
  const mean = (axis) => sum(huddle.map(({ pixel }) => pixel[axis])) / huddle.length;
  /** @type {Point} */
  const middle = [mean(0), mean(1)];
  const [{ pixel, radius }] = huddle.toSorted(
    (a, b) => gap(a.pixel, middle) - gap(b.pixel, middle),
  );
  return { names: [name + speed, name], side, pixel, radius };
}

/**
 * Where the bogeys are that the viewer cannot identify.
 * @type {(moment: Moment, side?: number) => Point[]}
 */
export const bogeyPlaces = ({ bogeys }, side) =>
  (bogeys ?? []).filter((bogey) => bogey.side !== side).map(({ track }) => track[2]);

/**
 * The zones that are all that the viewer knows of a cloaked ship's place.
 * @type {(setup: Setup, moment: Moment) => Setup["zones"]}
 */
export const hidingZones = ({ zones }, moment) =>
  zones.filter(({ ships }) => ships.some((ship) => moment.ships[ship].fate === "unseen"));

/**
 * @param {Lens} lens
 * @param {Moment} moment
 * @param {number} progress
 */
export function drawSecrets({ project, scale }, { scene, ships, bogeys = [] }, progress) {
  /** @type {SVGElement[]} */
  const under = [];
  /** @type {{names: string[], side: number, pixel: Point, radius: number}[]} */
  const markers = [];
  /** @type {Blip[]} */
  const blips = [];
  for (const { card, fate, at, drift, velocity, marker } of ships) {
    const look = `side-${card.side}`;
    if (marker) {
      const pixel = project(marker);
      under.push(circle(`cloak-marker ${look}`, pixel, 7));
      markers.push({ names: [`${card.tag}'s marker`], side: card.side, pixel, radius: 8 });
    }
    if (fate !== "cloaked") continue;
    // A dot for each turn that it might go straight on.
    const dots = Array.from({ length: TURNS_RECKONED + 1 }, (_, turns) =>
      toward(project(at), drift, velocity * turns * scale),
    );
    under.push(circle(`cloak-marker ${look}`, dots[0], 17), path(`reckoning ${look}`, dots));
    under.push(...dots.slice(1).map((dot) => circle(`reckoning ${look}`, dot, 2.5)));
  }
  const icons = bogeys.map(({ number, side, size, track, course, velocity }) => {
    const moving = Boolean(scene.bogeys?.[number]);
    const flown = travelled(track, moving ? progress : 1).map(project);
    const pixel = flown[flown.length - 1];
    const radius = RADII[size] ?? RADII.escort;
    under.push(path(`track side-${side}${moving ? " moving" : ""}`, flown));
    blips.push({ side, size, velocity, pixel, radius: radius + 2 });
    const [tail, nose] = [radius, radius + 9].map((far) => toward(pixel, course * 30, far));
    return svg(
      "g",
      { class: `bogey side-${side}` },
      circle("", pixel, radius),
      path("", [tail, nose]),
      svg("text", { x: pixel[0], y: pixel[1] + 4 }, `${number}`),
    );
  });
  /** @param {Labels} labels */
  function label(labels) {
    for (const { pixel, radius } of [...markers, ...blips]) labels.keepClear(pixel, radius);
    return [...markers, ...huddles(blips).map(named)].flatMap(({ names, side, pixel, radius }) =>
      labels.place(names, `side-${side}`, pixel, radius),
    );
  }
  return { under, icons, label };
}
