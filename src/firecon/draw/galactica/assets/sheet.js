// One unit's sheet: closed, a summary of its damage; open, every box and weapon.

import { html } from "../../assets/dom.js";
import { capital, several, sum } from "../../assets/format.js";
import { cardHead, fact, figureList, systemRow } from "../../assets/roster.js";
import { arcDial } from "./arcs.js";
import { bar, boxRow, markedSheet, shieldRing } from "./boxes.js";
import { hexName } from "./hexes.js";
import { unitIcon } from "./icons.js";
import { inPlay, onMap } from "./units.js";

/** @import { Entry } from "../../assets/roster.js" */
/** @import { Condition, Gun, Moment, Unit } from "./units.js" */
/** @typedef {[built: Condition, earlier: Condition, now: Condition]} Conditions */
/** @typedef {(condition: Condition) => number} Count */

/** @type {Record<string, string>} */
const DUELLIST_BOXES = { f_hull: "Hull", c_engine: "Engine" };

/**
 * A named line of boxes or a bar, or nothing if the unit was built with none.
 * @param {string} name
 * @param {Conditions} conditions
 * @param {Count} count
 * @param {typeof bar} picture
 */
function gauge(name, conditions, count, picture) {
  const [built, earlier, left] = conditions.map(count);
  if (!built) return [];
  const figure = html("span", "figure", left < built ? `${left}/${built}` : `${left}`);
  return [html("span", "gauge", html("span", "", name), picture(built, earlier, left), figure)];
}

/**
 * @param {Unit} unit
 * @param {Conditions} conditions
 * @param {number[]} aboard fighters, by bay
 */
function shipSummary({ card }, conditions, aboard) {
  const [built, earlier, now] = conditions;
  /** @type {Count} */
  const inside = ({ boxes, bays }) => sum([boxes, ...bays].flatMap(Object.values));
  const guns = card.guns?.length ?? 0;
  const gauges = html(
    "span",
    "gauges",
    ...gauge("Armour", conditions, ({ armour }) => armour, bar),
    ...gauge("Boxes", conditions, inside, bar),
    ...gauge("Weapons", conditions, ({ guns_lost }) => guns - guns_lost.length, bar),
  );
  const bays = now.bays.map((bay, n) => `${aboard[n]}${bay.hull ? "" : " (closed)"}`);
  if (bays.length) gauges.append(fact(`In bays: ${bays.join(" · ")}`));
  const shields = sum(built.shields)
    ? [shieldRing(built.shields, earlier.shields, now.shields)]
    : [];
  return html("span", "damage", ...shields, gauges);
}

/**
 * Like weapons go together, by the numbers that the log gives them.
 * @param {Unit} unit
 */
function weapons({ card, condition }) {
  /** @type {{first: number, last: number, text: string, gun: Gun, lost: boolean}[]} */
  const runs = [];
  card.guns?.forEach((gun, index) => {
    const { name, arc, bay } = gun;
    const text = `${name} ${arc}${bay === null ? "" : `, bay ${bay + 1}`}`;
    const lost = condition?.guns_lost.includes(index) ?? false;
    const run = runs.at(-1);
    if (run?.text === text && run.lost === lost) run.last++;
    else runs.push({ first: index + 1, last: index + 1, text, gun, lost });
  });
  const rows = runs.map(({ first, last, text, gun, lost }) =>
    systemRow(
      lost ? "lost" : "working",
      last > first ? `${first}-${last}` : `${first}`,
      arcDial(gun),
      text,
      lost ? "lost" : "",
    ),
  );
  return html("span", "systems", ...rows);
}

/** @param {Conditions} conditions a duellist's */
function interior(conditions) {
  return Object.keys(conditions[0].boxes).flatMap((box) =>
    gauge(DUELLIST_BOXES[box] ?? capital(box), conditions, ({ boxes }) => boxes[box] ?? 0, boxRow),
  );
}

/**
 * @param {Unit} unit
 * @param {Unit} before
 */
function flightSummary({ card, fighters = 0, left, squads }, before) {
  const each = card.damage_points ?? 1;
  const most = Math.max(fighters, before.fighters ?? 0) * each;
  const figures = [several(fighters, "fighter"), several(left, "point")];
  const summary = html(
    "span",
    "damage",
    boxRow(most, before.left, left, each),
    figureList(figures),
  );
  if (!squads) return [summary];
  const secret = `◆ ${several(squads, "Death Squad")}`;
  return [summary, html("span", "losses lost", secret)];
}

/**
 * @param {Unit} unit
 * @param {Unit[]} units
 */
function status({ place, carrier, bay, phased, switching, hex }, units) {
  if (place === "aboard") return `${units[carrier ?? -1]?.card.tag} bay ${(bay ?? 0) + 1}`;
  if (place === "unseen") return hex ? "phased" : "unseen";
  if (place !== "on map") return place === "unused" ? "merged" : place;
  if (switching) return phased ? "returning" : "phasing";
  return phased ? "phased" : "";
}

/** @param {Unit} unit */
function facts(unit) {
  const { card, hex, facing, speed, seen } = unit;
  const worth = `${several(card.points, "point")}${card.kind === "flight" ? " each" : ""}`;
  const extras = `${card.dark_centurions ? ", Dark Centurions" : ""}${card.qse ? ", QSE" : ""}`;
  const lines = [`${card.design}${extras}; ${worth}`];
  if (card.kind === "flight") {
    const guns = card.gun_modifier
      ? `, guns ${card.gun_modifier > 0 ? "+" : ""}${card.gun_modifier}`
      : "";
    lines.push(`Top speed ${card.top_speed}, dogfight ${card.dogfight}${guns}`);
  } else if (card.kind === "ship") {
    lines.push(`Top speed ${card.top_speed}`);
  }
  lines.push(...(card.limits ?? []).map(capital));
  if (onMap(unit)) {
    const way =
      facing === undefined ? "" : `, facing ${"ABCDEF"[facing]}, speed ${speed ?? "unknown"}`;
    lines.push(`Hex ${hexName(hex)}${way}`);
  } else if (unit.place === "unseen" && hex) {
    lines.push(`Last seen in ${hexName(hex)}, ${seen}`);
  }
  if (card.needs) {
    const needs = Object.entries(card.needs).map(([target, roll]) => `${target} ${roll}+`);
    const bonus = card.bonus ? `, +${card.bonus} to its rolls` : "";
    lines.push(
      `Move ${card.move}, range ${card.range}, ${several(card.attacks ?? 0, "attack")}${bonus}`,
    );
    lines.push(`Needs: ${needs.join(", ")}`);
  }
  return lines.map(fact);
}

/**
 * @param {Unit} unit
 * @param {Unit} before
 * @param {number[]} aboard
 * @param {boolean} open
 */
function damage(unit, before, aboard, open) {
  const { card, condition } = unit;
  if (card.kind === "flight")
    return unit.fighters || before.fighters ? flightSummary(unit, before) : [];
  if (!card.condition || !condition) {
    const hits = card.hits ?? 1;
    const figure = html("span", "figures", `hits ${unit.left}/${hits}`);
    return hits > 1 ? [html("span", "damage", boxRow(hits, before.left, unit.left), figure)] : [];
  }
  /** @type {Conditions} */
  const conditions = [card.condition, before.condition ?? condition, condition];
  const sheet = open && card.sheet ? [markedSheet(card.sheet, conditions)] : [];
  if (card.kind === "duellist") {
    if (sheet.length) return sheet;
    const shield = gauge("Shield", conditions, ({ shields }) => shields[0] ?? 0, boxRow);
    const lost = condition.guns_lost.map((gun) => card.guns?.[gun]?.name).join(", ");
    const losses = lost && !open ? [html("span", "losses lost", `Lost: ${lost}`)] : [];
    return [html("span", "gauges", ...shield, ...interior(conditions)), ...losses];
  }
  const summary = shipSummary(unit, conditions, aboard);
  if (!open) return [summary];
  const bays = condition.bays.map((bay, n) =>
    fact(`Bay ${n + 1}${bay.hull ? "" : ", closed"}: ${several(aboard[n], "fighter")} aboard`),
  );
  return [summary, ...sheet, ...bays];
}

/**
 * The units, as the panel of cards wants them. What this step took is picked out.
 * @param {Moment} moment
 * @returns {Entry[]}
 */
export function sheetsOf({ units, before }) {
  const stowed = units.filter((unit) => unit.place === "aboard");
  return units.map((unit, index) => {
    const { card } = unit;
    const old = before[index];
    const aboard = (unit.condition?.bays ?? []).map((_, bay) =>
      sum(stowed.map((f) => (f.carrier === index && f.bay === bay ? (f.fighters ?? 0) : 0))),
    );
    const state = status(unit, units);

    /** @param {boolean} open */
    function parts(open) {
      const head = cardHead(card, unitIcon(unit), 12);
      if (state)
        head.append(html("span", unit.place === "destroyed" ? "fate" : "fate calm", state));
      if (!open) return inPlay(old) ? [head, ...damage(unit, old, aboard, false)] : [head];
      const sheet = [...facts(unit), ...damage(unit, old, aboard, true), weapons(unit)];
      return [head, ...sheet, fact(`Sheet: ${card.origin}`)];
    }

    /** @param {Unit} unit */
    const wear = ({ place, condition, fighters, left, squads, phased }) => {
      return [place, condition, fighters, left, squads, phased];
    };
    return {
      side: card.side,
      title: `${card.tag} ${card.name}`,
      look: JSON.stringify([state, aboard, wear(unit), wear(old)]),
      parts,
      inPlay: inPlay(unit),
      // A counter set aside for an ambush may stand for nothing.
      unlisted: unit.place === "unseen" && !unit.hex,
    };
  });
}
