// Printing a scenario's pack, to play it on a table.

import { request } from "./api.js";
import { askPaper, saveFile } from "./downloads.js";

/** @import { GameSummary } from "#api" */

const WHOLE = "The pack has the map and how to win, and then each side's briefing and sheets.";

/**
 * @param {string} title
 * @param {object} scenario as POST /api/games takes it
 */
export function offerScenarioPack(title, scenario) {
  /** @param {string} paper */
  const print = (paper) =>
    request("POST", `/api/scenarios/pack?paper=${paper}`, scenario).then(saveFile);
  askPaper(title, print, WHOLE);
}

/**
 * @param {GameSummary} summary
 * @param {number | null} side
 */
export function offerGamePack({ id, name, result }, side) {
  const seat = side === null ? "" : `&side=${side}`;
  /** @param {string} paper */
  const print = (paper) =>
    request("GET", `/api/games/${id}/pack?paper=${paper}${seat}`).then(saveFile);
  const own = side === null ? "" : ", and your briefing and sheets as the battle began";
  const part = `The pack has the map and how to win${own}. Once the game ends, it has both sides' briefings and sheets.`;
  askPaper(name, print, result ? WHOLE : part);
}
