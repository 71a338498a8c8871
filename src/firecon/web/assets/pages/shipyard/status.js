// The toolbar's one line of news, which the next change replaces.

import { element } from "../../../../draw/assets/dom.js";

/** @param {string} text */
export function showStatus(text) {
  element("status").textContent = element("status").title = text;
}
