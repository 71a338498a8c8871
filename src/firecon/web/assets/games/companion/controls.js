// Controls for a thumb: rows of choices, a number pad, a clock face, and dialogs made of them.

import { html } from "../../../../draw/assets/dom.js";
import { toward } from "../../../../draw/assets/figures.js";
import { refill } from "../../ui/forms.js";
import { button, closeDialogs, dialog } from "../../ui/widgets.js";

/** @import { Child } from "../../../../draw/assets/dom.js" */
/** @import { Context } from "./thrust/types.js" */

/** @param {Child[]} children */
export const hint = (...children) => html("p", "hint", ...children);

/** @param {Child[]} children */
export const block = (...children) => html("div", "block", ...children);

/** @type {(label: string, buttons: HTMLElement[], look?: string) => HTMLElement} */
export function chips(label, buttons, look = "") {
  const row = html("div", `chips ${look}`, ...buttons);
  return Object.assign(row, { role: "group", ariaLabel: label, hidden: !buttons.length });
}

/** @type {(label: string, buttons: HTMLElement[], look?: string) => HTMLElement} */
export const captioned = (label, buttons, look) =>
  Object.assign(html("div", "captioned", hint(label), chips(label, buttons, look)), {
    hidden: !buttons.length,
  });

/** @type {(first: Child, second: Child) => HTMLElement} */
export const twoLines = (first, second) =>
  html("span", "two-lines", html("span", "", first), " ", html("small", "", second));

/** @type {(context: Context, tag: string, note?: string) => HTMLElement} */
export function unitLabel({ fleets }, tag, note = "") {
  if (tag.startsWith("Mine ")) return twoLines(tag, note);
  const { side, name } = fleets.unit(tag);
  const first = html("span", "one-line", html("b", `side-${side}`, tag), note && ` ${note}`);
  return twoLines(first, name.replace(/ fighters$/, ""));
}

/** @type {(context: Context, tag: string) => string} who commands it, unless this seat does */
export function commander({ fleets, view }, tag) {
  const unit = fleets.unit(tag);
  if (!("seat" in unit) || unit.yours) return "";
  return unit.captain ? "captain" : view.seats[unit.seat].name;
}

/** @type {(context: Context, tag: string) => boolean} it is not left to a team-mate */
export function isOwn({ fleets }, tag) {
  const unit = fleets.unit(tag);
  const { yours, captain } = "seat" in unit ? unit : fleets.ship(unit.ship);
  return yours || captain;
}

/** @type {(context: Context, tag: string, ...more: Child[]) => HTMLElement} */
export function heading(context, tag, ...more) {
  const whose = html("small", "dim", commander(context, tag));
  return html("span", "unit-heading", context.fleets.title(tag), whose, ...more);
}

/** @type {<T>(list: T[], item: T) => T[]} */
export const toggled = (list, item) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

/** @param {Element | null} focused a number's box loses the focus as it moves to a redrawn form */
export function refocus(focused) {
  if (focused instanceof HTMLInputElement) focused.focus({ preventScroll: true });
}

/** A number with its own keys, since a phone's keyboard would cover the rest of the form. */
export class NumberPad {
  #fresh = true; // the first key replaces what was there
  #changed;

  /**
   * @param {string} label
   * @param {() => void} changed
   * @param {number} [value]
   */
  constructor(label, changed, value, whole = false) {
    this.#changed = changed;
    const properties = { inputMode: "none", autocomplete: "off", maxLength: 5, ariaLabel: label };
    this.field = Object.assign(html("input", ""), properties, { value: `${value ?? ""}` });
    this.field.addEventListener("input", changed);
    this.box = html("label", "number-box", hint(label), this.field);
    const keys = [..."12345⌫67890."].map((key) => {
      const label = { "⌫": "Delete the last digit", ".": "Decimal point" }[key];
      const options = { key: `key ${key}`, label, tabIndex: -1, disabled: whole && key === "." };
      return button(key, () => this.#press(key), options);
    });
    this.keys = chips(`${label}: keys`, keys, "number-keys");
  }

  /** Null unless it holds a number. */
  get value() {
    const text = this.field.value.trim().replace(",", ".");
    return /^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : null;
  }

  /** @param {string} key */
  #press(key) {
    const old = this.field.value;
    const text = key === "⌫" ? old.slice(0, -1) : (this.#fresh ? "" : old) + key;
    this.#fresh = false;
    if (/^\d{0,3}(\.\d{0,2})?$/.test(text) || key === "⌫") this.field.value = text;
    this.#changed();
  }
}

/** @type {(label: string, value: number | null, set: (value: number) => void, middle?: Node) => HTMLElement} */
export function clockFace(label, value, set, middle = hint(label)) {
  const hours = Array.from({ length: 12 }, (_, place) => {
    const hour = place + 1;
    const options = { pressed: hour === value, label: `${label} ${hour}`, key: `${label} ${hour}` };
    const control = button(`${hour}`, () => set(hour), options);
    const [x, y] = toward([50, 50], hour * 30, 40);
    Object.assign(control.style, { left: `${x}%`, top: `${y}%` });
    return control;
  });
  return chips(label, [html("span", "middle", middle), ...hours], "clock");
}

/**
 * A dialog at the foot of the screen.
 * @param {string} title
 * @param {() => {body: HTMLElement[], actions?: HTMLElement[]}} parts
 * @returns {() => void} draws it, which the caller does first
 */
export function form(title, parts, leave = "Cancel") {
  const [body, actions] = [html("div", "column"), html("div", "row")];
  const open = dialog(title, [body], [actions], leave);
  open.classList.add("thrust-companion");
  open.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    [...actions.querySelectorAll("button")].at(-1)?.click();
  });
  return () => {
    const focused = document.activeElement;
    const drawn = parts();
    const first = !body.firstChild;
    refill(body, drawn.body);
    refill(actions, drawn.actions ?? []);
    refocus(focused);
    if (first) body.querySelector("input")?.focus({ preventScroll: true });
  };
}

/**
 * A dialog's button, which closes it first so that a refusal or the dice can be seen.
 * @type {typeof button}
 */
export const closing = (text, action, options) =>
  button(
    text,
    () => {
      closeDialogs();
      return action();
    },
    options,
  );

/** @type {(title: string, options: HTMLElement[], note?: string) => void} */
export function pick(title, options, note = "") {
  form(title, () => ({ body: [hint(note), chips(title, options, "wide")] }))();
}

/**
 * @param {string} title
 * @param {{label?: string, value?: number, whole?: boolean, note?: string, verb?: string, other?: HTMLElement}} terms
 * @param {(value: number) => unknown} use
 */
export function askNumber(title, terms, use) {
  const { label = "Range in mu", note = "", verb = "OK", other } = terms;
  const draw = form(title, () => {
    const options = { className: "primary", disabled: pad.value === null };
    const accept = closing(verb, () => use(pad.value ?? 0), options);
    return { body: [hint(note), pad.box, pad.keys], actions: other ? [other, accept] : [accept] };
  });
  const pad = new NumberPad(label, draw, terms.value, terms.whole);
  draw();
}

/**
 * @param {Context} context
 * @param {{title: string, verb: string, from: string[], chosen?: string[], note?: string}} terms
 * @param {(tags: string[]) => unknown} use
 */
export function askUnits(context, { title, verb, from, chosen = [], note = "" }, use) {
  const draw = form(title, () => {
    const options = from.map((tag) => {
      const toggle = () => {
        chosen = toggled(chosen, tag);
        draw();
      };
      return button(unitLabel(context, tag), toggle, { key: tag, pressed: chosen.includes(tag) });
    });
    const accept = closing(verb, () => use(chosen), { className: "primary" });
    return { body: [hint(note), chips(title, options, "units")], actions: [accept] };
  });
  draw();
}

/** @type {(title: string, text: string, verb: string, action: () => unknown) => void} */
export function confirm(title, text, verb, action) {
  const go = closing(verb, action, { className: "primary", id: "confirm" });
  form(title, () => ({ body: [html("p", "", text)], actions: [go] }))();
}

/** @type {(text: string, action: () => unknown) => HTMLElement} */
export const nextButton = (text, action) =>
  button(text, action, { id: "next", key: "next", className: "primary" });

/** @param {string} selector */
export const bringIntoView = (selector) =>
  document.querySelector(`#decision ${selector}`)?.scrollIntoView({ block: "nearest" });
