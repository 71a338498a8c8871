// The quick game's order, drawn over the map.

import { svg } from "../../../../draw/assets/dom.js";
import { circle, path } from "../../../../draw/assets/figures.js";
import { Labels } from "../../../../draw/assets/labels.js";
import { centre, hexagon } from "../../../../draw/galactica/assets/hexes.js";
import { unitIcon } from "../../../../draw/galactica/assets/icons.js";
import { posesOf } from "../../../../draw/galactica/assets/stacks.js";
import { odds } from "./draft.js";

/** @import { Lens, Point } from "../contract.js" */
/** @import { Moment } from "../../../../draw/galactica/assets/units.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @param {Lens} lens
 * @param {Moment} moment
 * @param {Draft} draft
 * @param {number | null} selected
 * @param {number} hovered a hex
 */
export function drawDraft(lens, moment, draft, selected, hovered) {
  const poses = posesOf(lens, moment, 1);
  /** @param {number} hex */
  const at = (hex) => lens.project(centre(hex));
  const offer = draft.offer(selected);
  const reach = (offer?.reach ?? []).map((hex) => {
    const look = `quick-reach${hex === hovered ? " hovered" : ""}`;
    return hexagon(look, at(hex), lens.scale * 0.92);
  });
  const orders = draft.instructions.flatMap(({ unit, verb, target }) => {
    const from = poses.get(unit);
    if (!from) return [];
    const look = `side-${moment.units[unit].card.side}`;
    if (verb === "switch") return [circle(`quick-track ${look}`, from.pixel, from.radius + 6)];
    /** @type {Point | undefined} */
    const to = verb === "move" ? at(target) : poses.get(target)?.pixel;
    if (!to) return [];
    if (verb !== "move") return [path("quick-aim", [from.pixel, to]), circle("quick-aim", to, 4)];
    const place = `translate(${to}) rotate(${from.degrees}) scale(${from.radius / 10})`;
    const ghost = svg("g", { class: "past" }, unitIcon(moment.units[unit], place));
    return [path(`quick-track ${look}`, [from.pixel, to]), ghost];
  });
  const strikes = draft.strikes(selected) ?? [];
  const labels = new Labels(lens);
  const targets = strikes.flatMap((strike) => {
    const pose = poses.get(strike.target);
    if (!pose || strike.verb === "ram") return [];
    /** @type {Point} Tags mostly stand beside a counter, so its odds go below. */
    const above = [pose.pixel[0], pose.pixel[1] - 1];
    return [
      circle("quick-target", pose.pixel, pose.radius + 4),
      ...labels.place(odds(strike), "quick-odds", pose.pixel, pose.radius + 4, true, above),
    ];
  });
  return [...reach, ...orders, ...targets];
}
