// The shipyard: its tabs, its toolbar and its keys.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { call, messageOf } from "../../ui/api.js";
import { input, makeTabs } from "../../ui/forms.js";
import { openForMember } from "../../ui/page.js";
import { sendTo, takeFor } from "../../ui/send-to-page.js";
import { button, closeDialogs, complain, dialog } from "../../ui/widgets.js";
import { AnnotatedDraft } from "./annotated-draft.js";
import { chooseStart, makeDesigner } from "./designer.js";
import { editions } from "./editions.js";
import { offerDownload, offerPrint, offerText } from "./exporting.js";
import { offerFight } from "./fight.js";
import { BLANK_FLEET, makeFleetTab } from "./fleet.js";
import { importCode, offerImport } from "./importing.js";
import { makeFleetEditing } from "./in-fleet.js";
import { downloadLibrary, makeLibrary, offerRestore } from "./library.js";
import { linkedCode, offerLink } from "./links.js";
import { showNotes } from "./notes.js";
import { SavedItems } from "./saved.js";
import { showStatus } from "./status.js";
import { offerStudies } from "./studies.js";
import { makeSwap } from "./swap.js";

/** @import { Document, SavedEntry } from "#api" */

/** @param {string} id */
const tool = (id) => byId(id, HTMLButtonElement);

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (document.querySelector("dialog[open]")) return;
  if (event.ctrlKey || event.metaKey) {
    const id = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[
      event.key.toLowerCase()
    ];
    if (!id || tool(id).hidden) return;
    event.preventDefault();
    tool(id).click();
  } else if (event.key === "/" && !document.activeElement?.matches("input:read-write")) {
    event.preventDefault();
    input(element("fleet").hidden ? "part-search" : "ship-search").select();
  }
}

/** The tools that a narrow screen has no room for. */
function offerMore() {
  const tools = [...document.querySelectorAll(".edits")].map(({ id }) => tool(id));
  const choices = tools
    .filter((each) => !each.hidden && !each.offsetParent)
    .map((each) => {
      const press = () => {
        closeDialogs();
        each.click();
      };
      return button(each.textContent, press, { disabled: each.disabled });
    });
  dialog("More", [html("div", "column", ...choices)]);
}

openForMember(async (about) => {
  const { captains, host } = about;
  const savedItems = new SavedItems();
  const [start] = await Promise.all([call("GET", "/api/shipyard"), savedItems.refresh()]);
  editions.push(...start.editions);
  const drafts = {
    design: new AnnotatedDraft("design", start.blank),
    fleet: new AnnotatedDraft("fleet", BLANK_FLEET),
  };
  let draft = drafts.design;
  let saving = false;
  const showAdded = {
    design: makeSwap("design", "add-systems", "part-search"),
    fleet: makeSwap("fleet", "add-ships", "ship-search"),
  };

  function showTools() {
    tool("undo").disabled = draft.at === 0;
    tool("redo").disabled = draft.at === draft.steps.length - 1;
    const unsaved = savedItems.whyUnsaved(draft);
    tool("save").disabled = !unsaved;
    tool("save").textContent = unsaved ? "Save" : "Saved";
    showStatus(tool("save").hidden ? "" : unsaved);
    showNotes(tool("save").hidden ? [] : draft.annotations.notes);
  }

  const turnTo = makeTabs((tab) => {
    for (const { id } of document.querySelectorAll(".edits")) tool(id).hidden = tab === "library";
    for (const { id } of document.querySelectorAll(".keeps")) tool(id).hidden = tab !== "library";
    tool("odds").hidden = tab !== "design";
    tool("test").hidden = tab !== "fleet" || !host; // studies are the host's alone
    draft = tab === "fleet" ? drafts.fleet : drafts.design;
    scrollTo(0, 0);
    history.replaceState(null, "", `${location.pathname}#${tab}`);
    showTools();
  });

  /**
   * @param {Document} item
   * @param {SavedEntry} [entry]
   * @param {import("./annotated-draft.js").Notes[]} [notes]
   */
  function open({ kind, keys }, entry, notes = savedItems.importNotes.get(entry?.id ?? "") ?? []) {
    turnTo(kind);
    const unsaved = draft.at > 0 && !draft.isSaved;
    draft.open(keys, entry);
    draft.addNotes(...notes);
    showAdded[kind]();
    tool(`tab-${kind}`).focus();
    if (unsaved) showStatus("Undo brings back what you were working on.");
  }

  async function save() {
    if (saving) return;
    saving = true;
    await savedItems.save(draft).catch((error) => complain(error, "Not saved"));
    saving = false;
  }

  const actions = {
    new: () =>
      draft.kind === "fleet"
        ? open({ kind: "fleet", keys: BLANK_FLEET })
        : chooseStart(start, draft, savedItems),
    import: () => offerImport(savedItems, open, () => turnTo("library")),
    undo: () => draft.move(-1),
    redo: () => draft.move(1),
    save,
    "save-as": () => savedItems.offerSaveAs(draft),
    "copy-text": () => offerText(draft).catch(complain),
    share: () => offerLink(draft, about).catch(complain),
    odds: () => sendTo("odds", { kind: "design", keys: draft.keys }, ""),
    test: () => offerStudies(draft.keys, savedItems.whyUnsaved(draft) ? "" : draft.step.saved?.id),
    more: offerMore,
    dismiss: () => draft.annotate({ notes: undefined }),
    "download-library": () => downloadLibrary().catch(complain),
    "restore-library": () => offerRestore(savedItems),
    download: () => offerDownload(draft),
    print: () => offerPrint(draft),
    fight: () =>
      offerFight(draft, savedItems.entries, start.ships, captains["full-thrust"]).catch(complain),
  };
  for (const [id, action] of Object.entries(actions)) tool(id).addEventListener("click", action);
  const refresh = () => savedItems.refresh().catch((error) => showStatus(messageOf(error)));
  element("tabs").addEventListener("click", refresh);
  for (const each of Object.values(drafts)) each.listeners.push(showTools);
  savedItems.listeners.push(showTools);
  addEventListener("keydown", shortcut);
  addEventListener("focus", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());

  // The second click of a double click would land on the next row's button.
  element("design").addEventListener(
    "click",
    (event) => {
      const removes = event.target instanceof Element && event.target.matches(".remove");
      if (removes && event.detail > 1) event.stopPropagation();
    },
    { capture: true },
  );
  makeDesigner(start, drafts.design);
  makeFleetTab(start.ships, drafts.fleet, savedItems, makeFleetEditing(drafts, turnTo));
  makeLibrary(savedItems, drafts, open, host);

  function followAddress() {
    const code = linkedCode();
    turnTo(["fleet", "library"].find((tab) => location.hash === `#${tab}`) ?? "design");
    if (code === null) return;
    importCode(code, savedItems, open, () => turnTo("library")).catch((error) =>
      complain(error, "That link cannot be opened"),
    );
  }

  followAddress();
  addEventListener("hashchange", followAddress); // a link pasted over this page loads nothing
  element("shipyard").hidden = false;
  const sent = takeFor("shipyard");
  if (sent)
    open(
      sent,
      savedItems.entries.find(({ id }) => id === sent.id),
    );
});
