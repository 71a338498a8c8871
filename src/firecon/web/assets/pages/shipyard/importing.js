// Importing: what was read, and what to do with it.

import { html } from "../../../../draw/assets/dom.js";
import { several } from "../../../../draw/assets/format.js";
import { call, readFiles } from "../../ui/api.js";
import { menu } from "../../ui/forms.js";
import { ask, button, closeDialogs, titled } from "../../ui/widgets.js";
import { editionOf, editions } from "./editions.js";
import { noteLists } from "./notes.js";
import { showStatus } from "./status.js";

/** @import { Document, Imported } from "#api" */
/** @import { Notes } from "./annotated-draft.js" */
/** @import { SavedItems } from "./saved.js" */
/** @typedef {(item: Document, entry: undefined, notes: Notes[]) => void} Opener */

const MOST_PASTED = 400_000; // bytes of a file that are put in the box for mending

/** The last text, if it may be wanted again: for its other ships, or to mend a line. */
let unfinished = "";

/** @type {(imported: Imported) => Notes[]} */
const notesOf = ({ left_out, notes, unread }) => [
  { title: "Left out", lines: left_out },
  { title: "Not understood", lines: unread },
  { title: "Assumed or changed", lines: notes.filter((note) => !unread.includes(note)) },
];

/** @type {(imported: Imported, opener: HTMLElement | string) => HTMLElement} */
function card(imported, opener) {
  const { keys } = imported.document;
  const { name } = editionOf(keys);
  const facts = [name, keys.ships ? several(keys.ships.length, "ship") : keys.type];
  const top = html("div", "row line", titled(keys.name, facts.filter(Boolean).join(" · ")), opener);
  const { problems } = imported;
  const [, ...notes] = notesOf(imported); // what was left out is among the problems
  const exact = !imported.notes.length && !imported.left_out.length;
  const understood = {
    title: exact ? "Read with no changes" : "Understood",
    lines: imported.understood,
  };
  // A fleet's ships would push its notes out of sight.
  const lists = noteLists(keys.ships ? [...notes, understood] : [understood, ...notes]);
  return html("div", "fleet-ship", top, html("p", "fault", problems.join("\n")), ...lists);
}

/**
 * @param {Imported[]} imported
 * @param {SavedItems} savedItems
 * @param {Opener} open
 * @param {() => void} saved
 */
function showImported(imported, savedItems, open, saved) {
  /** @param {Imported} one */
  const opening = (one) => () => {
    closeDialogs();
    open(one.document, undefined, notesOf(one));
  };
  const alone = imported.length === 1;
  const cards = imported.map((one) => {
    const label = `Open ${one.document.keys.name}`;
    return card(one, button("Open", opening(one), { label, className: alone ? "primary" : "" }));
  });
  const unsaved = [...imported];
  const act = async () => {
    // Last first, since the library lists the latest at the top.
    for (; unsaved.length; unsaved.pop()) {
      const one = unsaved[unsaved.length - 1];
      savedItems.importNotes.set((await savedItems.add(one.document)).id, notesOf(one));
    }
    saved();
    showStatus("Saved in the library.");
  };
  const keep = { title: "Save in the library", look: alone ? "" : "primary", act };
  const list = Object.assign(html("div", "imported scrolls", ...cards), { tabIndex: 0 });
  const mend = { title: "Mend the text", act: () => offerImport(savedItems, open, saved) };
  const flawed = imported.some(({ unread, left_out }) => unread.length || left_out.length);
  ask("Ready to import", [list], flawed && unfinished ? [mend, keep] : [keep]);
}

/**
 * @param {string} code from a link
 * @param {SavedItems} savedItems
 * @param {Opener} open
 * @param {() => void} saved
 */
export async function importCode(code, savedItems, open, saved) {
  const order = { name: "The link", text: code.replaceAll(" ", "+") };
  if (!/^(FC\d|N4).{20}/.test(code)) throw new Error("Part of the link is missing. Copy it again.");
  unfinished = "";
  showImported(await call("POST", "/api/shipyard/import", order), savedItems, open, saved);
}

/**
 * @param {SavedItems} savedItems
 * @param {Opener} open
 * @param {() => void} saved
 */
export function offerImport(savedItems, open, saved) {
  const file = Object.assign(html("input", ""), { type: "file", accept: ".toml,.json,.txt" });
  const pasted = Object.assign(html("textarea", ""), { rows: 8, value: unfinished });
  /** @type {[string, string][]} */
  const names = editions.map(({ key, name }, place) => [
    key,
    place ? name : `${name}, if it has all the ship's systems`,
  ]);
  const edition = menu("Edition, if the text gives none", names, editions[0].key);
  const act = async () => {
    const [chosen] = await readFiles(file);
    if (!chosen && !pasted.value.trim()) throw new Error("Choose a file, or paste something.");
    const sent = chosen ?? { name: "Pasted", text: pasted.value };
    const order = { ...sent, edition: edition.value };
    const picked = file.files?.[0];
    if (picked) pasted.value = picked.size <= MOST_PASTED ? await picked.text() : "";
    file.value = ""; // if it is refused, its text can be mended in the box
    const imported = await call("POST", "/api/shipyard/import", order);
    const whole =
      imported.length === 1 && !imported[0].unread.length && !imported[0].left_out.length;
    unfinished = whole ? "" : pasted.value;
    showImported(imported, savedItems, open, saved);
  };
  const body = [
    html(
      "label",
      "stack",
      "Paste a forum post, a list of ships, a share code, a link or a file's text",
      pasted,
    ),
    html("label", "stack", "Edition, if the text gives none", edition),
    html("label", "stack", "Or open a text, Firecon or ftShipBuilder file", file),
  ];
  const question = ask("Import", body, [{ title: "Read it", look: "primary", act }]);
  pasted.focus();
  pasted.select();
  file.addEventListener("change", () => {
    /** @type {HTMLElement | null} */ (question.querySelector(".primary"))?.click();
  });
}
