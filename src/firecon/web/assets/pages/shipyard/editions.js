// Which edition a ship or a fleet follows, and converting it to the other.

import { call } from "../../ui/api.js";
import { complain } from "../../ui/widgets.js";
import { showStatus } from "./status.js";

/** @import { Edition } from "#api" */
/** @import { Keys } from "../../ui/draft.js" */
/** @import { AnnotatedDraft } from "./annotated-draft.js" */

/** @type {Edition[]} the server's. The first is that of whatever states none */
export const editions = [];

/** @param {Keys} keys a ship's or a fleet's */
export const editionOf = (keys) => editions.find(({ key }) => key === keys.edition) ?? editions[0];

/**
 * One step, which Undo takes back with its notes.
 * @param {AnnotatedDraft} draft
 * @param {string} edition
 * @returns {Promise<void>}
 */
export async function convert(draft, edition) {
  const { kind, keys, step } = draft;
  const converted = await call("POST", "/api/shipyard/convert", { kind, keys, edition });
  if (draft.step.text !== step.text) return convert(draft, edition); // it was edited meanwhile
  draft.push({ ...draft.step, text: JSON.stringify(converted.keys) }, "");
  draft.addNotes({ title: "Changed by the conversion", lines: converted.changes });
  if (!converted.changes.length) showStatus("Converted. Nothing had to change.");
}

/**
 * @param {HTMLSelectElement} control
 * @param {AnnotatedDraft} draft
 */
export function makeEditionSwitch(control, draft) {
  control.append(...editions.map(({ key, name }) => new Option(name, key)));
  const show = () => {
    control.value = editionOf(draft.keys).key;
  };
  control.addEventListener("change", () =>
    convert(draft, control.value).catch((error) => {
      show();
      complain(error, "Not converted");
    }),
  );
  draft.listeners.push(show);
  show();
}
