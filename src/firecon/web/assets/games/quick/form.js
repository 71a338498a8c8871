// The quick game's list of units to order, with the chosen one's controls opened out.

import { html } from "../../../../draw/assets/dom.js";
import { several } from "../../../../draw/assets/format.js";
import { hexName } from "../../../../draw/galactica/assets/hexes.js";
import { switchLabel } from "../../../../draw/galactica/assets/units.js";
import { menu } from "../../ui/forms.js";
import { button } from "../../ui/widgets.js";
import { odds, words } from "./draft.js";

/** @import { Unit } from "../../../../draw/galactica/assets/units.js" */
/** @import { Draft, Offer } from "./draft.js" */

/**
 * @typedef {object} Actions
 * @property {(unit: number | null) => void} select
 * @property {(by: number) => void} next unit
 * @property {(change: () => void) => void} edit
 * @property {(tag: string, handed: boolean) => void} handOver
 */

/** @type {(draft: Draft, offer: Offer, units: Unit[], actions: Actions) => HTMLElement[]} */
function movement(draft, { unit, reach, switch: qse }, units, { edit }) {
  /** @type {[number, string][]} */
  const places = [...reach].sort((a, b) => a - b).map((hex) => [hex, `To ${hexName(hex)}`]);
  const now = draft.given(unit, "move").at(-1)?.target ?? 0;
  const hexes = menu("Move to", [[0, "Stay"], ...places], now, (hex) =>
    edit(() => draft.move(unit, hex)),
  );
  const state = { key: "switch", pressed: draft.given(unit, "switch").length > 0 };
  const toggle = button(
    switchLabel(units[unit]),
    () => edit(() => draft.toggleSwitch(unit)),
    state,
  );
  return qse ? [hexes, toggle] : [hexes];
}

/** @type {(draft: Draft, offer: Offer, units: Unit[], actions: Actions) => HTMLElement[]} */
function combat(draft, offer, units, { edit }) {
  return (draft.strikes(offer.unit) ?? []).map((strike) => {
    const { verb, target, needs, hits } = strike;
    const { tag, name } = units[target].card;
    const cost = verb === "ram" ? `, ${several(hits, "hit")}; the rammer is lost` : "";
    const label = `${verb === "ram" ? "Ram" : "Attack"} ${tag} ${name}`;
    const pressed = draft.given(offer.unit, verb).some((one) => one.target === target);
    const state = { key: `${verb} ${tag}`, className: "strike", pressed };
    const control = button(label, () => edit(() => draft.strike(offer, strike)), state);
    control.append(html("span", "dim", `${needs}+ (${odds(strike)})${cost}`));
    return control;
  });
}

/**
 * @param {Draft} draft
 * @param {Unit[]} units
 * @param {number | null} selected
 * @param {Actions} actions
 */
export function formOf(draft, units, selected, actions) {
  const rows = draft.offers.map((offer) => {
    const { unit } = offer;
    const { tag, name, side } = units[unit].card;
    const handed = draft.handed.includes(tag);
    const open = unit === selected;
    const idle = draft.moving ? "stays" : `${several(offer.attacks, "attack")} left`;
    const given = draft.given(unit).map((one) => words(one, units));
    const title = html("span", "", html("b", `side-${side}`, tag), ` ${name}`);
    const head = button(title, () => actions.select(open ? null : unit), { key: tag });
    head.append(
      html("span", given.length ? "" : "dim", given.join(", ") || (handed ? "captain" : idle)),
    );
    head.ariaExpanded = `${open}`;
    if (!open) return html("div", "quick-unit", head);
    const hand = () => actions.handOver(tag, !handed);
    const controls = html(
      "div",
      "quick-controls",
      ...(draft.moving ? movement : combat)(draft, offer, units, actions),
      draft.offers.length > 1 ? button("Next unit", () => actions.next(1), { key: "next" }) : "",
      button("Clear", () => actions.edit(() => draft.clear(unit)), { key: "clear" }),
      button("Leave to the captain", hand, { key: "captain", pressed: handed }),
    );
    return html("div", "quick-unit open", head, controls);
  });
  const then = draft.moving ? "a lit hex" : "a ringed enemy";
  return [html("p", "quick-prompt", `Pick a unit, and then ${then}.`), ...rows];
}
