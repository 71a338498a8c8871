// Speeds, and the energy form.

import { html } from "../../../../draw/assets/dom.js";
import { stepper, tick } from "../../ui/forms.js";
import { button, field, fold, hint, namedStepper, row } from "./controls.js";
import { instruct, line, NONE } from "./draft.js";

/** @import { Allocation, Own, Power, Sheet, Editor } from "./types.js" */

/**
 * @param {Editor} editor
 * @param {Own} own
 * @param {Power} power
 */
export function speedControl(editor, own, power) {
  const [given] = editor.draft.given(own.index);
  const speed = given?.allocation?.speed ?? given?.values[0] ?? power.speed;
  const key = `${editor.choices.tags[own.index]} speed`;
  return stepper(key, speed, [0, Math.max(speed, power.top)], (speed) => {
    const whole = given?.allocation && { ...given, allocation: { ...given.allocation, speed } };
    instruct(editor, own.index, whole ?? line(own.index, "speed", NONE, [speed]));
  });
}

/** @param {Power} power */
export function powerSummary({ turbo, turbos, sheet }) {
  const boost = turbo ? `uses a turbo (of ${turbos})` : turbos ? `turbos: ${turbos}` : "";
  const energy = sheet ? `energy ${sheet.spent / 2} of ${sheet.output / 2}` : "";
  return [energy, boost].filter(Boolean).join(", ");
}

/** @param {Sheet} sheet */
function energyTotals({ uses, spent, output, battery }) {
  const left = (output - spent) / 2;
  const balance = left < 0 ? `${-left} over its output` : `${left} left`;
  const meter = Object.assign(html("meter", ""), { max: output + battery, value: spent });
  meter.ariaLabel = "Energy spent";
  const reserve = battery ? `, batteries ${battery / 2}` : "";
  const items = Object.entries(uses).map(([use, cost]) => `${use} ${cost / 2}`);
  return [
    field("Energy", meter, html("b", "", `${spent / 2} spent, ${balance}`)),
    hint(`Output ${output / 2}${reserve}. Spent on ${items.join(", ") || "nothing"}.`),
  ];
}

/**
 * @param {Editor} editor
 * @param {Own} own
 * @param {Sheet} sheet
 */
export function energyForm(editor, own, sheet) {
  const [given] = editor.draft.given(own.index);
  const now = given?.allocation ?? sheet.allocation; // an edit may be ahead of the preview
  const blank = line(own.index, "energy");
  /** @param {Partial<Allocation>} change */
  const set = (change) =>
    instruct(editor, blank.unit, { ...blank, allocation: { ...now, ...change } });
  /** @type {(name: string, entry: "specific" | "repair") => HTMLElement[]} */
  const byShield = (name, entry) => {
    const steppers = now[entry].map((points, shield) => {
      /** @param {number} value */
      const put = (value) =>
        set({ [entry]: now[entry].map((old, n) => (n === shield ? value : old)) });
      const range = /** @type {[number, number]} */ ([0, sheet[entry][shield]]);
      return namedStepper(`#${shield + 1}`, `${name} shield ${shield + 1}`, points, range, put);
    });
    return entry === "repair" && !sheet.repair.some(Boolean) ? [] : [field(name, ...steppers)];
  };
  const guns = sheet.guns.map(({ gun, name, free }) => {
    const others = now.armed.filter((other) => other !== gun);
    /** @param {boolean} on */
    const arm = (on) => set({ armed: on ? [...others, gun].sort((a, b) => a - b) : others });
    return tick(`arm ${gun}`, `${name} ${gun + 1}`, now.armed.includes(gun), arm, !free);
  });
  const parts = [...energyTotals(sheet)];
  if (guns.length) parts.push(field("Arm", ...guns));
  if (sheet.capacitor) {
    /** @param {number} points */
    const charge = (points) => set({ capacitor: points * 2 });
    const most = sheet.capacitor / 2;
    parts.push(field("Capacitor", stepper("Capacitor", now.capacitor / 2, [0, most, 0.5], charge)));
  }
  if (sheet.switches.shields !== undefined) {
    /** @type {(key: string, label: string, entry: "shields" | "fire_control") => HTMLElement} */
    const toggle = (key, label, entry) =>
      tick(key, label, now[entry], (on) => set({ [entry]: on }), !sheet.switches[entry]);
    const general = stepper("General", now.general, [0, sheet.general], (n) => set({ general: n }));
    parts.push(
      fold(
        editor,
        "Shields and fire control",
        row(
          toggle("shields", "Shields up", "shields"),
          toggle("fire control", "Fire control", "fire_control"),
        ),
        field("All round", general),
        ...byShield("Reinforce", "specific"),
        ...byShield("Repair", "repair"),
      ),
    );
    const spend = () => set({ general: sheet.rest });
    const state = { disabled: sheet.rest <= now.general };
    if (now.shields)
      parts.push(row(button("reinforce", "Spend the rest on shields", spend, state)));
  }
  const undo = () => instruct(editor, own.index);
  if (given) parts.push(row(button("repeat energy", "Repeat last turn's energy", undo)));
  return parts;
}
