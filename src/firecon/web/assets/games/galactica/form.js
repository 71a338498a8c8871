// The decision's panel: why the game has paused, the pace, and a row for each unit.

import { html } from "../../../../draw/assets/dom.js";
import { stepper, tick } from "../../ui/forms.js";
import { button, field, fold, hint, row } from "./controls.js";
import { directForm } from "./direct.js";
import { canAct, foremost, GUNS } from "./draft.js";
import { powerSummary, speedControl } from "./energy.js";
import { fireSummary } from "./fire.js";
import { setUpForm } from "./setup.js";
import { commanded, friendOffers, jobsOf, standingForm } from "./standing.js";

/** @import { Own, Editor } from "./types.js" */

const PACES = {
  watch: "Run until something happens",
  run: "Run to the end of the turn",
  step: "Step",
};

/** @type {(editor: Editor) => number[]} */
export const flightsOf = ({ choices, units }) =>
  choices.units.map(({ index }) => index).filter((index) => units[index].card.kind !== "ship");

/** @param {Editor} editor */
function paceButtons(editor) {
  const { draft, choices, page } = editor;
  const buttons = Object.entries(PACES).map(([pace, label]) => {
    const go = () => {
      draft.pace = pace;
      editor.changed();
      page.commit();
    };
    const control = button(`pace ${pace}`, label, go);
    control.title = "Commits your orders, and goes on at this pace";
    if (pace === (draft.pace ?? choices.pace)) control.ariaCurrent = "true";
    return control;
  });
  return html("div", "paces", ...buttons);
}

/** @param {Editor} editor */
function allFlights(editor) {
  const flights = flightsOf(editor);
  const all = flights.length > 1 && `${flights}` === `${editor.selected}`;
  const pick = () => editor.select(all ? [] : flights);
  return flights.length > 1 ? [row(button("flights", "All flights", pick, { pressed: all }))] : [];
}

/** @type {(editor: Editor, own: Own) => string} */
function ordersOf(editor, own) {
  const { draft, units } = editor;
  const { power, shots } = draft.direct(own);
  const standing = jobsOf(editor, own).flatMap((slot) => {
    const given = draft.standing(own, slot);
    if (given.verb === "stay as you are") return [];
    const place = units[given.target]?.place ?? "on map";
    const note = place === "on map" ? "" : ` (${place})`;
    const text = draft.phrase(given);
    return (slot === GUNS ? text.replace(/ fighters (\d+)/, ", fighters $1") : text) + note;
  });
  const direct = draft.given(own.index).map((given) => draft.phrase(given));
  const now = power ? [powerSummary(power)] : shots ? [fireSummary(editor, own)] : direct;
  return (power ? [...standing, ...now] : [...now, ...standing]).filter(Boolean).join(" · ");
}

/** @type {(editor: Editor, owns: Own[]) => HTMLElement} */
function unitEditor(editor, owns) {
  const { choices, handed, page } = editor;
  const tags = owns.map(({ index }) => choices.tags[index]);
  const mine = commanded(editor);
  /** @param {boolean} on */
  const hand = (on) => {
    for (const tag of tags) {
      handed[on ? "add" : "delete"](tag);
      page.handOver(tag, on);
    }
    if (on)
      editor.draft.lines = editor.draft.lines.filter(({ unit }) => !editor.selected.includes(unit));
    editor.changed();
  };
  const direct = mine.length === 1 ? directForm(editor, mine[0]) : [];
  const standing = standingForm(editor, mine);
  const secondary = direct.length && editor.name !== "energy";
  return html(
    "div",
    "editor",
    ...(owns.length > 1 ? [html("b", "", `Orders for ${tags.join(", ")}`)] : []),
    ...friendOffers(editor),
    ...(secondary
      ? [...direct, fold(editor, "Standing orders", ...standing)]
      : [...standing, ...direct]),
    tick("hand over", "Leave to the captain", !mine.length, hand),
  );
}

/** @type {(editor: Editor, own: Own) => HTMLElement} */
function unitRow(editor, own) {
  const { index, squads } = own;
  const { selected, choices, draft } = editor;
  const { card, place, phased } = editor.units[index];
  const handed = editor.handed.has(card.tag);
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
    html("span", "orders", handed ? "left to the captain" : ordersOf(editor, own)),
  );
  const pick = () => editor.select(chosen && !others.length ? [] : [index]);
  const { power } = draft.direct(own);
  const acting = canAct(own) && !power;
  return html(
    "div",
    `unit${chosen ? " chosen" : ""}${acting ? " acting" : ""}`,
    tick(`Include ${card.tag}`, "", chosen, (on) =>
      editor.select(on ? [...others, index] : others),
    ),
    button(`unit ${card.tag}`, label, pick, { pressed: chosen }),
    power && !handed ? html("span", "speed", "speed", speedControl(editor, own, power)) : "",
  );
}

/** @param {Editor} editor */
function alarm(editor) {
  /** @param {number} impulses */
  const set = (impulses) => {
    editor.draft.wake = impulses || null;
    editor.changed();
  };
  const wake = stepper("Wake in", editor.draft.wake ?? 0, [0, editor.choices.limits.wake], set);
  return field("Wake in", wake, hint("impulses, whatever the pace"));
}

/**
 * Those who can act come first.
 * @param {Editor} editor
 */
export function inOrder({ name, choices }) {
  if (name === "energy") return choices.units;
  return [...new Set([...foremost(choices), ...choices.units.filter(canAct), ...choices.units])];
}

/**
 * @param {Editor} editor
 * @param {string} why
 */
export function decisionForm(editor, why) {
  const { choices, selected } = editor;
  const reason = html("p", "why", why);
  if (choices.set_up) return [reason, ...setUpForm(editor, choices.set_up)];
  const owns = inOrder(editor).filter(({ index }) => selected.includes(index));
  const rows = inOrder(editor).flatMap((own) => {
    const head = unitRow(editor, own);
    return own === owns[0] ? [head, unitEditor(editor, owns)] : [head];
  });
  const list = html("div", "units", ...rows);
  const pressing = editor.name !== "energy" && choices.units.some(canAct);
  return [
    reason,
    ...(pressing ? [list, ...allFlights(editor)] : [...allFlights(editor), list]),
    alarm(editor),
    paceButtons(editor),
  ];
}

/**
 * What a click on the map would do now.
 * @param {Editor} editor
 */
export function prompt(editor) {
  if (editor.choices.set_up) return "";
  const [lead] = commanded(editor);
  if (!lead) return "Select a unit to give it orders";
  if (lead.direct.course) return "Click a marked hex to move there";
  if (lead.direct.dives) return "Click the ship to send this flight's Death Squads";
  if (lead.direct.shots) return "Click an enemy to fire at it";
  return "Click an enemy to pursue, a friend to escort, or a hex to go to";
}
