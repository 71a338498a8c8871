// A unit's standing orders in plain words, and what is wrong with them.

import { hexName } from "../../../../draw/galactica/assets/hexes.js";
import { inPlay, onMap } from "../../../../draw/galactica/assets/units.js";
import { nameOf } from "./controls.js";
import { BAY, HELM, NONE } from "./draft.js";

/** @import { Line, Own, Editor } from "./types.js" */

/** @type {(editor: Editor, order: Line) => string} empty for one that needs no telling */
export function doing(editor, { unit, verb, target, values }) {
  const { choices, setup, units, page } = editor;
  const whom = target === NONE ? "" : nameOf(editor, target);
  const [first = NONE, second = NONE, only] = values;
  const edge = choices.notation.words.edge[first];
  const fighters = second === NONE || second === first ? "" : `, fighters ${second}`;
  const prey = whom && (only === 1 ? `, at ${whom} only` : `, at ${whom} first`);
  const searching = setup.captive?.hexes.includes(first) && setup.captive.side === page.side;
  /** @type {Record<string, string>} */
  const words = {
    "hold course": units[unit].place === "aboard" ? "" : "Holding course",
    pursue: `Pursuing ${whom}${first > 0 ? ` at range ${first}` : ""}`,
    escort: `Escorting ${whom}`,
    guard: `Guarding ${whom} within ${first === NONE ? choices.limits.guard : first}`,
    avoid: `Avoiding ${whom}`,
    "go to": `Going to ${searching ? "search " : ""}${hexName(first)}`,
    "leave by": `${first === editor.safeEdge ? "Making for the safe" : "Fleeing by the"} ${edge} edge`,
    "return to": `Returning to ${whom}`,
    "fire within": `fires within ${first}${fighters}${prey}`,
    "hold fire": "holds its fire",
    "stay phased": "stays phased",
    "stay normal": "stays in normal space",
    "pop in": "pops in to fire",
    "dive on": `dives on ${whom}${first === NONE ? "" : `, bay ${first + 1}`}`,
    "no dive": "dives only when told",
    "launch when ready": onMap(units[unit]) ? "" : "launches when ready",
    "launch and rearm": onMap(units[unit])
      ? "rearms when empty"
      : "launches when ready, and rearms when empty",
    "stay aboard": onMap(units[unit]) ? "" : "stays aboard",
  };
  return words[verb] ?? "";
}

/**
 * The order that is taking a flight home, if any is.
 * @type {(editor: Editor, own: Own) => Line | undefined}
 */
export function homeward({ draft }, own) {
  const helm = draft.standing(own, HELM);
  if (helm.verb === "return to") return helm;
  return draft.standing(own, BAY).verb === "launch and rearm" ? own.home : undefined;
}

/** @type {(editor: Editor, own: Own) => string} why a unit needs new orders, if it does */
export function troubleOf(editor, own) {
  const { draft, units, choices, searched } = editor;
  const { verb, target, values } = draft.standing(own, HELM);
  const unit = units[own.index];
  const home = homeward(editor, own);
  if (!onMap(unit)) return "";
  if (home)
    return home.hindrance
      ? `cannot land on ${choices.tags[home.target]}, as ${home.hindrance}`
      : "";
  if (unit.carrying)
    return verb === "leave by" ? "" : `has ${unit.carrying}, and should leave by the safe edge`;
  if (own.home) return "has no ammunition, and is not going home";
  if (target !== NONE && !inPlay(units[target]))
    return `${choices.tags[target]} ${units[target].place === "safe" ? "has got through" : "is out of the battle"}`;
  const done = verb === "go to" && searched.includes(values[0]);
  return done && editor.setup.captive?.side === editor.page.side
    ? `${hexName(values[0])} has been searched`
    : "";
}
