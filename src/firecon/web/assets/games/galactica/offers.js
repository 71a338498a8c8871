// Buttons for the standing orders that are most likely to be wanted next.

import { gap } from "../../../../draw/assets/figures.js";
import { centre, hexName } from "../../../../draw/galactica/assets/hexes.js";
import { inPlay, onMap } from "../../../../draw/galactica/assets/units.js";
import { button, row } from "./controls.js";
import { BAY, HELM, NONE } from "./draft.js";
import { allCommanded, commanded, order, takes, toSearch } from "./standing.js";

/** @import { Own, Editor } from "./types.js" */

/** @type {(editor: Editor, owns: Own[]) => string} */
const who = ({ choices }, owns) =>
  owns.length > 2
    ? `${owns.length} units`
    : owns.map(({ index }) => choices.tags[index]).join(", ");

/**
 * After a click on a friend: the orders that those selected before it could take.
 * @param {Editor} editor
 */
export function friendOffers(editor) {
  const [friend] = editor.selected;
  const { tags } = editor.choices;
  const offers = ["escort", "guard", "return to"].flatMap((verb) => {
    const able = commanded(editor, editor.earlier).filter((own) =>
      takes(editor, own, verb, friend),
    );
    if (friend === undefined || !able.length) return [];
    return button(verb, `${who(editor, able)}: ${verb} ${tags[friend]}`, () => {
      order(editor, able, verb, friend);
      editor.select(able.map((own) => own.index));
    });
  });
  return offers.length ? [row(...offers)] : [];
}

/** @type {(editor: Editor, owns: Own[]) => HTMLElement[]} for those whose prey is gone */
function newPrey(editor, owns) {
  const { draft, units, choices } = editor;
  const idle = owns.filter((own) => {
    const { verb, target } = draft.standing(own, HELM);
    return verb === "pursue" && !inPlay(units[target]) && onMap(units[own.index]);
  });
  if (!idle.length) return [];
  /** @param {number} unit */
  const away = (unit) => gap(centre(units[unit].hex), centre(units[idle[0].index].hex));
  const enemies = (choices.targets.pursue ?? []).filter((unit) => onMap(units[unit]));
  const [prey] = enemies.sort((a, b) => away(a) - away(b));
  if (prey === undefined) return [];
  const label = `${who(editor, idle)}: pursue ${choices.tags[prey]}`;
  return [button("new prey", label, () => order(editor, idle, "pursue", prey))];
}

/**
 * To pursue another enemy, search, leave with the captive or after a friend, rearm or launch.
 * @param {Editor} editor
 */
export function nextOrderOffers(editor) {
  const { draft, units, searched, safeEdge } = editor;
  const owns = allCommanded(editor);
  /** @type {(own: Own, slot: number) => string} */
  const verbOf = (own, slot) => draft.standing(own, slot).verb;
  /** @type {(able: Own[], task: string, verb: string, values?: number[]) => HTMLElement[]} */
  const offer = (able, task, verb, values) => {
    const label = `${who(editor, able)}: ${task}`;
    return able.length ? [button(task, label, () => order(editor, able, verb, NONE, values))] : [];
  };
  const leavers = owns.filter((own) => {
    const { verb, target } = draft.standing(own, HELM);
    const wardIsSafe = verb !== "pursue" && verb !== "avoid" && units[target]?.place === "safe";
    return (units[own.index].carrying || wardIsSafe) && verb !== "leave by";
  });
  const searchers = owns.filter(
    (own) =>
      verbOf(own, HELM) === "go to" && searched.includes(draft.standing(own, HELM).values[0]),
  );
  const empty = owns.filter(
    (own) =>
      own.home && verbOf(own, HELM) !== "return to" && verbOf(own, BAY) !== "launch and rearm",
  );
  const idle = owns.filter(
    (own) => units[own.index].place === "aboard" && verbOf(own, BAY) === "stay aboard",
  );
  const launch = idle[0]?.offers.includes("launch and rearm")
    ? "launch and rearm"
    : "launch when ready";
  return [
    ...newPrey(editor, owns),
    ...toSearch(editor).flatMap((hex) =>
      offer(searchers, `search ${hexName(hex)}`, "go to", [hex]),
    ),
    ...offer(leavers, "make for the safe edge", "leave by", [safeEdge]),
    ...offer(empty, "go home to rearm", "launch and rearm"),
    ...offer(idle, "launch when ready", launch),
  ];
}
