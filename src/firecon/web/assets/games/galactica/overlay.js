// The order, drawn over the map.

import { svg } from "../../../../draw/assets/dom.js";
import {
  bearing,
  between,
  circle,
  gap,
  path,
  polygon,
  toward,
} from "../../../../draw/assets/figures.js";
import { centre, hexagon, hexPath, mapCorners } from "../../../../draw/galactica/assets/hexes.js";
import { outline, reachOf } from "../../../../draw/galactica/assets/places.js";
import { nextMove } from "./direct.js";
import { HELM, NONE } from "./draft.js";
import { shotsOf } from "./fire.js";
import { strength } from "./setup.js";
import { allCommanded, commanded } from "./standing.js";
import { homeward } from "./wording.js";

/** @import { Lens, Point } from "../../../../draw/assets/types.js" */
/** @import { Unit } from "../../../../draw/galactica/assets/units.js" */
/** @import { Line, Own, Editor } from "./types.js" */

const SHORT = 12; // pixels by which an arrow stops short of its goal
const AVOIDING = 4; // hex radii, the length of an arrow away from an enemy

/**
 * The units with the secret set-up that is being written.
 * @param {Editor} editor
 * @returns {Unit[]}
 */
export function withSecrets({ units, draft }) {
  const known = [...units];
  for (const given of draft.lines) {
    const unit = known[given.unit];
    const [first, facing] = given.values;
    if (given.verb === "squads") known[given.unit] = { ...unit, squads: first };
    if (given.verb === "start phased") known[given.unit] = { ...unit, phased: true, hidden: true };
    if (given.verb === "start at") {
      const fighters = strength(given);
      const left = fighters * (unit.card.damage_points ?? 1);
      const place = { place: "on map", hex: first, facing, phased: true, hidden: true };
      known[given.unit] = { ...unit, ...place, fighters, left };
    }
  }
  return known;
}

/** @type {(look: string, from: Point, to: Point, label: string) => SVGElement[]} */
function arrow(look, from, to, label) {
  if (gap(from, to) < SHORT * 1.5) return [];
  const back = bearing(to, from);
  const [x, y] = between(from, to, 0.5);
  const tip = toward(to, back, SHORT);
  const head = path("head", [toward(tip, back - 25, 9), tip, toward(tip, back + 25, 9)]);
  const text = svg("text", { x, y: y - 10 }, label);
  return [svg("g", { class: `order ${look}` }, path("shaft", [from, tip]), head, text)];
}

/**
 * Where a helm order leads, on the table.
 * @param {Editor} editor
 * @param {Line} helm
 * @param {Point} from
 * @returns {Point | undefined}
 */
function goal({ units, choices, setup }, { verb, target, values }, [x, y]) {
  if (verb === "go to") return centre(values[0]);
  if (verb !== "leave by") {
    if (units[target]?.place !== "on map") return undefined;
    const to = centre(units[target].hex);
    return verb === "avoid" ? between([x, y], to, -AVOIDING / (gap([x, y], to) || 1)) : to;
  }
  const [[left, bottom], [right, top]] = mapCorners(setup);
  /** @type {Record<string, Point>} */
  const edges = { north: [x, top], east: [right, y], south: [x, bottom], west: [left, y] };
  return edges[choices.notation.words.edge[values[0]]];
}

/** @type {(lens: Lens, editor: Editor, own: Own) => SVGElement[]} */
function plotted(lens, editor, own) {
  const [given] = editor.draft.given(own.index);
  const course = given?.verb === "move" ? (editor.draft.direct(own).course ?? []) : [];
  const steps = course.flatMap((options, n) => options.filter((o) => o.move === given.values[n]));
  const last = steps.at(-1);
  if (!last) return [];
  const end = lens.project(centre(last.hex));
  const size = Math.max(6, lens.scale * 0.5);
  const points = [0, 140, 220].map((turn) => toward(end, last.facing * 60 + turn, size));
  return [
    hexPath(lens, [editor.units[own.index].hex, ...steps.map(({ hex }) => hex)], "plotted"),
    polygon("arrival", points),
  ];
}

/**
 * @param {Lens} lens
 * @param {Editor} editor
 * @param {number} hovered a hex, or 0
 */
export function drawOrder(lens, editor, hovered) {
  const { units, draft, choices, selected } = editor;
  /** @param {number} hex */
  const at = (hex) => lens.project(centre(hex));
  const places = (choices.set_up?.ambushes ?? []).flatMap((ambush) => ambush.places);
  const dots = places.map((hex) => `M${at(hex).map(Math.round)}h.01`).join("");
  /** @type {SVGElement[]} */
  const shapes = [svg("path", { class: "hiding-places", d: dots })];
  for (const own of allCommanded(editor)) {
    const unit = units[own.index];
    const hex = unit.place === "aboard" ? units[unit.carrier ?? -1].hex : unit.hex;
    const chosen = selected.includes(own.index);
    const helm = homeward(editor, own) ?? draft.standing(own, HELM);
    const to = goal(editor, helm, centre(hex));
    const label = selected[0] === own.index ? draft.phrase(helm) : "";
    if (to)
      shapes.push(...arrow(chosen ? "helm chosen" : "helm", at(hex), lens.project(to), label));
    if (to && chosen && helm.verb === "guard") {
      const [within = NONE] = helm.values;
      const reach = reachOf(lens, within === NONE ? choices.limits.guard : within);
      shapes.push(outline("guarded", lens.project(to), reach));
    }
    if (chosen && selected.length > 1) shapes.push(circle("included", at(hex), lens.scale + 3));
    for (const { target } of shotsOf(editor, own)) {
      shapes.push(...arrow("aim", at(hex), at(units[target].hex), ""));
    }
    shapes.push(...plotted(lens, editor, own));
  }
  const [lead] = commanded(editor);
  const legal = new Set(lead ? nextMove(editor, lead).options.map(({ hex }) => hex) : []);
  for (const hex of legal) shapes.push(hexagon("legal-hex", at(hex), lens.scale * 0.92));
  if (hovered && (lead || places.includes(hovered))) {
    shapes.push(hexagon("hovered-hex", at(hovered), lens.scale));
  }
  return svg("g", { class: "galactica-order" }, ...shapes);
}
