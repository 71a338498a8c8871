// Small things that the shipyard's modules share.

import { byId, html } from "../../../../draw/assets/dom.js";
import { call, messageOf } from "../../ui/api.js";

/** @param {string} id */
export const element = (id) => byId(id, HTMLElement);

/** @param {string} text */
export function say(text) {
  element("status").textContent = element("status").title = text;
}

/**
 * @param {string} label
 * @param {string | number} value
 * @param {(text: string) => void} typed
 */
export function box(label, value, typed, type = "number") {
  const input = html("input", "");
  input.type = type;
  input.ariaLabel = input.title = label;
  input.value = `${value}`;
  if (type === "number") input.min = "1";
  else input.maxLength = 120;
  input.addEventListener("input", () => typed(input.value));
  return input;
}

/**
 * Redraw a list, and leave the keyboard where it was.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function refill(list, rows) {
  const active = document.activeElement;
  const place = [...list.children].findIndex((row) => row.contains(active));
  list.replaceChildren(...rows);
  if (place < 0) return;
  const controls = rows[Math.min(place, rows.length - 1)]?.querySelectorAll("[aria-label]") ?? [];
  const same = [...controls].find((control) => control.ariaLabel === active?.ariaLabel);
  (same instanceof HTMLElement || same instanceof SVGElement ? same : list).focus();
}

/**
 * Asks the server about a draft, one request at a time, and shows only the latest answer.
 * @param {import("./draft.js").Draft} draft
 * @param {(answer: any) => void} show
 * @param {(message: string) => void} complain
 */
export function consult(draft, show, complain) {
  const panel = element(draft.kind);
  return async () => {
    if (panel.ariaBusy === "true") return;
    panel.ariaBusy = "true";
    let asked;
    while (asked !== draft.step.text) {
      asked = draft.step.text;
      try {
        const answer = await call("POST", `/api/shipyard/${draft.kind}`, { keys: draft.keys });
        if (asked === draft.step.text) show(answer);
      } catch (error) {
        if (asked === draft.step.text) complain(messageOf(error));
      }
    }
    panel.ariaBusy = "false";
  };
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
