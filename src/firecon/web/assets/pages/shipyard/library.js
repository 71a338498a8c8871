// The library's lists, and downloading and restoring it whole.

import { element, html } from "../../../../draw/assets/dom.js";
import { figure, several } from "../../../../draw/assets/format.js";
import { call, request } from "../../ui/api.js";
import { saveFile } from "../../ui/downloads.js";
import { box, refill } from "../../ui/forms.js";
import { anchor, ask, button, complain, dialog, para, titled } from "../../ui/widgets.js";
import { editionOf } from "./editions.js";
import { noteLists } from "./notes.js";
import { nameOfCopy } from "./saved.js";
import { showStatus } from "./status.js";
import { offerStudies } from "./studies.js";

/** @import { Document, SavedEntry } from "#api" */

export async function downloadLibrary() {
  showStatus(`Downloaded ${await saveFile(await request("GET", "/api/library/export"))}.`);
}

/** @param {import("./saved.js").SavedItems} savedItems */
export function offerRestore(savedItems) {
  const picker = Object.assign(html("input", ""), { type: "file", accept: ".json" });
  async function act() {
    const file = picker.files?.[0];
    if (!file) throw new Error("Choose a file.");
    const restored = await call("POST", "/api/library/restore", file);
    const { added = [], already, notes = [], problems = [] } = restored;
    await savedItems.refresh();
    const outcome = para(`Added ${added.length}. The library had ${already} already.`);
    const lists = noteLists([
      { title: "Left out", lines: problems },
      { title: "Notes", lines: notes },
      { title: "Added", lines: added },
    ]);
    dialog("Restored", [outcome, html("div", "imported scrolls", ...lists)]);
  }
  const body = [
    para("The file's ships and fleets are added to your library. Nothing is changed or deleted."),
    html("label", "stack", "A file from “Download the library”", picker),
  ];
  ask("Restore the library", body, [{ title: "Restore", look: "primary", act }]);
}

/**
 * @param {import("./saved.js").SavedItems} savedItems
 * @param {Record<string, import("../../ui/draft.js").Draft>} drafts by kind
 * @param {(item: Document, entry?: SavedEntry) => void} open
 * @param {boolean} host who alone may run studies
 */
export function makeLibrary(savedItems, drafts, open, host) {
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
    savedItems
      .add({ kind, keys: { ...keys, name: nameOfCopy(keys.name) } })
      .catch((error) => complain(error, "Not copied"));
  }

  /** @param {SavedEntry} entry */
  function remove({ id, kind, keys, revision }) {
    const act = async () => {
      await savedItems.remove(id, revision);
      drafts[kind].forget(id);
    };
    const warning = para("This cannot be undone. Fleets and games that use it keep their copy.");
    ask(`Delete ${keys.name}?`, [warning], [{ title: "Delete", look: "danger", act }], "Keep it");
  }

  /** @param {SavedEntry} entry */
  function row(entry) {
    const { keys } = entry;
    const priced = [`${figure(entry.npv)} NPV`, `${figure(entry.cpv)} CPV`];
    const facts = [
      editionOf(keys).name,
      keys.ships ? several(keys.ships.length, "ship") : `mass ${keys.mass}`,
      ...(entry.readable ? priced : ["needs rules that are not used here"]),
      entry.playable ? "" : "cannot fight",
      new Date(entry.updated * 1000).toLocaleDateString(),
    ];
    const actions = { Open: () => open(entry, entry), Rename: rename, Copy: copy, Delete: remove };
    const buttons = Object.entries(actions).map(([verb, act]) =>
      button(verb, () => act(entry), { label: `${verb} ${keys.name}` }),
    );
    const odds = anchor(`odds-${entry.id}`, "Odds", `/odds?ship=${entry.reference}`);
    odds.ariaLabel = `Odds for ${keys.name}`;
    const test = button("Test…", () => offerStudies(keys, entry.id), {
      label: `Test ${keys.name}`,
    });
    const tests = host ? [test] : [];
    const links = entry.readable ? (entry.kind === "design" ? [odds] : tests) : [];
    const what = titled(keys.name, facts.filter(Boolean).join(" · "));
    return html("li", "fleet-ship row line", what, html("div", "row", ...buttons, ...links));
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
