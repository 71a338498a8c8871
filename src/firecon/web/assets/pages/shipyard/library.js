// The library's lists: open, rename, copy and delete.

import { element, html } from "../../../../draw/assets/dom.js";
import { figure, several } from "../../../../draw/assets/format.js";
import { box, refill } from "../../ui/forms.js";
import { ask, button, complain, para, titled } from "../../ui/widgets.js";

/** @import { Document, SavedEntry } from "#api" */

/**
 * @param {import("./saved.js").SavedItems} savedItems
 * @param {Record<string, import("../../ui/draft.js").Draft>} drafts by kind
 * @param {(item: Document, entry?: SavedEntry) => void} open
 */
export function makeLibrary(savedItems, drafts, open) {
  /** @param {SavedEntry} entry */
  function rename({ id, kind, keys, revision }) {
    const field = box("New name", keys.name, undefined, "text");
    const act = async () => {
      const body = { kind, revision, keys: { ...keys, name: field.value } };
      const renamed = await savedItems.replace(id, body);
      const draft = drafts[kind];
      if (draft.step.saved?.id !== id || draft.step.saved.revision !== revision) return;
      // The open draft follows, or its next save would be taken for a stale one.
      const clean = draft.isSaved;
      draft.change((open) => Object.assign(open, { name: renamed.keys.name }));
      draft.markSaved({ ...draft.step, text: clean ? draft.step.text : "" }, renamed);
    };
    ask(`Rename ${keys.name}`, [field], [{ title: "Rename", look: "primary", act }]);
    field.select();
  }

  /** @param {SavedEntry} entry */
  function copy({ kind, keys }) {
    const name = `${[...keys.name].slice(0, 110).join("")} (copy)`;
    savedItems
      .add({ kind, keys: { ...keys, name } })
      .catch((error) => complain(error, "Not copied"));
  }

  /** @param {SavedEntry} entry */
  function remove({ id, kind, keys, revision }) {
    const act = async () => {
      await savedItems.remove(id, revision);
      drafts[kind].forget(id);
    };
    const warning = para("It goes for good. Fleets and games that use it keep their copy.");
    ask(`Delete ${keys.name}?`, [warning], [{ title: "Delete", look: "danger", act }], "Keep it");
  }

  /** @param {SavedEntry} entry */
  function row(entry) {
    const { keys } = entry;
    const facts = [
      keys.ships ? several(keys.ships.length, "ship") : `mass ${keys.mass}`,
      `${figure(entry.npv)} NPV`,
      `${figure(entry.cpv)} CPV`,
      entry.playable ? "" : "cannot fight",
      new Date(entry.updated * 1000).toLocaleDateString(),
    ];
    const actions = { Open: () => open(entry, entry), Rename: rename, Copy: copy, Delete: remove };
    const buttons = Object.entries(actions).map(([verb, act]) =>
      button(verb, () => act(entry), { label: `${verb} ${keys.name}` }),
    );
    const what = titled(keys.name, facts.filter(Boolean).join(" · "));
    return html("li", "fleet-ship row line", what, ...buttons);
  }

  function show() {
    for (const kind of Object.keys(drafts)) {
      const rows = savedItems.entries.filter((entry) => entry.kind === kind).map(row);
      refill(element(`saved-${kind}`), rows, `None yet. Save a ${kind}, or import one.`);
    }
  }
  savedItems.listeners.push(show);
  show();
}
