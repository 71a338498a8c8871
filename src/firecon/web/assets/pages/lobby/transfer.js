// Exporting everything as one file, and importing such a file.

import { html } from "../../../../draw/assets/dom.js";
import { inWords, several } from "../../../../draw/assets/format.js";
import { call, messageOf, request } from "../../ui/api.js";
import { listIn, saveBlob } from "../../ui/downloads.js";
import { ask, button, dialog, para } from "../../ui/widgets.js";
import { isPassed, markPassed } from "../lessons/progress.js";

const LIMIT = 100; // MB. A browser should not send a film to be told that it is too large

/** @type {(title: string, counts: string[]) => HTMLElement[]} */
const line = (title, counts) =>
  counts.length ? [para(html("b", "", `${title}: `), `${inWords(counts)}.`)] : [];

async function exportEverything() {
  const lessons = (await call("GET", "/api/lessons")).map(({ name }) => name).filter(isPassed);
  const answer = await request("POST", "/api/export", { lessons });
  const [holds, leftOut] = [listIn(answer, "firecon-holds"), listIn(answer, "firecon-notes")];
  if (!holds.length) throw new Error(["There is nothing to export yet.", ...leftOut].join("\n"));
  dialog("Exported", [
    ...line(await saveBlob(answer), holds),
    ...leftOut.map((note) => para(note)),
    html("p", "dim", "It shows both sides of the games in it, so keep it to yourself."),
  ]);
}

/** @type {(file: File, changed: () => unknown) => Promise<void>} */
async function importEverything(file, changed) {
  if (file.size > LIMIT * 1e6) throw new Error(`${file.name} is over the limit of ${LIMIT} MB.`);
  const { added, updated, already, notes, lessons } = await call("POST", "/api/import", file);
  const passed = lessons.filter((name) => !isPassed(name));
  for (const name of passed) markPassed(name);
  if (passed.length) added.push(several(passed.length, "passed lesson"));
  await changed();
  dialog(added.length || updated.length ? "Imported" : "Nothing new", [
    ...line("Added", added),
    ...line("Brought up to date", updated),
    ...line("Here already", already),
    ...notes.map((note) => para(note)),
  ]);
}

/**
 * @param {boolean} host only the host may import
 * @param {() => unknown} changed
 */
export function offerTransfer(host, changed) {
  const picker = Object.assign(html("input", ""), { type: "file", accept: ".json", hidden: true });
  const status = Object.assign(html("p", "dim"), { role: "status" });
  /** @type {(doing: string, work: () => Promise<void>) => Promise<void>} */
  const saying = (doing, work) => {
    status.textContent = doing;
    return work().finally(() => status.replaceChildren());
  };
  const body = [
    para(
      "One file carries your games, companion battles, campaigns, ships, studies and passed " +
        "lessons to another browser, or to Firecon on a computer.",
    ),
    para(
      host
        ? "Importing adds to what is here, and loses nothing."
        : "On this server, only its host can import one.",
    ),
    picker,
    status,
  ];
  const act = () => saying("Exporting…", exportEverything);
  const question = ask("Export or import", body, [{ title: "Export", look: "primary", act }]);
  const fault = /** @type {HTMLElement} */ (question.querySelector(".fault"));
  const importer = button("Import…", () => picker.click(), { hidden: !host });
  question.querySelector(".primary")?.before(importer);
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    [importer.disabled, fault.textContent] = [true, ""];
    await saying("Importing…", () => importEverything(file, changed)).catch((error) => {
      fault.textContent = `${messageOf(error)}\nNothing was imported.`;
    });
    [importer.disabled, picker.value] = [false, ""];
  });
}
