// Importing, downloading and printing.

import { html } from "../../../../draw/assets/dom.js";
import { call, request } from "../../ui/api.js";
import { button, several, titled } from "../lobby/parts.js";
import { read } from "../lobby/upload.js";
import { say } from "./controls.js";
import { ask, tell } from "./dialog.js";

/** @typedef {import("./types.js").Paper} Paper */
/** @typedef {import("./saved.js").SavedItems} SavedItems */

/**
 * @param {Paper} paper
 * @param {{format: string, paper?: string}} how
 */
async function download({ kind, keys }, how) {
  const answer = await request("POST", "/api/shipyard/export", { kind, keys, ...how });
  const header = (/** @type {string} */ name) => answer.headers.get(name) ?? "";
  const link = html("a", "");
  link.href = URL.createObjectURL(await answer.blob());
  link.download = decodeURIComponent(header("content-disposition").split("UTF-8''")[1]);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  say(`Downloaded ${link.download}.`);
  const notes = JSON.parse(decodeURIComponent(header("firecon-notes")));
  if (notes.length) tell("Downloaded, with these differences", notes);
}

/** @param {Paper} paper */
export function offerDownload(paper) {
  const about = "TOML works on Firecon's command line and in scenarios. JSON is for ftLibShip.";
  const choices = [
    { title: "ftLibShip JSON", act: () => download(paper, { format: "json" }) },
    { title: "TOML", look: "primary", act: () => download(paper, { format: "toml" }) },
  ];
  ask(`Download ${paper.keys.name}`, [html("p", "", about)], choices);
}

/** @param {Paper} paper */
export function offerPrint(paper) {
  const choices = ["Letter", "A4"].map((title) => ({
    title,
    look: "primary",
    act: () => download(paper, { format: "pdf", paper: title.toLowerCase() }),
  }));
  ask(`Print ${paper.keys.name}`, [html("p", "", "A PDF to print, on which paper?")], choices);
}

/**
 * @param {{document: Paper, notes: string[], problems: string[]}[]} arrivals
 * @param {SavedItems} savedItems
 * @param {(paper: Paper) => void} open
 * @param {() => void} saved
 */
function showImported(arrivals, savedItems, open, saved) {
  const cards = arrivals.map(({ document: paper, notes, problems }) => {
    const { name, ships, mass } = paper.keys;
    const opener = button("Open", `Open ${name}`, () => {
      dialog.close();
      open(paper);
    });
    const facts = ships ? several(ships.length, "ship") : `mass ${mass}`;
    const remarks = (notes.length ? notes : ["Read with no changes."]).map((n) =>
      html("p", "aside", n),
    );
    const top = html("div", "line", titled(name, facts), opener);
    return html("div", "fleet-ship", top, ...remarks, html("p", "fault", problems.join("\n")));
  });
  const unsaved = [...arrivals];
  const act = async () => {
    // Last first, since the library lists the latest at the top.
    for (; unsaved.length; unsaved.pop())
      await savedItems.send("POST", "", unsaved.at(-1)?.document);
    saved();
    say("Saved in the library.");
  };
  const keep = { title: "Save in the library", look: "primary", act };
  const dialog = ask("Ready to import", [html("div", "arrivals scrolls", ...cards)], [keep]);
}

/**
 * @param {SavedItems} savedItems
 * @param {(paper: Paper) => void} open
 * @param {() => void} saved
 */
export function offerImport(savedItems, open, saved) {
  const file = html("input", "");
  file.type = "file";
  file.accept = ".toml,.json,.txt";
  const pasted = html("textarea", "");
  pasted.rows = 5;
  const act = async () => {
    const chosen = file.files?.[0];
    if (!chosen && !pasted.value.trim()) throw new Error("Choose a file, or paste something.");
    const sent = chosen ? await read(chosen) : { name: "Pasted", text: pasted.value };
    showImported(await call("POST", "/api/shipyard/import", sent), savedItems, open, saved);
  };
  const body = [
    html("label", "stack", "A ship or fleet file, Firecon's or ftLibShip's", file),
    html("label", "stack", "Or paste a share code, a link or a file's text", pasted),
  ];
  const dialog = ask("Import", body, [{ title: "Read it", look: "primary", act }]);
  pasted.addEventListener("input", () => {
    file.value = "";
  });
  file.addEventListener("change", () => {
    /** @type {HTMLElement | null} */ (dialog.querySelector(".primary"))?.click();
  });
}
