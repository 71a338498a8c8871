// The ships' cards: each one's damage track, sheet and systems.

import { html, svg } from "../../assets/dom.js";
import { clamp, sector } from "../../assets/figures.js";
import { sum, tallied } from "../../assets/format.js";
import { rangeTable } from "../../assets/ranges.js";
import { cardHead, fact, figureList, systemRow } from "../../assets/roster.js";
import { boxWear, drawSheet } from "../../sheets/assets/sheet.js";
import { armourWear, healing } from "./armour.js";
import { hangarList, hangarLook } from "./hangars.js";
import { conditionsOf, isGone, isHidden, statusOf } from "./model.js";
import { ARCS, arcsNow, shipIcon } from "./shapes.js";

/** @import { Entry } from "../../assets/roster.js" */
/** @import { Sheet } from "../../sheets/assets/sheet.js" */
/** @import { Moment, Ship } from "./model.js" */

const BOX = 11; // pixels, unless the card is too narrow
const LONGEST_ROW = 45; // past this, boxes would be too small to see, so a row is a bar
const STAR = "M5 1.5l1 2.4 2.6.2-2 1.7.6 2.5L5 7 2.8 8.3l.6-2.5-2-1.7L4 3.9z";

/** @type {Record<string, string>} */
const STATUS = { lost: "lost", wrecked: "beyond repair", spent: "spent" };

/**
 * Armour above, outermost first, then the hull's rows. What this step took is picked out.
 * @param {Ship} ship
 * @param {Ship} before
 */
function track(ship, before) {
  const { card, armour, hullLost } = ship;
  const unspent = sum(card.rows) - (ship.biomassSpent ?? 0);
  const layers = card.armour.map((boxes, layer) => ({
    boxes,
    lost: boxes - (armour[layer] ?? 0),
    earlier: boxes - (before.armour[layer] ?? 0),
    first: -1,
    layer,
  }));
  const hull = card.rows.map((boxes, row) => {
    const first = sum(card.rows.slice(0, row));
    return { boxes, lost: hullLost - first, earlier: before.hullLost - first, first, layer: -1 };
  });
  const rows = [...layers.reverse(), ...hull].filter(({ boxes }) => boxes > 0);
  const longest = Math.max(1, ...rows.map(({ boxes }) => boxes));
  const width = longest > LONGEST_ROW ? 180 : longest * BOX;
  const height = rows.length * BOX;
  const chart = svg("svg", { class: "boxes", width, viewBox: `0 0 ${width} ${height}` });
  chart.ariaHidden = "true";
  rows.forEach(({ boxes, lost, earlier, first, layer }, row) => {
    const line = svg("g", { transform: `translate(0 ${row * BOX})` });
    chart.append(line);
    if (longest > LONGEST_ROW) {
      /** @type {(className: string, count: number) => SVGElement} */
      const bar = (className, count) => {
        const length = (clamp(count, 0, boxes) / longest) * width;
        return svg("rect", { class: className, width: length, height: 10, rx: first < 0 ? 5 : 1 });
      };
      line.append(bar("box", boxes), bar("box gone new", lost), bar("box gone", earlier));
      return;
    }
    for (let box = 0; box < boxes; box++) {
      const wear =
        layer < 0 ? boxWear(box, lost, earlier).state : armourWear(ship, before, layer, box);
      const look = wear ? `box gone ${wear}` : "box";
      const cell = svg("g", { class: look, transform: `translate(${box * BOX})` });
      cell.append(svg("rect", { width: 10, height: 10, rx: first < 0 ? 5 : 1 }));
      if (wear === "damaged" || (!wear && box < (card.regenerative?.[layer] ?? 0))) {
        cell.append(svg("path", { class: "regenerative", d: "M5 2.5v5M2.5 5h5" }));
      } else if (wear) cell.append(svg("path", { class: "slash", d: "M2 8 8 2" }));
      else if (first >= 0 && first + box >= unspent) {
        cell.classList.add("gone");
        cell.append(svg("circle", { class: "slash", cx: 5, cy: 5, r: 2.5 }));
      } else if (first >= 0 && card.crew_boxes.includes(first + box + 1)) {
        cell.append(svg("path", { class: "star", d: STAR }));
      }
      line.append(cell);
    }
  });
  return chart;
}

/**
 * Its damage, marked on the sheet that a player would print.
 * @param {Sheet} sheet
 * @param {Ship} ship
 * @param {Ship} before
 */
function markedSheet(sheet, ship, before) {
  const { card } = ship;
  return drawSheet(sheet, (role, index) => {
    if (role === "hull" && index >= sum(card.rows) - (ship.biomassSpent ?? 0))
      return { state: "eaten" };
    if (role === "hull") return boxWear(index, ship.hullLost, before.hullLost);
    if (role.startsWith("armour")) {
      return { state: armourWear(ship, before, Number(role.split(" ")[1]), index) };
    }
    if (role === "stealth") return { state: stealthRows(ship).includes(index) ? "lost" : "" };
    if (role !== "system") return {};
    const system = card.systems[index];
    const title = `${index + 1} ${system.name} ${system.arcs.join(" ")}`.trim();
    const status = statusOf(ship, index);
    if (system.role === "drive" && ship.thrust > 0) {
      if (status === "working") return { title };
      return { title, state: "damaged", figure: `${ship.thrust}` };
    }
    return { title, state: { working: "", spent: "spent" }[status] ?? "lost" };
  });
}

/** @param {string[]} arcs */
function arcRing(arcs) {
  const ring = svg("svg", { class: "ring-icon", viewBox: "-8 -8 16 16", role: "img" });
  if (!arcs.length) return html("span", "");
  ring.append(svg("title", {}, `Arcs: ${arcs.join(" ")}`));
  ARCS.forEach((arc, index) => {
    const d = sector([0, 0], index * 60, 7.5);
    ring.append(svg("path", { class: arcs.includes(arc) ? "open" : "", d }));
  });
  return ring;
}

/**
 * Every system, by the number that the log gives it.
 * @param {Ship} ship
 */
function systemList(ship) {
  const rows = ship.card.systems.map(({ name, role, arcs }, index) => {
    const status = statusOf(ship, index);
    const limping = role === "drive" && status !== "working" && ship.thrust > 0;
    const state = limping ? "damaged" : (STATUS[status] ?? "");
    const ring = arcRing(role === "turret" ? arcs : arcsNow(ship, index));
    return systemRow(limping ? "limping" : status, `${index + 1}`, ring, name, state);
  });
  return html("span", "systems", ...rows);
}

/**
 * What is out of action, in a line or two.
 * @param {Ship} ship
 */
function losses(ship) {
  return [
    { label: "Lost", statuses: ["lost", "wrecked"] },
    { label: "Spent", statuses: ["spent"] },
  ].flatMap(({ label, statuses }) => {
    const names = ship.card.systems
      .filter((_, index) => statuses.includes(statusOf(ship, index)))
      .map(({ name, role }) => (role === "drive" && ship.thrust > 0 ? "half the drive" : name));
    if (!names.length) return [];
    return [html("span", `losses ${statuses[0]}`, `${label}: ${tallied(names)}`)];
  });
}

/**
 * What the magazines hold.
 * @param {Ship} ship
 */
function magazines({ salvoes }) {
  if (!salvoes.length) return [];
  const [standard, extended] = [0, 1].map((kind) =>
    sum(salvoes.filter((_, place) => place % 2 === kind)),
  );
  const kinds = [standard ? `${standard}` : "", extended ? `${extended} ER` : ""].filter(Boolean);
  return [html("span", "facts salvoes", `Salvoes: ${kinds.join(" + ") || "none"}`)];
}

/**
 * A generator's name ends with what it gives.
 * @param {Ship} ship
 */
function powerOf(ship) {
  const working = ship.card.systems.filter(
    ({ role }, index) => role === "generator" && statusOf(ship, index) === "working",
  );
  return sum(working.map(({ name }) => Number(name.split(" ").at(-1))));
}

/**
 * A hull's levels go with the rows that its sheet marks (CON-STL-1).
 * @param {Ship} ship
 */
function stealthRows({ card, hullLost }) {
  const rows = card.stealth === 2 ? [1, 3] : card.stealth ? [2] : [];
  return rows.filter((row) => hullLost >= sum(card.rows.slice(0, row)));
}

/** @param {Ship} ship */
function motion({ card, course, drift, velocity, fate }) {
  if (fate === "bogey") return "It is one of the bogeys";
  if (fate === "unseen") return "It was deployed in secret, in its side's zone";
  if (card.base) return `A fixed base, facing ${course}`;
  if (!card.vector) return `Course ${course}, velocity ${velocity}`;
  const bearing = velocity ? ` on ${(Math.round(drift) + 360) % 360}°` : "";
  return `Facing ${course}, velocity ${velocity}${bearing}`;
}

/**
 * @param {Moment} moment
 * @param {number} index of the ship
 * @param {boolean} open whether to show it in full
 */
function cardParts(moment, index, open) {
  const [ship, before] = [moment.ships[index], moment.before[index]];
  const { card } = ship;
  const hull = sum(card.rows);
  const due = ship.fate === "due" || isHidden(ship);
  const away = ship.returnsOn === null ? "" : `${due ? "due" : "back"} on turn ${ship.returnsOn}`;
  const told = { bogey: "unidentified", unseen: "cloaked" }[ship.fate] ?? ship.fate;
  const fate = away || told || (ship.outOfControl ? "out of control" : "");
  const head = cardHead(card, shipIcon(card.side, ship.fate, "", card), 13);
  if (fate) head.append(html("span", `fate ${ship.fate}`, fate));
  const hangars = hangarList(moment, index, open);
  if (isGone(before) && isGone(ship) && !due && !open) return [head, ...hangars];
  const words = [...conditionsOf(ship), ...(isGone(ship) ? [] : (ship.settings ?? []))];
  const chips = words.map((word) => html("span", "condition", word));
  const conditions = chips.length ? [html("span", "conditions", ...chips)] : [];

  const thrust = ship.thrust < card.thrust ? `${ship.thrust}/${card.thrust}` : ship.thrust;
  const spent = ship.biomassSpent ?? 0;
  const figures = [`hull ${hull - ship.hullLost - spent}/${hull}`];
  if (spent) figures.push(`${spent} spent`);
  if (card.power) figures.push(`power ${powerOf(ship)}/${card.power}`);
  if (sum(card.armour)) figures.push(`armour ${sum(ship.armour)}/${sum(card.armour)}`);
  const left = isGone(ship) && !due;
  if (!left && card.stealth) {
    figures.push(`stealth ${card.stealth - stealthRows(ship).length}/${card.stealth}`);
  }
  if (!left && healing(ship)) figures.push(`regrowing ${healing(ship)}`);
  if (!left && !card.base) figures.push(`thrust ${thrust}`);
  const sheet = open && card.sheet && markedSheet(card.sheet, ship, before);
  const damage = html("span", "damage", sheet ? "" : track(ship, before), figureList(figures));
  const stores = [...(left ? [] : magazines(ship)), ...hangars];
  if (!open) return [head, ...conditions, damage, ...stores, ...(left ? [] : losses(ship))];
  return [
    head,
    fact(`${card.design} ${card.type}`),
    fact(`Mass ${card.mass}, ${card.points} points`),
    fact(motion(ship)),
    ...conditions,
    ...(sheet ? [sheet] : []),
    damage,
    ...stores,
    ...rangeTable(card.sheet, "Ranges in mu", "to "),
    systemList(ship),
  ];
}

/** @param {Ship} ship */
function lookOf(ship) {
  const { armour, hullLost, status, thrust, fate, outOfControl, salvoes, returnsOn } = ship;
  const state = [
    ship.biomassSpent,
    fate,
    outOfControl,
    returnsOn,
    conditionsOf(ship),
    ship.deadBoxes,
    ship.settings,
  ];
  return JSON.stringify([armour, hullLost, status, thrust, salvoes, state]);
}

/**
 * @param {Moment} moment
 * @returns {Entry[]}
 */
export function entries(moment) {
  const { before, ships } = moment;
  return ships.map((ship, index) => ({
    side: ship.card.side,
    title: `${ship.card.tag} ${ship.card.name}`,
    look: lookOf(ship) + lookOf(before[index]) + hangarLook(moment, index),
    parts: (open) => cardParts(moment, index, open),
    inPlay: !ship.fate || isHidden(ship),
  }));
}
