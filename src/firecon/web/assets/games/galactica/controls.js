// Form controls. Each has a key, by which the focus finds it again when the form is redrawn.

import { html } from "../../../../draw/assets/dom.js";
import { stepper } from "../../ui/forms.js";
import { button as pageButton } from "../../ui/widgets.js";

/** @import { Child } from "../../../../draw/assets/dom.js" */
/** @import { Editor } from "./types.js" */

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => html("div", "controls", ...children);

/**
 * A stepper with a word before it.
 * @type {(word: string, ...rest: Parameters<typeof stepper>) => HTMLElement}
 */
export const namedStepper = (word, ...rest) => row(word, stepper(...rest));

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
export const button = (key, label, press, state) => pageButton(label, press, { key, ...state });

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
export const nameOf = ({ choices, units }, unit) =>
  `${choices.tags[unit]} ${units[unit]?.card.name ?? ""}`;

/** @type {[number, string][]} */
export const FACINGS = ["A ↑", "B ↗", "C ↘", "D ↓", "E ↙", "F ↖"].map((name, n) => [n, name]);

/**
 * At random, so that a tag does not tell the enemy how many flights there are.
 * @param {number[]} spare
 */
export const drawAmbusher = (spare) =>
  spare[crypto.getRandomValues(new Uint32Array(1))[0] % spare.length];
