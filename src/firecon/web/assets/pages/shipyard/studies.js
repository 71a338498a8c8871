// Taking a fleet to the page of studies.

import { html } from "../../../../draw/assets/dom.js";
import { sendTo } from "../../ui/send-to-page.js";
import { button, closeDialogs, dialog, para } from "../../ui/widgets.js";

const QUESTIONS = {
  gauntlet: "Test this fleet against the book fleets",
  fleets: "Set it against another fleet",
  optimise: "Find the best fleet to beat it",
};

/**
 * @param {import("../../ui/draft.js").Keys} keys a fleet's
 * @param {string} [id] if the library holds it as it is
 */
export function offerStudies(keys, id) {
  const choices = Object.entries(QUESTIONS).map(([question, title]) =>
    button(title, () => {
      closeDialogs();
      sendTo("studies", { kind: "fleet", keys, id }, `ask/${question}`);
    }),
  );
  const what = para("The computer fights many battles with it, and tells you how it did.");
  dialog(`Test ${keys.name}`, [what, html("div", "column", ...choices)]);
}
