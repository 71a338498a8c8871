// The decision's panel: why the game has paused, the pace, and a row for each unit.

import { html } from "../../../../draw/assets/dom.js";
import { capital } from "../../../../draw/assets/format.js";
import { titleOf } from "../../../../draw/galactica/assets/units.js";
import { stepper, tick } from "../../ui/forms.js";
import { button, fold, hint, nameOf, row } from "./controls.js";
import { directForm } from "./direct.js";
import { canAct, HELM, mostUrgent } from "./draft.js";
import { powerSummary, speedControl } from "./energy.js";
import { fireSummary } from "./fire.js";
import { tipsFor } from "./help.js";
import { friendOffers, nextOrderOffers } from "./offers.js";
import { paceButtons, switchButtons } from "./paces.js";
import { question } from "./pauses.js";
import { setUpForm } from "./setup.js";
import { commanded, jobsOf, standingForm } from "./standing.js";
import { doing, homeward, troubleOf } from "./wording.js";

/** @import { Own, Editor } from "./types.js" */

/** @type {(editor: Editor) => number[]} */
export const flightsOf = ({ choices, units }) =>
  choices.units.map(({ index }) => index).filter((index) => units[index].card.kind !== "ship");

/** @param {Editor} editor */
function shortcuts(editor) {
  const flights = flightsOf(editor);
  const all = flights.length > 1 && `${flights}` === `${editor.selected}`;
  const pick = () => editor.select(all ? [] : flights);
  const every =
    flights.length > 1 ? [button("flights", "All flights", pick, { pressed: all })] : [];
  const buttons = [...every, ...nextOrderOffers(editor)];
  return buttons.length ? [row(...buttons)] : [];
}

/** @type {(editor: Editor, own: Own) => string} */
function ordersOf(editor, own) {
  const { draft } = editor;
  const { power, shots } = draft.direct(own);
  const home = homeward(editor, own);
  const standing = jobsOf(editor, own).map((slot) =>
    slot === HELM && home && own.home
      ? `Returning to ${nameOf(editor, home.target)} to rearm`
      : doing(editor, draft.standing(own, slot)),
  );
  const direct = draft.given(own.index).map((given) => draft.phrase(given));
  const now = power ? [powerSummary(power)] : shots ? [fireSummary(editor, own)] : direct;
  const all = power ? [...standing, ...now] : [...now, ...standing];
  return capital(all.filter(Boolean).join(" · "));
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
  const tips = mine.flatMap((own) =>
    tipsFor(editor.units[own.index], editor.draft.standing(own, HELM).verb),
  );
  const standing = [...standingForm(editor, mine), ...[...new Set(tips)].map(hint)];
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
  const { card, place, phased, ammunition } = editor.units[index];
  const handed = editor.handed.has(card.tag);
  const chosen = selected.includes(index);
  const others = selected.filter(
    (unit) => unit !== index && choices.units.some((o) => o.index === unit),
  );
  const notes = [place === "aboard" && "aboard", phased && "phased", squads && `◆ ${squads}`];
  if (ammunition !== undefined) notes.push(`ammo ${ammunition}/${card.ammunition}`);
  const trouble = handed ? "" : troubleOf(editor, own);
  const label = html(
    "span",
    "",
    html("b", `side-${card.side}`, card.tag),
    `${titleOf(card).slice(card.tag.length)} `,
    html("span", "marks", notes.filter(Boolean).join(", ")),
    html("span", "orders", handed ? "left to the captain" : ordersOf(editor, own)),
    trouble && html("span", "trouble", `⚠ ${capital(trouble)}`),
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
function extraStop(editor) {
  /** @param {number} impulses */
  const set = (impulses) => {
    editor.draft.wake = impulses || null;
    editor.changed();
  };
  const { draft, choices } = editor;
  const wake = stepper("Impulses to the next stop", draft.wake ?? 0, [0, choices.limits.wake], set);
  return row("Also stop in", wake, draft.wake ? "impulses" : hint("impulses (0 is off)"));
}

/**
 * Those who can act come first, and then those who need orders.
 * @param {Editor} editor
 */
export function inOrder({ name, choices, troubled }) {
  const { units } = choices;
  const acting = name === "energy" ? [] : [...mostUrgent(choices), ...units.filter(canAct)];
  return [...new Set([...acting, ...troubled, ...units])];
}

/**
 * @param {Editor} editor
 * @param {string} news
 */
export function decisionForm(editor, news) {
  const { choices, selected } = editor;
  const asked = html("span", "", question(editor, news));
  const reason = html("p", "question", news && html("span", "news", `${news} `), asked);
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
    ...switchButtons(editor),
    ...(pressing ? [list, ...shortcuts(editor)] : [...shortcuts(editor), list]),
    extraStop(editor),
    paceButtons(editor),
  ];
}

/**
 * What a click on the map would do now.
 * @param {Editor} editor
 */
export function prompt(editor) {
  const { set_up } = editor.choices;
  if (set_up) return set_up.captive.length ? "Pick a marked place to hide the captive there" : "";
  const [lead] = commanded(editor);
  if (!lead) return "Select a unit to give it orders";
  if (lead.direct.course) return "Pick a marked hex to move there";
  if (lead.direct.dives) return "Pick a ship for this flight's Death Squads to dive on";
  if (lead.direct.shots) return "Pick an enemy to fire at it";
  return "Pick an enemy to pursue, a friend to escort or guard, or a hex to go to";
}
