// The forms that the server lists for any phase: choices by slot, and what is near a point.

import { html } from "../../../../../draw/assets/dom.js";
import { button } from "../../../ui/widgets.js";
import {
  askNumber,
  block,
  captioned,
  chips,
  closing,
  form,
  heading,
  hint,
  pick,
  twoLines,
  unitLabel,
} from "../controls.js";

/** @import { DistanceView, MeasureChoices, SlotView } from "#api" */
/** @import { Context, Screen } from "./types.js" */

/** @type {(slots: SlotView[], chosen: string[], set: (texts: string[]) => unknown) => HTMLElement[]} */
export function slotButtons(slots, chosen, set) {
  return slots.map(({ title, idle, options }) => {
    const taken = options.find(({ text }) => chosen.includes(text));
    const others = chosen.filter((text) => text !== taken?.text);
    const [first] = options;
    const key = `slot ${first.text}`;
    if (options.length === 1 && !idle) {
      const flip = () => set(taken ? others : [...others, first.text]);
      return button(first.label, flip, { key, pressed: Boolean(taken) });
    }
    const all = () => [
      closing(idle, () => set(others), { pressed: !taken }),
      ...options.map(({ text, label }) =>
        closing(label, () => set([...others, text]), { key: text, pressed: text === taken?.text }),
      ),
    ];
    return button(twoLines(taken?.label ?? idle, title), () => pick(title || "Choose", all()), {
      key,
      className: taken ? "chosen" : "",
    });
  });
}

/**
 * A button for each unit that may be near. It asks for a range, or else is ticked.
 * @param {Context} context
 * @param {{title: string, units: string[], ranged: boolean, near: DistanceView[], note?: string}} asked
 * @param {(unit: string, range: number | null) => unknown} set null if it is not near
 */
export function nearButtons(context, { title, units, ranged, near, note }, set) {
  return units.map((unit) => {
    const value = near.find((each) => each.unit === unit)?.range;
    const given = value !== undefined;
    const other = given ? closing("Not near", () => set(unit, null)) : undefined;
    const tap = () =>
      ranged
        ? askNumber(`From ${title} to ${unit}`, { value, note, other }, (range) => set(unit, range))
        : set(unit, given ? null : 0);
    return button(unitLabel(context, unit, given && ranged ? `${value} mu` : ""), tap, {
      key: `${title} ${unit}`,
      pressed: given,
    });
  });
}

/** @type {(near: DistanceView[], unit: string, range: number | null) => DistanceView[]} */
export const withRange = (near, unit, range) => [
  ...near.filter((each) => each.unit !== unit),
  ...(range === null ? [] : [{ unit, range }]),
];

/**
 * An answer for one unit, which leaves alone what another player has just tapped.
 * @type {(unit: string, range: number | null) => {near: DistanceView[], replaces: string[]}}
 */
export const answerFor = (unit, range) => ({ near: withRange([], unit, range), replaces: [unit] });

/** @type {(context: Context, asked: MeasureChoices) => HTMLElement} */
function measurement(context, asked) {
  const { key, title, instruction } = asked;
  /** @type {(unit: string, range: number | null) => unknown} */
  const set = (unit, range) => context.act({ do: "measure", key, ...answerFor(unit, range) });
  const units = nearButtons(context, { ...asked, title: title.replace(/(,|'s) .*/, "") }, set);
  return block(html("b", "", title), captioned(instruction, units, "units"));
}

/** @type {(context: Context, asked: MeasureChoices) => HTMLElement} a field has too many for a block each */
function mineButton(context, asked) {
  const { key, title } = asked;
  const open = () => {
    let { near } = asked;
    const draw = form(`Who came near ${title}?`, () => {
      const units = nearButtons(context, { ...asked, near }, (unit, range) => {
        near = withRange(near, unit, range);
        draw();
      });
      const replaces = [...asked.near, ...near].map(({ unit }) => unit);
      const send = () => context.act({ do: "measure", key, near, replaces });
      const order = hint(`In order: ${near.map(({ unit }) => unit).join(", ") || "nobody"}`);
      return {
        body: [chips(title, units, "units"), order],
        actions: [closing("OK", send, { className: "primary", id: "confirm" })],
      };
    });
    draw();
  };
  const met = asked.near.map(({ unit }) => unit).join(", ");
  return button(twoLines(title, met || "Nobody"), open, { key, className: met ? "chosen" : "" });
}

/** @type {(context: Context) => Screen} */
export function listedForms(context) {
  const { measure, decide } = context.play.choices;
  const decisions = decide.map(({ unit, note, slots, chosen }) => {
    const set = (/** @type {string[]} */ texts) => context.act({ do: "choose", unit, texts });
    const buttons = chips(`${unit}'s choices`, slotButtons(slots, chosen, set), "halves");
    return block(heading(context, unit), hint(note), buttons);
  });
  if (context.play.phase === "mines") {
    const fields = [...new Set(measure.map(({ instruction }) => instruction))].map((how) => {
      const mines = measure.filter(({ instruction }) => instruction === how);
      return captioned(
        how,
        mines.map((mine) => mineButton(context, mine)),
        "units",
      );
    });
    return { body: fields };
  }
  const blank = measure.filter(({ ranged, near }) => ranged && !near.length);
  return {
    body: [...measure.map((asked) => measurement(context, asked)), ...decisions],
    unfinished: blank.map(({ title }) => `${title}: nothing is near.`).join(" "),
  };
}
