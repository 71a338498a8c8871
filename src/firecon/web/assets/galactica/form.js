// The decision's panel: why the game has paused, the pace, and a row for each unit.

import { html } from "../../../draw/assets/dom.js";
import { button, field, fold, hint, row, stepper, tick } from "./controls.js";
import { directForm } from "./direct.js";
import { canAct, foremost, GUNS } from "./draft.js";
import { powerSummary, speedControl } from "./energy.js";
import { fireSummary } from "./fire.js";
import { setUpForm } from "./setup.js";
import { commanded, friendOffers, jobsOf, standingForm } from "./standing.js";

/** @import { Setup } from "../../../draw/galactica/assets/units.js" */
/** @import { Own, Sitting } from "./types.js" */

const IMPULSES = 32;
const PACES = {
  watch: "Run until something happens",
  run: "Run to the end of the turn",
  step: "Step",
};

/** @type {(sitting: Sitting) => number[]} */
export const flightsOf = ({ choices, units }) =>
  choices.units.map(({ index }) => index).filter((index) => units[index].card.kind !== "ship");

/** @param {Sitting} sitting */
function paceButtons(sitting) {
  const { draft, choices, page } = sitting;
  const buttons = Object.entries(PACES).map(([pace, label]) => {
    const go = () => {
      draft.pace = pace;
      sitting.changed();
      page.commit();
    };
    const control = button(`pace ${pace}`, label, go);
    control.title = "Commits your orders, and goes on at this pace";
    if (pace === (draft.pace ?? choices.pace)) control.ariaCurrent = "true";
    return control;
  });
  return html("div", "paces", ...buttons);
}

/** @param {Sitting} sitting */
function allFlights(sitting) {
  const flights = flightsOf(sitting);
  const all = flights.length > 1 && `${flights}` === `${sitting.selected}`;
  const pick = () => sitting.select(all ? [] : flights);
  return flights.length > 1 ? [row(button("flights", "All flights", pick, { pressed: all }))] : [];
}

/** @type {(sitting: Sitting, own: Own) => string} */
function ordersOf(sitting, own) {
  const { draft, units } = sitting;
  const { power, shots } = draft.direct(own);
  const standing = jobsOf(sitting, own).flatMap((slot) => {
    const given = draft.standing(own, slot);
    if (given.verb === "stay as you are") return [];
    const place = units[given.target]?.place ?? "on map";
    const note = place === "on map" ? "" : ` (${place})`;
    const text = draft.phrase(given);
    return (slot === GUNS ? text.replace(/ fighters (\d+)/, ", fighters $1") : text) + note;
  });
  const direct = draft.given(own.index).map((given) => draft.phrase(given));
  const now = power ? [powerSummary(power)] : shots ? [fireSummary(sitting, own)] : direct;
  return (power ? [...standing, ...now] : [...now, ...standing]).filter(Boolean).join(" · ");
}

/** @type {(sitting: Sitting, setup: Setup, owns: Own[]) => HTMLElement} */
function editor(sitting, setup, owns) {
  const { choices, handed, page } = sitting;
  const tags = owns.map(({ index }) => choices.tags[index]);
  const mine = commanded(sitting);
  /** @param {boolean} on */
  const hand = (on) => {
    for (const tag of tags) {
      handed[on ? "add" : "delete"](tag);
      page.handOver(tag, on);
    }
    if (on)
      sitting.draft.lines = sitting.draft.lines.filter(
        ({ unit }) => !sitting.selected.includes(unit),
      );
    sitting.changed();
  };
  const direct = mine.length === 1 ? directForm(sitting, mine[0]) : [];
  const standing = standingForm(sitting, setup, mine);
  const secondary = direct.length && sitting.name !== "energy";
  return html(
    "div",
    "editor",
    ...(owns.length > 1 ? [html("b", "", `Orders for ${tags.join(", ")}`)] : []),
    ...friendOffers(sitting),
    ...(secondary
      ? [...direct, fold(sitting, "Standing orders", ...standing)]
      : [...standing, ...direct]),
    tick("hand over", "Leave to the captain", !mine.length, hand),
  );
}

/** @type {(sitting: Sitting, own: Own) => HTMLElement} */
function unitRow(sitting, own) {
  const { index, squads } = own;
  const { selected, choices, draft } = sitting;
  const { card, place, phased } = sitting.units[index];
  const handed = sitting.handed.has(card.tag);
  const chosen = selected.includes(index);
  const others = selected.filter(
    (unit) => unit !== index && choices.units.some((o) => o.index === unit),
  );
  const notes = [place === "aboard" && "aboard", phased && "phased", squads && `◆ ${squads}`];
  const label = html(
    "span",
    "",
    html("b", `side-${card.side}`, card.tag),
    ` ${card.name} `,
    html("span", "marks", notes.filter(Boolean).join(", ")),
    html("span", "orders", handed ? "left to the captain" : ordersOf(sitting, own)),
  );
  const pick = () => sitting.select(chosen && !others.length ? [] : [index]);
  const { power } = draft.direct(own);
  const acting = canAct(own) && !power;
  return html(
    "div",
    `unit${chosen ? " chosen" : ""}${acting ? " acting" : ""}`,
    tick(`Include ${card.tag}`, "", chosen, (on) =>
      sitting.select(on ? [...others, index] : others),
    ),
    button(`unit ${card.tag}`, label, pick, { pressed: chosen }),
    power && !handed ? html("span", "speed", "speed", speedControl(sitting, own, power)) : "",
  );
}

/** @param {Sitting} sitting */
function alarm(sitting) {
  /** @param {number} impulses */
  const set = (impulses) => {
    sitting.draft.wake = impulses || null;
    sitting.changed();
  };
  const wake = stepper("Wake in", sitting.draft.wake ?? 0, [0, IMPULSES], set);
  return field("Wake in", wake, hint("impulses, whatever the pace"));
}

/**
 * Those who can act come first.
 * @param {Sitting} sitting
 */
export function inOrder({ name, choices }) {
  if (name === "energy") return choices.units;
  return [...new Set([...foremost(choices), ...choices.units.filter(canAct), ...choices.units])];
}

/**
 * @param {Sitting} sitting
 * @param {Setup} setup
 * @param {string} why
 */
export function decisionForm(sitting, setup, why) {
  const { choices, selected } = sitting;
  const reason = html("p", "why", why);
  if (choices.set_up) return [reason, ...setUpForm(sitting, setup, choices.set_up)];
  const owns = inOrder(sitting).filter(({ index }) => selected.includes(index));
  const rows = inOrder(sitting).flatMap((own) => {
    const head = unitRow(sitting, own);
    return own === owns[0] ? [head, editor(sitting, setup, owns)] : [head];
  });
  const list = html("div", "units", ...rows);
  const pressing = sitting.name !== "energy" && choices.units.some(canAct);
  return [
    reason,
    ...(pressing ? [list, ...allFlights(sitting)] : [...allFlights(sitting), list]),
    alarm(sitting),
    paceButtons(sitting),
  ];
}

/**
 * What a click on the map would do now.
 * @param {Sitting} sitting
 */
export function prompt(sitting) {
  if (sitting.choices.set_up) return "";
  const [lead] = commanded(sitting);
  if (!lead) return "Select a unit to give it orders";
  if (lead.direct.course) return "Click a marked hex to move there";
  if (lead.direct.dives) return "Click the ship to send this flight's Death Squads";
  if (lead.direct.shots) return "Click an enemy to fire at it";
  return "Click an enemy to pursue, a friend to escort, or a hex to go to";
}
