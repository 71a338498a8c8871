// The player's part in proving the dice: note the key's hash first, and check the key at the end.

import { element, html } from "../../../../draw/assets/dom.js";
import { several } from "../../../../draw/assets/format.js";
import { retry } from "../../ui/connection.js";
import { seatName } from "../../ui/seats.js";
import { recall, remember } from "../../ui/storage.js";
import { dialog, para } from "../../ui/widgets.js";

/** @import { GameSummary } from "#api" */

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * How often the dice were changed, in phrases.
 * @param {GameSummary} summary
 */
export function secondChances({ retried_from, take_backs }) {
  return [
    ...(retried_from ? [`A retry from turn ${retried_from}`] : []),
    ...(take_backs ? [several(take_backs, "take-back")] : []),
  ];
}

/**
 * Notes the hashes of the key and of the other seats' values, and only then gives a random value.
 * @param {GameSummary} summary
 */
export async function getReady(summary) {
  const { id, commitment, seats, result } = summary;
  const shown = element("dice-key");
  shown.hidden = !commitment;
  const hash = `Dice key hash ${commitment.slice(0, 12)}…`;
  shown.textContent = [...secondChances(summary), hash].join(" · ");
  if (result) return;
  if (!recall(`hash ${id}`)) remember(`hash ${id}`, commitment);
  for (const [number, seat] of seats.entries()) {
    if (!seat.yours || seat.ready) continue;
    const kept = recall(`value ${id} ${number}`);
    for (const [other, { value_hash: theirs }] of seats.entries()) {
      if (!kept && theirs) remember(`value hash ${id} ${other}`, theirs);
    }
    const value = kept ?? hex(crypto.getRandomValues(new Uint8Array(32)));
    remember(`value ${id} ${number}`, value);
    await retry("POST", `/api/games/${id}/seats/${number}/ready`, { value });
  }
}

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return hex(new Uint8Array(digest));
}

/**
 * What this browser can say of a finished game's dice. It claims only what it has checked.
 * @param {GameSummary} summary
 * @returns {Promise<{verdict: "sound" | "unchecked" | "wrong", text: string}>}
 */
export async function judgeDice({ id, imported, fault, proof, resigned, seats }) {
  if (fault) return { verdict: "wrong", text: `This record does not verify: ${fault}` };
  if (imported) {
    const end =
      resigned === null ? "." : ", up to the resignation. No check can show who resigned.";
    return { verdict: "sound", text: `Verified: its orders and dice give this battle${end}` };
  }
  /** @type {(why: string) => {verdict: "unchecked", text: string}} */
  const unchecked = (why) => ({ verdict: "unchecked", text: `Dice not checked: ${why}.` });
  /** @type {(what: string) => {verdict: "wrong", text: string}} */
  const wrong = (what) => ({ verdict: "wrong", text: `These dice cannot be trusted: ${what}.` });

  const keyHash = recall(`hash ${id}`);
  const given = seats.map((_, number) => recall(`value ${id} ${number}`));
  if (!keyHash) return unchecked("this browser did not see the key's hash in play");
  if (!proof) return wrong("Firecon has not shown its key");
  if (given.some((value, number) => value && value !== proof.values[number])) {
    return wrong("the random value that this browser gave was not used");
  }
  // Browsers offer no hashing to a page served by plain HTTP over a network.
  if (!crypto.subtle) return unchecked("a browser can check them only over HTTPS");
  if ((await sha256(proof.key)) !== keyHash) {
    return wrong(`the key does not match the hash first shown, ${keyHash}`);
  }
  if (!given.some(Boolean)) return unchecked("this browser gave no random value for the dice");
  let caveat = "";
  const who = seats.length > 2 ? "Another player" : "Your opponent";
  for (const number of [...seats.keys()].filter((number) => !given[number])) {
    const noted = recall(`value hash ${id} ${number}`);
    if (!noted)
      caveat = ` ${who} gave a value after yours, so this holds only if they did not know the key.`;
    else if (noted !== (await sha256(proof.values[number] ?? ""))) {
      return wrong(`${who.toLowerCase()}'s random value was changed after you gave yours`);
    }
  }
  const checked = "Fair dice: their key was fixed before play, and your random value was used.";
  return { verdict: "sound", text: checked + caveat };
}

/** @param {GameSummary} summary */
export function explainDice(summary) {
  const { commitment, proof, seats } = summary;
  const given = proof?.values.slice(0, seats.length) ?? [];
  const values = given.map((value, number) => [`${seatName(summary, number)}'s value`, value]);
  const shown = [["SHA-256 of the key", commitment], ...(proof ? [["The key", proof.key]] : [])];
  dialog("Fair dice", [
    para(
      "Firecon chose a secret key and showed its hash. Each player's browser then added a " +
        "random value, and the dice come from them all. The key is shown when the game ends.",
    ),
    para("After a take-back, new dice come from the same key. A retry has a key of its own."),
    para("To check every roll of a finished game, download it and open it on the front page."),
    ...[...shown, ...values].map(([name, text]) => para(`${name}: `, html("code", "", text))),
  ]);
}
