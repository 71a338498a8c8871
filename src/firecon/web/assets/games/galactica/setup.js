// The secret set-up: Death Squads, ambushers, a captive, and who starts phased.

import { html } from "../../../../draw/assets/dom.js";
import { hexName } from "../../../../draw/galactica/assets/hexes.js";
import { menu, stepper, tick } from "../../ui/forms.js";
import {
  button,
  drawAmbusher,
  FACINGS,
  field,
  hint,
  namedStepper,
  nameOf,
  row,
} from "./controls.js";
import { instruct, line, NONE } from "./draft.js";
import { hexFields } from "./standing.js";

/** @import { Ambush, Line, SetUp, Editor } from "./types.js" */

/** @type {(editor: Editor, ambush: Ambush) => Line[]} */
const startsOf = ({ draft }, { units }) =>
  units.flatMap((unit) => draft.given(unit)).filter(({ verb }) => verb === "start at");

/** @param {Line} start */
export const strength = ({ values }) => Math.max(1, values[2] ?? 1);

/** @type {(editor: Editor, ambush: Ambush) => number} */
const unplaced = (editor, ambush) =>
  startsOf(editor, ambush).reduce((left, start) => left - strength(start), ambush.units.length);

/**
 * A click on a hex moves the selected ambusher there, or else places those still to be placed.
 * @param {Editor} editor
 * @param {number} hex
 */
export function placeAmbusher(editor, hex) {
  const open = (editor.choices.set_up?.ambushes ?? []).filter(({ places }) => places.includes(hex));
  const starts = open.flatMap((ambush) => startsOf(editor, ambush));
  const short = open.find((ambush) => unplaced(editor, ambush) > 0);
  const start = starts.find(({ unit }) => editor.selected.includes(unit)) ?? starts[0];
  if (short) addFlight(editor, short, hex);
  else if (start) editor.draft.put({ ...start, values: [hex, ...start.values.slice(1)] });
  editor.changed();
}

/** @type {(editor: Editor, ambush: Ambush, hex: number) => void} */
function addFlight(editor, ambush, hex) {
  const facing = startsOf(editor, ambush)[0]?.values[1] ?? 0;
  const unit = drawAmbusher(ambush.units.filter((unit) => !editor.draft.given(unit).length));
  const fighters = Math.min(ambush.largest, unplaced(editor, ambush));
  editor.draft.put(line(unit, "start at", NONE, [hex, facing, fighters]));
  editor.select([unit]);
}

/** @type {(editor: Editor, ambush: Ambush) => HTMLElement[]} */
function ambushForm(editor, ambush) {
  const left = unplaced(editor, ambush);
  const starts = startsOf(editor, ambush);
  const flights = starts.map((start) => {
    const { unit } = start;
    const tag = editor.choices.tags[unit];
    const [hex, facing] = start.values;
    const fighters = strength(start);
    /** @param {number[]} values */
    const set = (...values) => instruct(editor, unit, ...(values[2] ? [{ ...start, values }] : []));
    /** @param {number} to */
    const move = (to) => set(ambush.places.includes(to) ? to : hex, facing, fighters);
    const most = Math.min(ambush.largest, fighters + left);
    const pressed = editor.selected.includes(unit);
    return html(
      "div",
      "group",
      row(
        button(`pick ${tag}`, nameOf(editor, unit), () => editor.select([unit]), { pressed }),
        menu(`${tag} facing`, FACINGS, facing, (n) => set(hex, n, fighters)),
        namedStepper("fighters", `${tag} fighters`, fighters, [0, most], (n) =>
          set(hex, facing, n),
        ),
      ),
      pressed ? row(...hexFields(editor, tag, hex, move)) : "",
    );
  });
  const add = () => {
    addFlight(editor, ambush, starts[0]?.values[0] ?? ambush.places[0]);
    editor.changed();
  };
  const how = left
    ? `Click a marked hex to place ${left} more.`
    : "Select a flight and click a marked hex to move it. Take fighters from it to form another.";
  return [
    html("h3", "", `Ambush: ${ambush.units.length - left} of ${ambush.units.length} placed`),
    hint(`${how} They start phased, ${ambush.distance} or more hexes from every enemy ship.`),
    ...flights,
    ...(left ? [row(button(`add ${ambush.units[0]}`, "Add a flight", add))] : []),
  ];
}

/** @type {(editor: Editor, hex: number) => void} */
export function hideCaptive(editor, hex) {
  editor.draft.hideAt = hex;
  editor.changed();
}

/** @type {(editor: Editor, places: number[]) => HTMLElement[]} */
function captiveForm(editor, places) {
  const buttons = places.map((hex) => {
    const pressed = editor.draft.hideAt === hex;
    return button(`hide at ${hex}`, hexName(hex), () => hideCaptive(editor, hex), { pressed });
  });
  return [
    html("h3", "", `Where is ${editor.setup.captive?.name} held?`),
    hint("Choose a place here or on the map. The enemy knows the places, but not which."),
    row(...buttons),
  ];
}

/**
 * @param {Editor} editor
 * @param {SetUp} secrets
 */
export function setUpForm(editor, { squads, hosts, phasers, ambushes, captive }) {
  const { draft, choices } = editor;
  /** @param {number} unit */
  const held = (unit) => draft.given(unit).find(({ verb }) => verb === "squads")?.values[0] ?? 0;
  /** @type {(unit: number, given: Line | false) => void} */
  const set = (unit, given) => instruct(editor, unit, ...(given ? [given] : []));
  const left = hosts.reduce((count, { unit }) => count - held(unit), squads);
  const hiding = hosts.map(({ unit, most }) => {
    /** @param {number} n */
    const hide = (n) => set(unit, n > 0 && line(unit, "squads", NONE, [n]));
    const top = Math.min(most, held(unit) + left);
    const count = stepper(`${choices.tags[unit]} Squads`, held(unit), [0, top], hide);
    const { name, arrives } = editor.units[unit].card;
    return field(choices.tags[unit], count, name, arrives ? hint(`due on turn ${arrives}`) : "");
  });
  const phasing = phasers.map((unit) => {
    const on = draft.given(unit)[0]?.verb === "start phased";
    const label = `${nameOf(editor, unit)} starts phased`;
    return tick(`phased ${unit}`, label, on, (on) => set(unit, on && line(unit, "start phased")));
  });
  const heading = html("h3", "", `Death Squads: ${squads - left} of ${squads} hidden`);
  const how = hint(
    "They look like other Raiders until they dive on a carrier's bay. To move one, take it from " +
      "its flight and add it to another.",
  );
  return [
    ...(captive.length ? captiveForm(editor, captive) : []),
    ...(squads ? [heading, how, ...hiding] : []),
    ...ambushes.flatMap((ambush) => ambushForm(editor, ambush)),
    ...phasing,
    ...(phasers.length || ambushes.length ? [hint("A phased craft is off the enemy's map.")] : []),
  ];
}
