// Form controls. Each has a key or a label, by which `refill` gives it back the focus.

import { byId, element, html } from "../../../draw/assets/dom.js";
import { clamp } from "../../../draw/assets/figures.js";
import { button } from "./widgets.js";

/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => byId(id, HTMLSelectElement);

/**
 * @param {string} label
 * @param {string | number} value
 * @param {(text: string) => void} [typed]
 */
export function box(label, value, typed, type = "number") {
  const control = Object.assign(html("input", ""), { type, value: `${value}` });
  Object.assign(control, type === "number" ? { min: "1" } : { maxLength: 120 });
  control.ariaLabel = control.title = label;
  control.addEventListener("input", () => typed?.(control.value));
  return control;
}

/**
 * @param {string} key also its name for a screen reader
 * @param {number} value
 * @param {[least: number, most: number, step?: number]} range
 * @param {(value: number) => void} set
 */
export function stepper(key, value, [least, most, step = 1], set) {
  const field = html("input", "");
  Object.assign(field, { type: "number", min: least, max: most, step, value, ariaLabel: key });
  field.dataset.key = key;
  /** @param {number} wanted */
  const settle = (wanted) => set(clamp(Math.round(wanted / step) * step, least, most));
  // Tab must first take the focus on, or the redrawn form would lose it.
  field.addEventListener("change", () => {
    setTimeout(() => field.isConnected && settle(field.value ? field.valueAsNumber : value));
  });
  /** @type {(text: string, way: string, by: number, disabled: boolean) => HTMLElement} */
  const nudge = (text, way, by, disabled) => {
    const names = { key: `${key} ${way}`, ariaLabel: `${key}: ${way}` };
    // Tab passes it by, since the arrow keys do its work.
    return button(text, () => settle(value + by), { ...names, disabled, tabIndex: -1 });
  };
  const less = nudge("−", "less", -step, value <= least);
  return html("span", "stepper", less, field, nudge("+", "more", step, value >= most));
}

/**
 * @template T
 * @param {string} key also its name for a screen reader
 * @param {[T, string][]} options
 * @param {T} value
 * @param {(value: T) => void} [set]
 */
export function menu(key, options, value, set) {
  const control = html("select", "");
  for (const [option, text] of options) {
    control.add(new Option(text, typeof option === "string" ? option : undefined));
  }
  control.dataset.key = control.ariaLabel = key;
  control.selectedIndex = options.findIndex(([option]) => option === value);
  control.addEventListener("change", () => set?.(options[control.selectedIndex][0]));
  return control;
}

/** @type {(control: HTMLSelectElement, label: string, options: HTMLOptionElement[]) => void} */
export function addGroup(control, label, options) {
  if (options.length) control.append(Object.assign(html("optgroup", "", ...options), { label }));
}

/**
 * @param {string} key
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} [set]
 */
export function tick(key, label, checked, set, disabled = false) {
  const control = html("input", "");
  Object.assign(control, { type: "checkbox", value: key, checked, disabled });
  control.dataset.key = key;
  if (!label) control.ariaLabel = key;
  control.addEventListener("change", () => set?.(control.checked));
  return html("label", "tick", control, label);
}

/**
 * Enter in a search box presses the first thing found.
 * @param {HTMLInputElement} search
 * @param {HTMLElement} list
 * @param {() => void} fill
 */
export function searching(search, list, fill) {
  search.addEventListener("input", fill);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
    search.select();
  });
  fill();
}

/**
 * Fill a panel afresh. The focus stays where it was, and `details` with a key stay open.
 * @param {HTMLElement} panel
 * @param {Node[]} rows
 * @param {string} [empty] what a list says when it has no rows
 */
export function refill(panel, rows, empty) {
  /** @type {(name: string, like: Element | null, within?: Element) => HTMLElement | null} */
  const twin = (name, like, within) => {
    const value = like?.getAttribute(name);
    return value && within ? within.querySelector(`[${name}="${CSS.escape(value)}"]`) : null;
  };
  const focused = document.activeElement;
  const place = [...panel.children].findIndex((row) => row.contains(focused));
  const opened = panel.querySelectorAll("details[open]");
  panel.replaceChildren(...(empty && !rows.length ? [html("li", "empty", empty)] : rows));
  for (const details of opened) twin("data-key", details, panel)?.setAttribute("open", "");
  if (place < 0) return;
  const row = panel.children[Math.min(place, rows.length - 1)];
  const same = twin("aria-label", focused, row) ?? twin("data-key", focused, panel);
  (same ?? panel).focus({ preventScroll: true });
}

/**
 * Makes the buttons in `#tabs` show their panels, by click or by arrow key.
 * @param {(name: string) => void} shown given the panel's id
 * @returns {(name: string) => void} shows a panel
 */
export function makeTabs(shown) {
  const tabs = [...element("tabs").querySelectorAll("button")];
  const names = tabs.map((tab) => tab.getAttribute("aria-controls") ?? "");
  /** @param {string} name */
  function show(name) {
    for (const [place, tab] of tabs.entries()) {
      const chosen = names[place] === name;
      Object.assign(tab, { ariaSelected: `${chosen}`, tabIndex: chosen ? 0 : -1 });
      element(names[place]).hidden = !chosen;
    }
    shown(name);
  }
  for (const [place, tab] of tabs.entries()) {
    tab.addEventListener("click", () => show(names[place]));
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const next = step ? tabs.at((place + step) % tabs.length) : undefined;
      next?.click();
      next?.focus();
    });
  }
  return show;
}
