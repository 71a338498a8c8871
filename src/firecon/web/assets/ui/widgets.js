// Buttons, dialogs and links to copy.

import { html } from "../../../draw/assets/dom.js";
import { messageOf } from "./api.js";

/** @import { Child } from "../../../draw/assets/dom.js" */

/**
 * A button whose action, if it fails, says why.
 * @param {string} id
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [className]
 */
export function button(id, label, action, className = "") {
  const element = html("button", className, label);
  if (id) element.id = id;
  element.addEventListener("click", async () => {
    try {
      await action();
    } catch (error) {
      complain(error);
    }
  });
  return element;
}

/** @type {(id: string, label: string, href: string, className?: string) => HTMLElement} */
export const anchor = (id, label, href, className = "") =>
  Object.assign(html("a", `button ${className}`, label), { id, href });

/** @param {Child[]} children */
export const para = (...children) => html("p", "", ...children);

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) {
    open.close();
    open.remove();
  }
}

/**
 * @param {string} title
 * @param {Child[]} body
 * @param {HTMLElement[]} [actions]
 * @param {string} [leave] the label of the button that closes it
 */
export function dialog(title, body, actions = [], leave = "Close") {
  closeDialogs();
  const close = button("close-dialog", leave, closeDialogs);
  const row = html("div", "actions", close, ...actions);
  const element = html("dialog", "", html("h2", "", title), ...body, row);
  element.ariaLabel = title;
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  close.focus({ preventScroll: true });
}

/** @param {unknown} error */
export function complain(error) {
  dialog("That did not work", [html("p", "error", messageOf(error))]);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} url
 */
export function copyable(id, label, url) {
  const field = Object.assign(html("input", ""), { id, readOnly: true, value: url });
  field.ariaLabel = label;
  field.addEventListener("focus", () => field.select());
  const copy = button("", "Copy", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(url);
      copy.textContent = "Copied";
    } catch {
      // Plain HTTP on a network has no clipboard API.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    }
  });
  return html("div", "link", field, copy);
}
