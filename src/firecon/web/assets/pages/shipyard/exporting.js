// Downloading, printing, and copying as text.

import { html } from "../../../../draw/assets/dom.js";
import { call, request } from "../../ui/api.js";
import { askPaper, saveFile } from "../../ui/downloads.js";
import { ask, button, dialog, para } from "../../ui/widgets.js";
import { noteLists } from "./notes.js";
import { showStatus } from "./status.js";

/** @import { Document } from "#api" */

/**
 * @param {Document} item
 * @param {{format: string, paper?: string}} how
 */
async function download({ kind, keys }, how) {
  const answer = await request("POST", "/api/shipyard/export", { kind, keys, ...how });
  showStatus(`Downloaded ${await saveFile(answer)}.`);
}

/** @param {Document} item */
export function offerDownload(item) {
  const about = "TOML works on Firecon's command line and in scenarios. JSON is for ftShipBuilder.";
  const choices = [
    { title: "ftLibShip JSON", act: () => download(item, { format: "json" }) },
    { title: "TOML", look: "primary", act: () => download(item, { format: "toml" }) },
  ];
  ask(`Download ${item.keys.name}`, [html("p", "", about)], choices);
}

/** @param {Document} item */
export function offerPrint(item) {
  askPaper(item.keys.name, (paper) => download(item, { format: "pdf", paper }));
}

/** @param {Document} item */
export async function offerText({ kind, keys }) {
  const { text, notes } = await call("POST", "/api/shipyard/text", { kind, keys });
  const field = Object.assign(html("textarea", "post"), { readOnly: true, rows: 14, value: text });
  field.ariaLabel = "The text";
  const outcome = Object.assign(para("For a forum or a message. Import reads it back."), {
    role: "status",
  });
  async function copy() {
    field.select();
    try {
      await navigator.clipboard.writeText(text);
      outcome.textContent = "Copied.";
    } catch {
      // Plain HTTP on a network has no clipboard API.
      outcome.textContent = document.execCommand("copy") ? "Copied." : "Copy it by hand.";
    }
  }
  const body = [field, ...noteLists([{ title: "Not in the text", lines: notes }]), outcome];
  dialog(`${keys.name} as text`, body, [button("Copy", copy, { className: "primary" })]);
}
