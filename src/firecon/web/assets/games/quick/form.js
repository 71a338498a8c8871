// The quick game's list of units to order, with the chosen one's controls opened out.

import { html } from "../../../../draw/assets/dom.js";
import { hexName } from "../../../../draw/galactica/assets/hexes.js";
import { switchLabel } from "../../../../draw/galactica/assets/units.js";
import { odds, words } from "./draft.js";

/** @import { Unit } from "../../../../draw/galactica/assets/units.js" */
/** @import { Draft, Offer } from "./draft.js" */

/**
 * @typedef {object} Actions
 * @property {(unit: number | null) => void} select
 * @property {(change: () => void) => void} edit
 * @property {(tag: string, handed: boolean) => void} handOver
 */

/**
 * @param {string} name by which it gets the focus back when the form is redrawn
 * @param {() => void} action
 * @param {(Node | string)[]} label
 */
function control(name, action, ...label) {
  const button = html("button", "", ...label);
  button.dataset.name = name;
  button.addEventListener("click", action);
  return button;
}

/** @type {(draft: Draft, offer: Offer, units: Unit[], actions: Actions) => HTMLElement[]} */
function movement(draft, { unit, reach, switch: qse }, units, { edit }) {
  const hexes = html("select", "", new Option("Stay", "0"));
  hexes.append(
    ...[...reach].sort((a, b) => a - b).map((n) => new Option(`To ${hexName(n)}`, `${n}`)),
  );
  hexes.value = `${draft.given(unit, "move").at(-1)?.target ?? 0}`;
  hexes.ariaLabel = "Move to";
  hexes.dataset.name = "hex";
  hexes.addEventListener("change", () => edit(() => draft.move(unit, Number(hexes.value))));
  const label = switchLabel(units[unit]);
  const toggle = control("switch", () => edit(() => draft.toggleSwitch(unit)), label);
  toggle.ariaPressed = `${draft.given(unit, "switch").length > 0}`;
  return qse ? [hexes, toggle] : [hexes];
}

/** @type {(draft: Draft, offer: Offer, units: Unit[], actions: Actions) => HTMLElement[]} */
function combat(draft, offer, units, { edit }) {
  return (draft.strikes(offer.unit) ?? []).map((strike) => {
    const { verb, target, needs, hits } = strike;
    const { tag, name } = units[target].card;
    const cost = verb === "ram" ? `, ${hits} hit${hits > 1 ? "s" : ""}; the rammer is lost` : "";
    const button = control(
      `${verb} ${tag}`,
      () => edit(() => draft.strike(offer, strike)),
      `${verb === "ram" ? "Ram" : "Attack"} ${tag} ${name}`,
      html("span", "dim", `${needs}+ (${odds(strike)})${cost}`),
    );
    button.className = "strike";
    button.ariaPressed = `${draft.given(offer.unit, verb).some((one) => one.target === target)}`;
    return button;
  });
}

/**
 * @param {Draft} draft
 * @param {Unit[]} units
 * @param {number | null} selected
 * @param {Actions} actions
 */
export function formOf(draft, units, selected, actions) {
  return draft.offers.map((offer) => {
    const { unit } = offer;
    const { tag, name, side } = units[unit].card;
    const handed = draft.handed.includes(tag);
    const open = unit === selected;
    const idle = draft.moving ? "stays" : `${offer.attacks} to make`;
    const given = draft.given(unit).map((one) => words(one, units));
    const head = control(
      tag,
      () => actions.select(open ? null : unit),
      html("span", "", html("b", `side-${side}`, tag), ` ${name}`),
      html("span", given.length ? "" : "dim", given.join(", ") || (handed ? "captain" : idle)),
    );
    head.ariaExpanded = `${open}`;
    if (!open) return html("div", "quick-unit", head);
    const captain = control("captain", () => actions.handOver(tag, !handed), "Leave to captain");
    captain.ariaPressed = `${handed}`;
    const controls = html(
      "div",
      "quick-controls",
      ...(draft.moving ? movement : combat)(draft, offer, units, actions),
      control("clear", () => actions.edit(() => draft.clear(unit)), "Clear"),
      captain,
    );
    return html("div", "quick-unit open", head, controls);
  });
}
