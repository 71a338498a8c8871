// Drawing the table at one moment. All is in pixels, so icons and text keep their size.

import { svg } from "../../assets/dom.js";
import { between, circle, clamp, path, sector, toward } from "../../assets/figures.js";
import { sum } from "../../assets/format.js";
import { Labels } from "../../assets/labels.js";
import { drawAreas } from "./areas.js";
import { drawBlasts } from "./blasts.js";
import { drawClashes, volley } from "./clashes.js";
import { cloth, RULER } from "./cloth.js";
import { drawGroups } from "./groups.js";
import { drawMarker, markerName } from "./markers.js";
import { castOf, conditionsOf, isGone, isHidden, isPlaced, statusOf } from "./model.js";
import { drawSecrets } from "./secrets.js";
import { ARCS, arcsNow, arrow, shipIcon, travelled } from "./shapes.js";
import { drawTerrain } from "./terrain.js";

/** @import { Lens, Point } from "../../assets/types.js" */
/** @import { Moment, Setup, Ship, Unit } from "./model.js" */
/** @typedef {{ship: Ship, pixel: Point, degrees: number, radius: number}} Pose */
/** @typedef {{at: Point, course: number, rolled: boolean}} Stance */

const RINGS = 6;
const CROWD = 30; // with more ships, icons shrink further and fewer labels are kept
const DRIFT_ARROW = 46; // pixels at most, unless the ship is selected
const SCATTER = 6; // mu at most from its mark, for a ship that jumps in (FT-FTL-1)
const MOST_NAMES = 4; // more ships than this in a step go by their tags

/**
 * Arcs, shaded by how many working weapons cover each, and rings to judge range by.
 * @param {Lens} lens
 * @param {Pose} pose
 * @param {Stance} [stance] in place of the present one
 */
function arcs({ project, scale }, pose, stance) {
  const { ship } = pose;
  const pixel = stance ? project(stance.at) : pose.pixel;
  const degrees = stance ? stance.course * 30 : pose.degrees;
  const working = [...ship.card.systems.keys()].filter((n) => statusOf(ship, n) === "working");
  const counts = ARCS.map((arc) => working.filter((n) => arcsNow(ship, n).includes(arc)).length);
  const offset = ship.card.beta_arcs ? 0.5 : 0; // of an arc
  const group = svg("g", { class: `arcs side-${ship.card.side}` });
  const armed = ship.card.systems.some((_, n) => arcsNow(ship, n).length);
  (armed ? ARCS : []).forEach((arc, index) => {
    const middle = degrees + (index + offset) * ((stance ?? ship).rolled ? -60 : 60);
    const shade = 0.16 * (counts[index] / Math.max(1, ...counts)) ** 2;
    const [x, y] = toward(pixel, middle, Math.min(110, RULER * RINGS * scale * 0.8));
    group.append(
      svg("path", { d: sector(pixel, middle, RULER * RINGS * scale), "fill-opacity": shade }),
      svg("text", { class: "arc-name", x, y: y + 4 }, arc),
    );
  });
  for (let range = RULER; range <= RULER * RINGS; range += RULER) {
    const [x, y] = toward(pixel, degrees + 30, range * scale);
    group.append(circle("ring", pixel, range * scale));
    group.append(svg("text", { class: "label note", x, y }, `${range}`));
  }
  return group;
}

/**
 * A shroud, a jump in the making or to come, and where a vector ship is drifting.
 * @param {Lens} lens
 * @param {Pose} pose
 * @param {boolean} chosen
 */
function trappings({ scale }, { ship, pixel, radius }, chosen) {
  const side = `side-${ship.card.side}`;
  if (ship.fate === "due" && ship.card.by_ftl)
    return [circle(`scatter ${side}`, pixel, SCATTER * scale)];
  if (isGone(ship)) return [];
  const marks = [];
  if (ship.shrouded) marks.push(circle("shroud", pixel, radius + 6));
  if (ship.jumping) marks.push(circle("warming", pixel, radius + 8));
  if (ship.card.vector && ship.velocity) {
    const length = Math.min(ship.velocity * scale, chosen ? Infinity : DRIFT_ARROW);
    const tip = toward(pixel, ship.drift, Math.max(length, radius + 10));
    marks.push(arrow(`drift ${side}`, pixel, tip));
  }
  return marks;
}

/**
 * A vector move is a drift and then a burn, and the ship flies straight to where they end.
 * @param {Ship} ship
 * @param {Point[]} pixels
 */
function vectorLegs(ship, [start, bend, end]) {
  const side = `side-${ship.card.side}`;
  const drifted = [path(`leg ${side}`, [start, bend]), circle(`placed ${side}`, bend, 3)];
  return [...drifted, arrow(`burn ${side}`, bend, end, 10)];
}

/**
 * @param {Lens} lens
 * @param {Setup} setup
 * @param {Moment} moment
 * @param {number | null} selected
 * @param {number} progress
 * @param {object} [play]
 * @param {boolean} [play.noArcs]
 * @param {Stance} [play.stance] from which to draw the arcs
 * @param {Point[]} [play.planned] places that the order draws on, which labels keep clear of
 * @param {Map<string, Point>} [play.tokens] is given each group's pixel, by tag: heaps are fanned out
 */
export function drawTable(lens, setup, moment, selected, progress, play = {}) {
  const { scene, before, ships } = moment;
  const { project, scale } = lens;
  const landed = progress > 0.7;
  const cast = new Set(castOf(scene));
  const labels = new Labels(lens);
  const crowding = ships.length > CROWD ? 0.45 : 0.75;
  /** @type {SVGElement[]} */
  const tracks = [];

  /** @type {Pose[]} */
  const poses = ships.map((ship, index) => {
    const old = before[index];
    const change = scene.ships[index];
    const moving = Boolean(change?.track?.length);
    /** @param {Point[]} legs */
    const flown = (legs) => (ship.card.vector ? legs.filter((_, leg) => leg !== 1) : legs);
    const track = travelled(flown(ship.track), moving ? progress : 1).map(project);
    if (!isGone(old)) {
      const side = `side-${ship.card.side}`;
      tracks.push(path(`track old ${side}`, flown(ship.wake).map(project)));
      tracks.push(path(`track ${side}${moving ? " moving" : ""}`, track));
      if (moving && ship.card.vector) tracks.push(...vectorLegs(ship, ship.track.map(project)));
    }
    // A ship that jumps or is back at the edge has no track to follow.
    const at = isGone(old) ? ship.at : between(old.at, ship.at, progress);
    const turn = ((ship.course - old.course + 18) % 12) - 6;
    const bulk = Math.min(22, 6 + Math.sqrt(Math.max(0, ship.card.mass)));
    return {
      ship: landed || isHidden(old) ? ship : old,
      pixel: moving ? track[track.length - 1] : project(at),
      degrees: (old.course + turn * progress) * 30,
      radius: bulk * clamp(scale / 12, crowding, 1.4),
    };
  });

  const markers = scene.markers.map((marker) => drawMarker(lens, marker, ships, progress));
  const flights = drawGroups(lens, moment, poses, selected, progress);
  /** @param {Unit} unit */
  const locate = ([kind, index]) => {
    if (kind === "ship") return { pixel: poses[index].pixel, side: ships[index].card.side };
    if (kind === "group") return flights.tokens.get(index);
    return markers[scene.markers.findIndex((marker) => marker.number === index)];
  };
  const shots = [
    ...(scene.strips ?? []).map(({ ship, track, width }) => {
      const strip = path(`strip side-${ships[ship].card.side}`, track.map(project));
      strip.setAttribute("stroke-width", `${Math.max(3, width * scale)}`);
      return strip;
    }),
    ...scene.attacks.flatMap(({ ship, target, shots }) =>
      volley(ships[ship].card.side, poses[ship].pixel, poses[target].pixel, shots, progress),
    ),
    ...(landed ? drawClashes(scene.clashes, locate) : []),
  ];

  /** @param {number} index */
  const rank = (index) => {
    if (index === selected) return 0;
    if (cast.has(index)) return 1;
    const awaited = ["due", "cloaked"].includes(ships[index].fate);
    return isGone(before[index]) && isGone(ships[index]) && !awaited ? 3 : 2;
  };
  const placed = [...poses.keys()].filter((index) => isPlaced(ships[index]));
  const order = placed.sort((a, b) => rank(a) - rank(b));
  const icons = [...order].reverse().flatMap((index) => {
    const { ship, pixel, degrees, radius } = poses[index];
    const size =
      ship.fate === "destroyed" ? "scale(0.8)" : `rotate(${degrees}) scale(${radius / 11.5})`;
    const icon = shipIcon(ship.card.side, ship.fate, `translate(${pixel}) ${size}`, ship.card);
    if (ship.deploying) icon.classList.add("deploying");
    if (ship.cloaked) icon.classList.add("unseen");
    labels.keepClear(pixel, rank(index) < 2 ? radius + 4 : radius);
    if (!ship.fate) labels.keepClear(toward(pixel, degrees, radius * 1.3), 3); // its chevron
    if (rank(index) === 3) icon.classList.add("past");
    const marks = trappings(lens, poses[index], index === selected);
    if (rank(index) > 1) return [...marks, icon];
    const hurt = landed && scene.ships[index]?.hullLost !== undefined;
    const halo = `halo side-${ship.card.side}${hurt ? " hurt" : ""}`;
    return [...marks, circle(halo, pixel, radius + 4), icon];
  });
  for (const at of play.planned ?? []) labels.keepClear(project(at), 6);
  for (const { pixel } of markers) labels.keepClear(pixel, 7);
  for (const [index, { pixel }] of flights.tokens) {
    labels.keepClear(pixel, 10);
    play.tokens?.set(moment.groups[index].card.tag, pixel);
  }

  /** @param {number} index */
  const label = (index) => {
    const { ship, pixel, degrees, radius } = poses[index];
    const { tag, name, side } = ship.card;
    const old = before[index];
    const lost = ship.hullLost - old.hullLost + sum(old.armour) - sum(ship.armour);
    const named =
      index === selected || ship.card.base || (cast.has(index) && cast.size <= MOST_NAMES);
    const look = ["lead", "lead", "", "past"][rank(index)];
    const reach = rank(index) < 2 ? radius + 5 : radius + 1;
    const roam = rank(index) < 2 || ships.length <= CROWD;
    const bow = toward(pixel, degrees, 1); // a name goes astern, and leaves the heading clear
    const due = [`turn ${ship.returnsOn}`];
    const away = { due, safe: ["safe"], cloaked: ["cloaked"], captured: ["captured"] }[ship.fate];
    const notes = away ?? conditionsOf(ship);
    const text = notes.length ? [tag, ...notes].join(" · ") : `${tag} ${name}`;
    const wordings = named || notes.length ? [text, tag] : tag;
    return [
      ...labels.place(wordings, `side-${side} ${look}`, pixel, reach, roam, bow),
      ...(lost > 0 ? labels.place(`−${lost}`, "loss", pixel, reach, true, bow) : []),
    ];
  };
  const secrets = drawSecrets(lens, moment, progress);
  const terrain = drawTerrain(lens, setup, moment, progress);
  const blasts = drawBlasts(lens, scene, progress);
  const areas = drawAreas(lens, setup, moment);
  const names = [
    ...order.filter((index) => rank(index) < 3).flatMap(label),
    ...flights.label(labels),
    ...secrets.label(labels),
    ...markers.flatMap(({ pixel }, index) =>
      labels.place(markerName(scene.markers[index]), "note", pixel, 8),
    ),
    ...blasts.label(labels),
    ...terrain.label(labels),
    ...areas.label(labels),
    ...(ships.length > CROWD ? [] : order.filter((index) => rank(index) === 3).flatMap(label)),
  ];

  const chosen = selected === null || play.noArcs ? undefined : poses[selected];
  const { under, ruler } = cloth(lens, setup);
  return [
    ...under,
    ...areas.under,
    ...terrain.under,
    ...blasts.under,
    ...(chosen && !isGone(chosen.ship) ? [arcs(lens, chosen, play.stance)] : []),
    ...tracks,
    ...secrets.under,
    ...markers.map(({ under }) => under),
    ...flights.under,
    ...shots,
    ...icons,
    ...secrets.icons,
    ...flights.icons,
    ...markers.map(({ icon }) => icon),
    ...names,
    ...ruler,
  ];
}
