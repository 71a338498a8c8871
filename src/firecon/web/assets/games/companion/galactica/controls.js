// Controls for counters, hexes and shields.

import { html } from "../../../../../draw/assets/dom.js";
import { hexName } from "../../../../../draw/galactica/assets/hexes.js";
import { button } from "../../../ui/widgets.js";
import { FACINGS } from "../../galactica/controls.js";
import { captioned, closing, form, twoLines } from "../controls.js";

/** @import { Counter } from "./types.js" */

/** @param {Counter} unit */
export const tagOf = ({ card }) => html("b", `side-${card.side}`, card.tag);

/** @param {Counter} unit */
export const titleOf = ({ card }) => `${card.tag} ${card.name}`;

/** @param {{hex: number, facing?: number}} place */
export const pose = ({ hex, facing = 0 }) =>
  hex ? `${hexName(hex)}, facing ${FACINGS[facing][1]}` : "off the map";

/** @type {(unit: Counter, key: string, press: () => unknown) => HTMLElement} */
export function unitButton(unit, key, press) {
  const first = html("span", "", tagOf(unit), unit.fighters ? ` ×${unit.fighters}` : "");
  return button(twoLines(first, unit.card.name), press, { key: `${key} ${unit.card.tag}` });
}

/** @type {(label: string, names: string[], value: number | null, set: (n: number) => void) => HTMLElement} */
export function oneOf(label, names, value, set) {
  const options = names.map((name, n) =>
    button(name, () => set(n), { key: `${label} ${n}`, pressed: n === value }),
  );
  return captioned(label, options, "even");
}

export const FACING_NAMES = FACINGS.map(([, name]) => name);
const SHIELDS = ["ahead", "fore R", "aft R", "astern", "aft L", "fore L"];

/**
 * A dialog's last choice.
 * @type {(label: string, use: (shield: number) => unknown, disabled?: boolean) => HTMLElement}
 */
export function shieldButtons(label, use, disabled = false) {
  const options = SHIELDS.map((name, n) =>
    closing(twoLines(`#${n + 1}`, name), () => use(n), { key: `shield ${n + 1}`, disabled }),
  );
  return captioned(label, options, "even last");
}

/** @type {(title: string, verb: string, use: (place: {hex: number, facing: number}) => unknown) => void} */
export function askHex(title, verb, use) {
  /** @type {number | null} */
  let facing = null;
  let digits = "";
  const field = Object.assign(html("input", ""), { inputMode: "none", maxLength: 4 });
  /** @param {string} text */
  function write(text) {
    field.value = digits = text.replace(/\D/g, "").slice(0, 4);
    draw();
  }
  field.addEventListener("input", () => write(field.value));
  field.dataset.key = "hex";
  const draw = form(title, () => {
    const keys = [..."12345⌫67890"].map((key) =>
      button(key, () => write(key === "⌫" ? digits.slice(0, -1) : digits + key), {
        key: `key ${key}`,
        label: key === "⌫" ? "Delete the last digit" : undefined,
        tabIndex: -1,
      }),
    );
    const facings = oneOf("Facing", FACING_NAMES, facing, (chosen) => {
      facing = chosen;
      draw();
    });
    const options = { className: "primary", disabled: digits.length < 3 || facing === null };
    return {
      body: [
        html("label", "number-box", html("span", "hint", "Hex, such as 0815"), field),
        html("div", "chips number-keys", ...keys),
        facings,
      ],
      actions: [closing(verb, () => use({ hex: +digits, facing: facing ?? 0 }), options)],
    };
  });
  draw();
}
