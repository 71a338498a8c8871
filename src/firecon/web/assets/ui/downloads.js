// Saving what the server sends as a file, and asking which paper to print on.

import { html } from "../../../draw/assets/dom.js";
import { ask, dialog, para } from "./widgets.js";

/** @type {(answer: Response, name: string) => string} */
const header = (answer, name) => answer.headers.get(name) ?? "";

/** @type {(answer: Response, name: string) => string[]} from a header of percent-encoded JSON */
export const listIn = (answer, name) => JSON.parse(decodeURIComponent(header(answer, name)));

/**
 * @param {Response} answer
 * @returns {Promise<string>} the file's name
 */
export async function saveBlob(answer) {
  const link = html("a", "");
  link.href = URL.createObjectURL(await answer.blob());
  link.download = decodeURIComponent(header(answer, "content-disposition").split("UTF-8''")[1]);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}

/** @type {typeof saveBlob} and shows what its format could not hold */
export async function saveFile(answer) {
  const name = await saveBlob(answer);
  const differences = listIn(answer, "firecon-notes").map((note) => para(note));
  if (differences.length) dialog("Downloaded, with these differences", differences);
  return name;
}

/**
 * @param {string} name
 * @param {(paper: string) => Promise<unknown>} print
 * @param {string[]} about what the PDF holds
 */
export function askPaper(name, print, ...about) {
  const choices = ["Letter", "A4"].map((title) => ({
    title,
    look: "primary",
    act: () => print(title.toLowerCase()),
  }));
  const lines = [...about, "A PDF to print, on which paper?"].map((line) => para(line));
  return ask(`Print ${name}`, lines, choices);
}
