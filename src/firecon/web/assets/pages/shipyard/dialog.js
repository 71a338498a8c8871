// Asking a question over the page.

import { html } from "../../../../draw/assets/dom.js";
import { messageOf } from "../../ui/api.js";

/**
 * @typedef {object} Choice
 * @property {string} title
 * @property {() => unknown} act if it throws, the dialog stays open and says why
 * @property {string} [look]
 */

/**
 * @param {string} title
 * @param {(Node | string)[]} body
 * @param {Choice[]} choices
 */
export function ask(title, body, choices, leave = "Cancel") {
  const fault = html("p", "fault");
  fault.role = "alert";
  const cancel = html("button", "", leave);
  cancel.addEventListener("click", () => dialog.close());
  const buttons = choices.map(({ title, act, look }) => {
    const button = html("button", look ?? "", title);
    button.addEventListener("click", async () => {
      for (const each of buttons) each.disabled = true;
      try {
        await act();
        dialog.close();
      } catch (error) {
        fault.textContent = messageOf(error);
      }
      for (const each of buttons) each.disabled = false;
    });
    return button;
  });
  const actions = html("div", "actions", cancel, ...buttons);
  const dialog = html("dialog", "", html("h2", "", title), ...body, fault, actions);
  dialog.ariaLabel = title;
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("keydown", (event) => {
    const inField = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (event.key !== "Enter" || !inField) return;
    event.preventDefault();
    buttons.at(-1)?.click();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
export function tell(title, lines) {
  const paragraphs = lines.map((line) => html("p", "", line));
  ask(title, paragraphs, [], "Close");
}
