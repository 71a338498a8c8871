// Standing orders: the form for the selected units, and what a click on the map orders.

import { capital } from "../../../../draw/assets/format.js";
import { hexName } from "../../../../draw/galactica/assets/hexes.js";
import { menu, tick } from "../../ui/forms.js";
import { button, field, namedStepper, nameOf } from "./controls.js";
import { BAY, DIVE, GUNS, HELM, line, NONE, QSE } from "./draft.js";

/** @import { Child } from "../../../../draw/assets/dom.js" */
/** @import { Line, Own, Editor } from "./types.js" */

const JOBS = ["Helm", "Guns", "QSE", "Dive", "Bay"];

/**
 * Of these units, those that are the player's own and are not left to the captain.
 * @param {Editor} editor
 */
export const commanded = ({ choices, handed, selected }, units = selected) =>
  units
    .flatMap((index) => choices.units.filter((own) => own.index === index))
    .filter((own) => !handed.has(choices.tags[own.index]));

/** @param {Editor} editor */
export const allCommanded = ({ choices, handed }) =>
  choices.units.filter(({ index }) => !handed.has(choices.tags[index]));

/** @type {(editor: Editor, own: Own, verb: string) => number[]} */
const targetsOf = ({ choices }, { index }, verb) =>
  (choices.targets[verb] ?? []).filter((target) => target !== index);

/** @type {(editor: Editor, own: Own, verb: string, target: number) => boolean} */
export const takes = (editor, own, verb, target) =>
  own.offers.includes(verb) && (target === NONE || targetsOf(editor, own, verb).includes(target));

/**
 * Give a standing order to each of these units that can take it. Says whether any could.
 * @param {Editor} editor
 * @param {Own[]} owns
 * @param {string} verb
 * @param {number[]} values
 */
export function order(editor, owns, verb, target = NONE, values = []) {
  const able = owns.filter((own) => takes(editor, own, verb, target));
  for (const own of able) editor.draft.put(line(own.index, verb, target, values));
  if (able.length) editor.changed();
  return able.length > 0;
}

/** @type {(editor: Editor) => number[]} where this side has yet to look for the captive */
export function toSearch({ setup: { captive }, searched, units, page }) {
  const seeking = captive?.side === page.side && !units.some((unit) => unit.carrying);
  return seeking ? captive.hexes.filter((hex) => !searched.includes(hex)) : [];
}

/**
 * The places of the side's own goals, which may be far out of sight.
 * @type {(editor: Editor, now: number, set: (hex: number) => void) => HTMLElement[]}
 */
function destinations(editor, now, set) {
  const places = toSearch(editor);
  const goals = editor.setup.areas.flatMap(({ side, hex }) =>
    side === editor.page.side ? hex : [],
  );
  return [...new Set([...places, ...goals])].map((hex) => {
    const label = `${places.includes(hex) ? "Search" : "Goal"} ${hexName(hex)}`;
    return button(label, label, () => set(hex), { pressed: hex === now });
  });
}

/**
 * The controls for a verb's target and values.
 * @param {Editor} editor
 * @param {Line} now
 * @param {number[]} targets
 * @param {(target: number, values: number[]) => void} set
 * @returns {Child[]}
 */
function verbControls(editor, { verb, target, values }, targets, set) {
  /** @type {[number, string][]} */
  const named = [...new Set([...targets, target])]
    .filter((unit) => unit !== NONE)
    .map((unit) => [unit, nameOf(editor, unit)]);
  const key = `Target: ${verb}`;
  const [first = NONE, second = NONE, only = 0] = values;
  /** @type {[number, number]} */
  const reach = [0, editor.choices.limits.range];
  if (verb === "fire within") {
    const fighters = second === NONE ? first : second;
    /** @param {number} unit */
    const prefer = (unit) => set(unit, [first, second, unit === NONE ? 0 : only]);
    const ranges = [
      namedStepper("ships", "Ships within", first, reach, (n) => set(target, [n, fighters, only])),
      namedStepper("fighters", "Fighters within", fighters, reach, (n) =>
        set(target, [first, n, only]),
      ),
    ];
    const ships = editor.units.some(({ card }) => card.kind === "ship");
    return [
      ...(ships ? ranges : ranges.slice(1)),
      menu(key, [[NONE, "Nearest first"], ...named], target, prefer),
      target === NONE
        ? ""
        : tick("only", "only", only === 1, (on) => set(target, [first, second, +on])),
    ];
  }
  if (verb === "leave by") {
    /** @type {[number, string][]} */
    const edges = editor.choices.notation.words.edge.map((edge, n) => [
      n,
      n === editor.safeEdge ? `${edge} (safe)` : edge,
    ]);
    return [menu("Edge", edges, first, (edge) => set(NONE, [edge]))];
  }
  if (verb === "go to") {
    /** @param {number} hex */
    const go = (hex) => set(NONE, [hex]);
    return [...destinations(editor, first, go), ...hexFields(editor, "Go to", first, go)];
  }
  if (target === NONE) return [];
  const whom = menu(key, named, target, (unit) => set(unit, verb === "dive on" ? [] : values));
  if (verb === "pursue") {
    /** @param {number} range */
    const keep = (range) => set(target, range ? [range] : []);
    return [whom, namedStepper("at range", "Range to keep", Math.max(0, first), reach, keep)];
  }
  if (verb === "guard") {
    const within = first === NONE ? editor.choices.limits.guard : first;
    return [whom, namedStepper("within", "Guard within", within, reach, (n) => set(target, [n]))];
  }
  if (verb !== "dive on") return [whom];
  /** @type {[number, string][]} */
  const bays = (editor.units[target].condition?.bays ?? []).map((_, n) => [n, `Bay ${n + 1}`]);
  return [
    whom,
    menu("Bay to dive on", [[NONE, "Best bay"], ...bays], first, (n) => set(target, [n])),
  ];
}

/**
 * A hex by column and row, for those who cannot click it.
 * @param {Editor} editor
 * @param {string} key
 * @param {number} hex
 * @param {(hex: number) => void} set
 */
export function hexFields({ setup }, key, hex, set) {
  const [across, down] = [Math.floor(hex / 100), hex % 100];
  return [
    namedStepper("column", `${key}: column`, across, [1, setup.columns], (n) =>
      set(n * 100 + down),
    ),
    namedStepper("row", `${key}: row`, down, [1, setup.rows], (n) => set(across * 100 + n)),
  ];
}

/**
 * The jobs that matter to a unit just now.
 * @param {Editor} editor
 * @param {Own} own
 */
export function jobsOf({ units, draft, choices }, own) {
  const { card, place } = units[own.index];
  const returning = draft.standing(own, HELM).verb === "return to";
  return [
    HELM,
    ...(card.guns?.length === 0 && card.kind === "ship" ? [] : [GUNS]),
    ...(own.offers.some((verb) => choices.notation.slots[verb] === QSE) ? [QSE] : []),
    ...(own.squads ? [DIVE] : []),
    ...(place === "aboard" || returning || card.ammunition ? [BAY] : []),
  ];
}

/**
 * One line for each job. It shows the first unit's order, and a change goes to them all.
 * @param {Editor} editor
 * @param {Own[]} owns
 */
export function standingForm(editor, owns) {
  const { draft, choices, units } = editor;
  return JOBS.flatMap((job, slot) => {
    const able = owns.filter((own) => jobsOf(editor, own).includes(slot));
    const [lead] = able;
    const verbs = (lead?.offers ?? []).filter((v) => choices.notation.slots[v] === slot);
    if (!verbs.length) return [];
    const now = draft.standing(lead, slot);
    const alike = able.every(
      (own) => draft.phrase(draft.standing(own, slot)) === draft.phrase(now),
    );
    /** @param {string} verb */
    const begin = (verb) => {
      const { hex, carrier } = units[lead.index];
      /** @type {Record<string, number[]>} */
      const starts = {
        "go to": [hex || units[carrier ?? -1]?.hex || 101],
        "leave by": [Math.max(0, editor.safeEdge)],
        "fire within": lead.ranges,
      };
      const targets = verb in starts ? [] : targetsOf(editor, lead, verb);
      const target = targets.includes(now.target) ? now.target : (targets[0] ?? NONE);
      order(editor, able, verb, target, starts[verb]);
    };
    /** @type {[string, string][]} */
    const options = verbs.map((verb) => [verb, capital(verb)]);
    if (!alike || !verbs.includes(now.verb)) {
      const present = alike ? capital(draft.phrase(now)) : "Various";
      return field(job, menu(job, [["", present], ...options], "", begin));
    }
    const more = verbControls(editor, now, targetsOf(editor, lead, now.verb), (target, values) =>
      order(editor, able, now.verb, target, values),
    );
    return field(job, menu(job, options, now.verb, begin), ...more);
  });
}
