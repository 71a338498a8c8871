// Form controls. Each has a key, by which the focus finds it again when the form is redrawn.

import { html } from "../../../../draw/assets/dom.js";

/** @import { Child } from "../../../../draw/assets/dom.js" */
/** @import { Editor } from "./types.js" */

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => html("div", "controls", ...children);

/** @type {(text: string) => HTMLElement} */
export const hint = (text) => html("p", "hint", text);

/** @type {(name: string, ...children: Child[]) => HTMLElement} */
export const field = (name, ...children) =>
  html("div", "entry", html("span", "", name), row(...children));

/**
 * @param {string} key
 * @param {Child} label
 * @param {() => void} press
 * @param {{pressed?: boolean, disabled?: boolean}} [state]
 */
export function button(key, label, press, { pressed, disabled = false } = {}) {
  const control = Object.assign(html("button", "", label), { type: "button", disabled });
  control.dataset.key = key;
  if (pressed !== undefined) control.ariaPressed = `${pressed}`;
  control.addEventListener("click", press);
  return control;
}

/**
 * @param {string} key also its name for a screen reader
 * @param {number} value
 * @param {[least: number, most: number, step?: number]} range
 * @param {(value: number) => void} set
 */
export function stepper(key, value, [least, most, step = 1], set) {
  const input = html("input", "");
  Object.assign(input, { type: "number", min: least, max: most, step, value, ariaLabel: key });
  input.dataset.key = key;
  /** @param {number} wanted */
  const settle = (wanted) => set(Math.max(least, Math.min(most, Math.round(wanted / step) * step)));
  // Tab must first take the focus on, or the redrawn form would lose it.
  input.addEventListener("change", () => {
    setTimeout(() => input.isConnected && settle(input.value ? input.valueAsNumber : value));
  });
  const less = button(`${key} less`, "−", () => settle(value - step), { disabled: value <= least });
  const more = button(`${key} more`, "+", () => settle(value + step), { disabled: value >= most });
  [less.ariaLabel, more.ariaLabel] = [`${key}: less`, `${key}: more`];
  less.tabIndex = more.tabIndex = -1; // the arrow keys do their work
  return html("span", "stepper", less, input, more);
}

/**
 * @template T
 * @param {string} key also its name for a screen reader
 * @param {[T, string][]} options
 * @param {T} value
 * @param {(value: T) => void} set
 */
export function menu(key, options, value, set) {
  const control = html("select", "", ...options.map(([, text]) => html("option", "", text)));
  control.dataset.key = control.ariaLabel = key;
  control.selectedIndex = options.findIndex(([option]) => option === value);
  control.addEventListener("change", () => set(options[control.selectedIndex][0]));
  return control;
}

/**
 * @param {string} key
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 */
export function tick(key, label, checked, set, disabled = false) {
  const input = Object.assign(html("input", ""), { type: "checkbox", checked, disabled });
  input.dataset.key = key;
  if (!label) input.ariaLabel = key;
  input.addEventListener("change", () => set(input.checked));
  return html("label", "tick", input, label);
}

/**
 * @param {Editor} editor
 * @param {string} title
 * @param {Child[]} children
 */
export function fold({ unfolded }, title, ...children) {
  const summary = html("summary", "", title);
  summary.dataset.key = title;
  const details = html("details", "", summary, html("div", "folded", ...children));
  details.open = unfolded.has(title);
  summary.addEventListener("click", () => unfolded[details.open ? "delete" : "add"](title));
  return details;
}

/** @type {(editor: Editor, unit: number) => string} */
export const titleOf = ({ choices, units }, unit) =>
  `${choices.tags[unit]} ${units[unit]?.card.name ?? ""}`;

/** @type {[number, string][]} */
export const FACINGS = ["A ↑", "B ↗", "C ↘", "D ↓", "E ↙", "F ↖"].map((name, n) => [n, name]);

/**
 * Fill a panel afresh, keeping the focus.
 * @param {HTMLElement} panel
 * @param {Node[]} children
 */
export function refill(panel, children) {
  const old = document.activeElement;
  const key = old instanceof HTMLElement && panel.contains(old) ? old.dataset.key : undefined;
  panel.replaceChildren(...children);
  const twin = key && panel.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}
