// The shipyard: its tabs, its toolbar and its keys.

import { byId } from "../../../../draw/assets/dom.js";
import { call, messageOf } from "../../ui/api.js";
import { framePage } from "../../ui/navigation.js";
import { element, say } from "./controls.js";
import { chooseStart, makeDesigner } from "./designer.js";
import { tell } from "./dialog.js";
import { Draft } from "./draft.js";
import { offerFight } from "./fight.js";
import { BLANK_FLEET, makeFleetBuilder } from "./fleet.js";
import { offerDownload, offerImport, offerPrint } from "./import-export.js";
import { makeLibrary } from "./library.js";
import { SavedItems } from "./saved.js";

const TABS = ["design", "fleet", "library"];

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
    byId(element("fleet").hidden ? "part-search" : "ship-search", HTMLInputElement).select();
  }
}

/**
 * @param {import("./types.js").Stock} stock
 * @param {SavedItems} savedItems
 * @param {string[]} captains
 */
function run(stock, savedItems, captains) {
  const drafts = {
    design: new Draft("design", stock.blank),
    fleet: new Draft("fleet", BLANK_FLEET),
  };
  let draft = drafts.design;
  let saving = false;

  function showTools() {
    tool("undo").disabled = draft.at === 0;
    tool("redo").disabled = draft.at === draft.steps.length - 1;
    tool("save").disabled = draft.isSaved;
    tool("save").textContent = draft.isSaved ? "Saved" : "Save";
    const standing = draft.step.saved ? "Changed since it was saved." : "Not in the library yet.";
    say(draft.isSaved || tool("save").hidden ? "" : standing);
  }

  /** @param {string} tab */
  function turnTo(tab) {
    for (const name of TABS) {
      element(name).hidden = name !== tab;
      tool(`tab-${name}`).ariaSelected = `${name === tab}`;
      tool(`tab-${name}`).tabIndex = name === tab ? 0 : -1;
    }
    for (const { id } of document.querySelectorAll(".edits")) tool(id).hidden = tab === "library";
    draft = tab === "fleet" ? drafts.fleet : drafts.design;
    history.replaceState(null, "", `#${tab}`);
    showTools();
  }

  /**
   * @param {import("./types.js").Paper} paper
   * @param {import("./types.js").Entry} [entry]
   */
  function open({ kind, keys }, entry) {
    turnTo(kind);
    const unsaved = draft.at > 0 && !draft.isSaved;
    draft.open(keys, entry);
    tool(`tab-${kind}`).focus();
    if (unsaved) say("Undo brings back what you were working on.");
  }

  async function save() {
    if (saving) return;
    saving = true;
    await savedItems.save(draft).catch((error) => tell("Not saved", [messageOf(error)]));
    saving = false;
  }

  const actions = {
    new: () =>
      draft.kind === "fleet"
        ? open({ kind: "fleet", keys: BLANK_FLEET })
        : chooseStart(stock, draft, savedItems),
    import: () => offerImport(savedItems, open, () => turnTo("library")),
    undo: () => draft.move(-1),
    redo: () => draft.move(1),
    save,
    download: () => offerDownload(draft),
    print: () => offerPrint(draft),
    fight: () => offerFight(draft, savedItems.entries, stock.ships, captains),
  };
  for (const [id, action] of Object.entries(actions)) tool(id).addEventListener("click", action);
  const refresh = () => savedItems.refresh().catch((error) => say(messageOf(error)));
  for (const [place, tab] of TABS.entries()) {
    tool(`tab-${tab}`).addEventListener("click", () => {
      turnTo(tab);
      refresh();
    });
    tool(`tab-${tab}`).addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const next = tool(`tab-${TABS.at((place + step) % TABS.length)}`);
      next.click();
      next.focus();
    });
  }
  for (const each of Object.values(drafts)) each.listeners.push(showTools);
  addEventListener("keydown", shortcut);
  addEventListener("focus", refresh);

  makeDesigner(stock, drafts.design);
  makeFleetBuilder(stock, drafts.fleet, savedItems);
  makeLibrary(savedItems, drafts, open);
  turnTo(TABS.find((tab) => location.hash === `#${tab}`) ?? "design");
  element("shipyard").hidden = false;
}

async function start() {
  const about = await call("GET", "/api/about");
  element("guest").hidden = about.host;
  if (!about.host) return;
  const savedItems = new SavedItems();
  const [stock] = await Promise.all([call("GET", "/api/shipyard"), savedItems.refresh()]);
  run(stock, savedItems, about.captains["full-thrust"]);
}

framePage();
start().catch((error) => {
  element("trouble").textContent = messageOf(error);
});
