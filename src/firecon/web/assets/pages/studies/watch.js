// Opening a battle that a study counted.

import { html } from "../../../../draw/assets/dom.js";
import { figure, several } from "../../../../draw/assets/format.js";
import { goTo } from "../../ui/address.js";
import { call } from "../../ui/api.js";
import { button, complain, titled } from "../../ui/widgets.js";

/** @typedef {{kind: string, number: number, winner: string | null, turns: number, score: Record<string, number>}} Telling */

/**
 * @param {string} id the study's
 * @param {any} data its figures; a question of balance has a list of answers
 */
export function battlesToWatch(id, data) {
  const parts = [data].flat();
  if (!parts.every((part) => part?.counted)) return [];
  const most = parts.reduce((sum, part) => sum + (part.scoring_battles ?? part.battles), 0);
  let opening = false;

  /** @param {number} number */
  async function watch(number) {
    if (opening) return;
    opening = true;
    try {
      const game = await call("POST", `/api/studies/${id}/battles/${number}`);
      goTo(`/api/games/${game.id}/report`);
    } finally {
      opening = false;
    }
  }

  /** @param {Telling} battle */
  function offer({ kind, number, winner, turns, score }) {
    const title = kind === "closest" ? "The closest battle" : `A typical win for ${winner}`;
    const points = Object.entries(score).map(([side, scored]) => `${side}\u00a0${figure(scored)}`);
    const facts = `Battle ${figure(number)}, ${several(turns, "turn")}. Score: ${points.join(", ")}`;
    return button(titled(title, facts), () => watch(number));
  }

  const field = html("input", "");
  Object.assign(field, { type: "number", min: 1, max: most, value: 1, required: true });
  const label = html("label", "stack", `Any battle, from 1 to ${figure(most)}`, field);
  const byNumber = html("form", "row by-number", label, html("button", "", "Watch"));
  byNumber.addEventListener("submit", (event) => {
    event.preventDefault();
    watch(field.valueAsNumber).catch(complain);
  });
  const telling = html("div", "cards", ...(parts[0].telling ?? []).map(offer));
  const kept = html(
    "p",
    "remark",
    "It is also kept on the front page, where you can review or retry it.",
  );
  return [html("h2", "", "Watch a battle"), telling, byNumber, kept];
}
