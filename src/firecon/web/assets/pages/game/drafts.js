// Each seat's unfinished order, kept in the browser so that it outlasts a reload.

import { load, store } from "../../ui/storage.js";

/** @param {string} seat */
const nameOf = (seat) => `firecon draft ${seat}`;

/** @type {(seat: string, decision: string, text: string) => void} */
export const keepDraft = (seat, decision, text) => store(nameOf(seat), `${decision}\n${text}`);

/** @type {(seat: string, decision: string) => string} empty if what is kept is for another decision */
export function keptDraft(seat, decision) {
  const kept = load(nameOf(seat)) ?? "";
  return kept.startsWith(`${decision}\n`) ? kept.slice(decision.length + 1) : "";
}

/** @type {(seat: string, decision: string) => void} */
export function dropDraft(seat, decision) {
  if (keptDraft(seat, decision)) store(nameOf(seat), null);
}

/**
 * An order less its lines for some units. The captain acts only for a unit that has none.
 * @param {string} text
 * @param {string[]} tags
 */
export function without(text, tags) {
  const dropped = new Set(tags.map((tag) => tag.toLowerCase()));
  const lines = text.split(/[;\n]/).map((line) => line.trim());
  return lines.filter((line) => !dropped.has(line.split(/[\s:]/)[0].toLowerCase())).join("; ");
}

/** @type {(id: string, turn: number, plot: string) => void} for a retry from a review */
export const keepAdvice = (id, turn, plot) => keepDraft(`advice ${id}`, `${turn} plot`, plot);

/**
 * The admiral's plot from a review, for the seat's own ships. Empty at any other decision.
 * @param {import("#api").GameState} state
 * @param {number} number
 */
export function adviceFor({ summary: { id, turn, decision }, seat }, number) {
  const commanders = seat?.team?.commanders ?? {};
  const others = Object.keys(commanders).filter((tag) => commanders[tag] !== number);
  return without(keptDraft(`advice ${id}`, `${turn} ${decision}`), others);
}
