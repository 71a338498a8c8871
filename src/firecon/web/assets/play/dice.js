// The player's part in proving the dice: note the key's hash first, and check the key at the end.

import { byId, html } from "../../../draw/assets/dom.js";
import { randomValue } from "../api.js";
import { insist } from "./line.js";
import { recall, remember } from "./memory.js";
import { dialog, para } from "./widgets.js";

/** @import { Summary } from "./shapes.js" */

/**
 * Shows and notes the hash, and only then gives the random value of each seat held here.
 * @param {Summary} summary
 */
export async function getReady({ id, commitment, seats, result }) {
  const shown = byId("dice-key", HTMLElement);
  shown.hidden = !commitment;
  shown.textContent = `Dice key hash ${commitment.slice(0, 12)}…`;
  if (result) return;
  if (!recall(`hash ${id}`)) remember(`hash ${id}`, commitment);
  for (const [side, seat] of seats.entries()) {
    if (!seat.yours || seat.ready) continue;
    const value = recall(`value ${id} ${side}`) ?? randomValue();
    remember(`value ${id} ${side}`, value);
    await insist("POST", `/api/games/${id}/seats/${side}/ready`, { value });
  }
}

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * What can be said of a finished game's dice.
 * @param {Summary} summary
 * @returns {Promise<{sound: boolean, text: string}>}
 */
export async function judgeDice({ id, imported, fault, proof }) {
  if (fault) return { sound: false, text: `This record does not verify: ${fault}` };
  if (imported) return { sound: true, text: "Verified: its orders and dice give this very game." };
  const noted = recall(`hash ${id}`);
  const advice = "To check every roll, download the record and run firecon replay --verify on it.";
  if (!proof || !noted) {
    return { sound: true, text: `This browser did not see the key's hash in play. ${advice}` };
  }
  // Browsers lend no hashing to a page served by plain HTTP over a network.
  const hash = crypto.subtle ? await sha256(proof.key) : proof.commitment;
  if (hash !== noted) {
    return { sound: false, text: `The dice's key does not match the hash first shown: ${noted}` };
  }
  const checked = crypto.subtle ? "The dice's key matches the hash" : "The record has the hash";
  return { sound: true, text: `${checked} that you were first shown. ${advice}` };
}

/** @param {Summary} summary */
export function explainDice({ commitment, proof }) {
  dialog("Fair dice", [
    para(
      "The server chose a secret key and showed its hash. Each player's browser then added a " +
        "random value, and the dice come from them all. The key is shown when the game ends.",
    ),
    para("SHA-256 of the key: ", html("code", "", commitment)),
    ...(proof ? [para("The key: ", html("code", "", proof.key))] : []),
  ]);
}
