// Choosing among a ship's moves.

/** @import { Point } from "../../../draw/assets/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Move, Unit } from "./offers.js" */

const ROLL = / ?\broll$/i;

/** @type {(draft: Draft, unit: Unit) => Move[]} */
export const movesOf = (draft, { helm }) => draft.choices.helms[helm ?? ""] ?? [];

/** @type {(unit: Unit, move: Move) => Point} */
export const endOf = ({ origin = [0, 0] }, [, dx, dy]) => [origin[0] + dx, origin[1] + dy];

/** @type {(draft: Draft, unit: Unit) => string} */
export const moveText = (draft, { tag }) => draft.lines.get(tag)?.slice(tag.length + 1) ?? "";

/** @type {(draft: Draft, unit: Unit) => boolean} */
export const isRolling = (draft, unit) => ROLL.test(moveText(draft, unit));

/** @type {(draft: Draft, unit: Unit, text: string) => void} */
export function writeMove(draft, unit, text) {
  draft.set(unit, unit.tag, ["", "-"].includes(text.trim()) ? "" : `${unit.tag} ${text}`);
}

/** @type {(draft: Draft, unit: Unit, rolling: boolean) => void} */
export function setRolling(draft, unit, rolling) {
  const move = moveText(draft, unit).replace(ROLL, "");
  writeMove(draft, unit, rolling ? `${move} roll`.trim() : move);
}

/** @type {(draft: Draft, unit: Unit, move: Move) => void} */
export function takeMove(draft, unit, [text, , , , , , rolls]) {
  const rolling = rolls && isRolling(draft, unit);
  writeMove(draft, unit, text);
  setRolling(draft, unit, rolling);
}

/**
 * The move with a point more of turn or of drive than the present one, if that is legal.
 * @param {Draft} draft
 * @param {Unit} unit
 * @param {Point} by
 */
export function nudged(draft, unit, [turn, drive]) {
  const moves = movesOf(draft, unit);
  const now = moveText(draft, unit).replace(ROLL, "").toUpperCase() || "-";
  const [, , , , turned, driven] = moves.find(([text]) => text === now) ?? ["", 0, 0, 0, 0, 0];
  return moves.find((move) => move[4] === turned + turn && move[5] === driven + drive);
}
