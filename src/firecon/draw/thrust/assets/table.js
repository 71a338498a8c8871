// Drawing the table at one moment. All is in pixels, so icons and text keep their size.

import { svg } from "../../assets/dom.js";
import { circle, path, sector, toward } from "../../assets/figures.js";
import { Labels } from "../../assets/labels.js";
import { between } from "../../assets/viewport.js";
import { castOf, isGone, statusOf, sum } from "./scenes.js";
import { ARCS, shipIcon } from "./shapes.js";

/** @import { Lens, Point } from "../../assets/types.js" */
/** @import { Marker, Moment, Setup, Ship } from "./scenes.js" */
/** @typedef {{ship: Ship, pixel: Point, degrees: number, radius: number}} Pose */

const RULER = 6; // mu between grid lines and range rings
const RINGS = 6;
const CROWD = 30; // with more ships, icons shrink further and fewer labels are kept
const MOST_SHOTS = 9; // lines for one attack
const MOST_NAMES = 4; // more ships than this in a step go by their tags

/**
 * @param {Lens} lens
 * @param {Point} size
 */
function cloth({ project, scale, width, height }, size) {
  const [left, bottom] = project([0, 0]);
  const [right, top] = project(size);
  let pitch = RULER;
  while (pitch * scale < 28) pitch *= 2;
  const gap = pitch * scale;
  let d = "";
  for (let x = left > 0 ? left : left % gap; x < Math.min(right, width); x += gap) {
    d += `M${x} ${Math.max(top, 0)}V${Math.min(bottom, height)}`;
  }
  const lowest = bottom < height ? bottom : height + ((bottom - height) % gap);
  for (let y = lowest; y > Math.max(top, 0); y -= gap) {
    d += `M${Math.max(left, 0)} ${y}H${Math.min(right, width)}`;
  }
  return {
    under: [
      svg("path", { class: "cloth", d: `M${left} ${top}H${right}V${bottom}H${left}Z` }),
      svg("path", { class: "grid", d }),
    ],
    ruler: [
      svg("path", { class: "ruler", d: `M14 ${height - 19}v5h${gap}v-5` }),
      svg("text", { class: "label note", x: 19, y: height - 22 }, `${pitch} mu`),
    ],
  };
}

/**
 * The part of a move made so far.
 * @param {Point[]} track
 * @param {number} progress
 */
function travelled([start, middle, end], progress) {
  return progress < 0.5
    ? [start, between(start, middle, progress * 2)]
    : [start, middle, between(middle, end, progress * 2 - 1)];
}

/**
 * Arcs, shaded by how many working weapons cover each, and rings to judge range by.
 * @param {Lens} lens
 * @param {Pose} pose
 */
function arcs({ scale }, { ship, pixel, degrees }) {
  const weapons = ship.card.systems.filter((_, index) => statusOf(ship, index) === "working");
  const counts = ARCS.map((arc) => weapons.filter((weapon) => weapon.arcs.includes(arc)).length);
  const group = svg("g", { class: `arcs side-${ship.card.side}` });
  ARCS.forEach((arc, index) => {
    const middle = degrees + index * 60;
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
 * A line for each weapon: solid if it hit, broken if it missed.
 * @param {Pose} firer
 * @param {Point} target
 * @param {boolean[]} shots
 * @param {number} progress
 */
function salvo({ ship, pixel }, target, shots, progress) {
  const shown = [...shots].sort().slice(-MOST_SHOTS);
  const across = 90 + (Math.atan2(target[0] - pixel[0], pixel[1] - target[1]) * 180) / Math.PI;
  return shown.map((hit, index) => {
    const end = toward(target, across, (index - (shown.length - 1) / 2) * 3.5);
    const className = `shot side-${ship.card.side} ${hit ? "hit" : "miss"}`;
    return path(className, [pixel, between(pixel, end, Math.min(1, progress * 1.4))]);
  });
}

/**
 * @param {Lens} lens
 * @param {Marker} marker
 * @param {Ship} owner
 * @param {number} progress
 */
function ordnance({ project, scale }, { from, at, sought, burst }, owner, progress) {
  const start = project(from ?? owner.at);
  const pixel = between(start, project(at), progress);
  const [x, y] = pixel;
  const group = svg("g", { class: `marker side-${owner.card.side}` });
  group.append(path("flight", [start, pixel]));
  if (sought) group.append(circle("placed", start, 4), circle("sought", start, sought * scale));
  for (let ring = Math.min(burst ?? 0, 24); ring > 0; ring--) {
    group.append(circle("blast", pixel, ring * scale * progress));
  }
  const className = burst === 0 ? "warhead dead" : "warhead";
  if (!burst) group.append(svg("path", { class: className, d: `M${x} ${y - 6}l6 6-6 6-6-6z` }));
  return { group, pixel };
}

/**
 * @param {Lens} lens
 * @param {Setup} setup
 * @param {Moment} moment
 * @param {number | null} selected
 * @param {number} progress
 */
export function drawTable(lens, setup, { scene, before, ships }, selected, progress) {
  const { project, scale } = lens;
  const landed = progress > 0.7;
  const cast = castOf(scene);
  const labels = new Labels(lens);
  const crowding = ships.length > CROWD ? 0.5 : 0.8;
  /** @type {SVGElement[]} */
  const tracks = [];

  /** @type {Pose[]} */
  const poses = ships.map((ship, index) => {
    const old = before[index];
    const moving = scene.ships[index]?.track;
    const track = (moving ? travelled(moving, progress) : ship.track).map(project);
    if (!isGone(old)) {
      const side = `side-${ship.card.side}`;
      tracks.push(path(`track old ${side}`, ship.wake.map(project)));
      tracks.push(path(`track ${side}${moving ? " moving" : ""}`, track));
    }
    const turn = ((ship.course - old.course + 18) % 12) - 6;
    const bulk = Math.min(17, 6 + Math.sqrt(Math.max(0, ship.card.mass)) * 0.75);
    return {
      ship: landed ? ship : old,
      pixel: track.at(-1) ?? project(ship.at),
      degrees: (old.course + turn * progress) * 30,
      radius: bulk * Math.max(crowding, Math.min(1.2, scale / 12)),
    };
  });

  const markers = scene.markers.map((marker) =>
    ordnance(lens, marker, ships[marker.ship], progress),
  );
  const shots = [
    ...scene.attacks.flatMap((attack) =>
      salvo(poses[attack.ship], poses[attack.target].pixel, attack.shots, progress),
    ),
    ...(landed ? scene.defences : []).flatMap(({ ship, at, hit }) =>
      salvo(poses[ship], project(at), [hit], 1),
    ),
  ];

  /** @param {number} index */
  const rank = (index) =>
    index === selected ? 0 : cast.has(index) ? 1 : isGone(before[index]) ? 3 : 2;
  const order = [...poses.keys()].sort((a, b) => rank(a) - rank(b));
  const icons = [...order].reverse().flatMap((index) => {
    const { ship, pixel, degrees, radius } = poses[index];
    const size =
      ship.fate === "destroyed" ? "scale(0.8)" : `rotate(${degrees}) scale(${radius / 10})`;
    const icon = shipIcon(ship.card.side, ship.fate, `translate(${pixel}) ${size}`);
    labels.keepClear(pixel, rank(index) < 2 ? radius + 4 : radius);
    if (rank(index) === 3) icon.classList.add("past");
    if (rank(index) > 1) return [icon];
    const hurt = landed && scene.ships[index]?.hullLost !== undefined;
    const halo = `halo side-${ship.card.side}${hurt ? " hurt" : ""}`;
    return [circle(halo, pixel, radius + 4), icon];
  });
  for (const { pixel } of markers) labels.keepClear(pixel, 6);

  /** @param {number} index */
  const label = (index) => {
    const { ship, pixel, radius } = poses[index];
    const { tag, name, side } = ship.card;
    const old = before[index];
    const lost = ship.hullLost - old.hullLost + sum(old.armour) - sum(ship.armour);
    const named = index === selected || (cast.has(index) && cast.size <= MOST_NAMES);
    const look = ["lead", "lead", "", "past"][rank(index)];
    const reach = rank(index) < 2 ? radius + 5 : radius;
    const place = (/** @type {string} */ text) =>
      labels.place(
        text,
        `side-${side} ${look}`,
        pixel,
        reach,
        rank(index) < 2 || ships.length <= CROWD,
      );
    const full = named ? place(`${tag} ${name}`) : [];
    return [
      ...(full.length ? full : place(tag)),
      ...(lost > 0 ? labels.place(`−${lost}`, "loss", pixel, reach) : []),
    ];
  };
  const names = [
    ...order.filter((index) => rank(index) < 3).flatMap(label),
    ...markers.flatMap(({ pixel }, index) =>
      labels.place(`M${scene.markers[index].number}`, "note", pixel, 7),
    ),
    ...(ships.length > CROWD ? [] : order.filter((index) => rank(index) === 3).flatMap(label)),
  ];

  const chosen = selected === null ? undefined : poses[selected];
  const { under, ruler } = cloth(lens, setup.size);
  return [
    ...under,
    ...(chosen && !isGone(chosen.ship) ? [arcs(lens, chosen)] : []),
    ...tracks,
    ...shots,
    ...icons,
    ...markers.map(({ group }) => group),
    ...names,
    ...ruler,
  ];
}
