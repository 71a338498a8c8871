// The library's lists: open, rename, copy and delete.

import { html } from "../../../../draw/assets/dom.js";
import { messageOf } from "../../ui/api.js";
import { button, figure, several, titled } from "../lobby/parts.js";
import { box, element, refill } from "./controls.js";
import { ask, tell } from "./dialog.js";

/** @typedef {import("./types.js").Entry} Entry */

/**
 * @param {import("./saved.js").SavedItems} savedItems
 * @param {Record<string, import("./draft.js").Draft>} drafts by kind
 * @param {(paper: import("./types.js").Paper, entry?: Entry) => void} open
 */
export function makeLibrary(savedItems, drafts, open) {
  /** @param {Entry} entry */
  function rename({ id, kind, keys, revision }) {
    const input = box("New name", keys.name, () => {}, "text");
    const act = async () => {
      const body = { kind, revision, keys: { ...keys, name: input.value } };
      const renamed = await savedItems.send("PUT", `/${id}`, body);
      const draft = drafts[kind];
      if (draft.step.saved?.id !== id || draft.step.saved.revision !== revision) return;
      // The open draft follows, or its next save would be taken for a stale one.
      const clean = draft.isSaved;
      draft.change((open) => Object.assign(open, { name: renamed.keys.name }));
      draft.markSaved({ ...draft.step, text: clean ? draft.step.text : "" }, renamed);
    };
    ask(`Rename ${keys.name}`, [input], [{ title: "Rename", look: "primary", act }]);
    input.select();
  }

  /** @param {Entry} entry */
  function copy({ kind, keys }) {
    const name = `${[...keys.name].slice(0, 110).join("")} (copy)`;
    savedItems
      .send("POST", "", { kind, keys: { ...keys, name } })
      .catch((error) => tell("Not copied", [messageOf(error)]));
  }

  /** @param {Entry} entry */
  function remove({ id, kind, keys, revision }) {
    const act = async () => {
      await savedItems.send("DELETE", `/${id}?revision=${revision}`);
      drafts[kind].forget(id);
    };
    const warning = html(
      "p",
      "",
      "It goes for good. Fleets and games that use it keep their copy.",
    );
    ask(`Delete ${keys.name}?`, [warning], [{ title: "Delete", look: "danger", act }], "Keep it");
  }

  /** @param {Entry} entry */
  function row(entry) {
    const { keys } = entry;
    const facts = [
      keys.ships ? several(keys.ships.length, "ship") : `mass ${keys.mass}`,
      `${figure(entry.npv)} NPV`,
      `${figure(entry.cpv)} CPV`,
      entry.playable ? "" : "cannot fight",
      new Date(entry.updated * 1000).toLocaleDateString(),
    ];
    return html(
      "li",
      "fleet-ship line",
      titled(keys.name, facts.filter(Boolean).join(" · ")),
      button("Open", `Open ${keys.name}`, () => open(entry, entry)),
      button("Rename", `Rename ${keys.name}`, () => rename(entry)),
      button("Copy", `Copy ${keys.name}`, () => copy(entry)),
      button("Delete", `Delete ${keys.name}`, () => remove(entry)),
    );
  }

  function show() {
    for (const kind of Object.keys(drafts)) {
      const rows = savedItems.entries.filter((entry) => entry.kind === kind).map(row);
      const none = html("li", "empty", `None yet. Save a ${kind}, or import one.`);
      refill(element(`saved-${kind}`), rows.length ? rows : [none]);
    }
  }
  savedItems.listeners.push(show);
  show();
}
