// The end of a game, and resigning to bring it about.

import { html } from "../../../../draw/assets/dom.js";
import { anchor, button, closeDialogs, dialog, para } from "../../ui/widgets.js";
import { againButtons } from "./again.js";
import { unlessStale } from "./connection.js";
import { judgeDice, secondChances } from "./dice.js";
import { campaignOf, onward, resigningNote } from "./onward.js";

/** @import { GameState, GameSummary } from "#api" */
/** @import { Ending } from "../../games/contract.js" */

/** @param {GameState} state */
export function verdictOf({ summary: { result }, ending: { grade } }) {
  return result?.winner ? `${result.winner} won${grade && ` a ${grade} victory`}` : "A draw";
}

/**
 * @param {GameState} state
 * @param {Ending} [told] by the game UI
 */
export function ending({ summary, ending: plain }, told) {
  const { reason, onPoints = true, parts = [] } = { ...plain, ...told };
  const { id, seats, score, resigned, turn, result } = summary;
  const sides = seats.slice(0, 2);
  const ended = result?.winner ? `${result.winner} won` : "The battle ended";
  const how = resigned === null ? ended : `${seats[resigned].side} resigned`;
  const last = result?.turns ?? turn;
  const scores = sides.map(({ side }, n) =>
    html("p", `side-${n}`, html("b", "", `${score[n]}`), side),
  );
  const points = sides.map(({ side }, n) => `${side} ${score[n]}`).join(", ");
  const aside = html("p", "dim", `The score did not decide who won. It was ${points}.`);
  const chances = secondChances(summary).join(" · ");
  const dice = Object.assign(html("p", "dim"), { id: "proof" });
  judgeDice(summary).then(({ verdict, text }) => {
    dice.className = verdict === "wrong" ? "error" : "dim";
    dice.dataset.verdict = verdict;
    dice.textContent = text;
  });
  const review = anchor("review", "Review", `/game/${id}/review`, campaignOf(id) ? "" : "primary");
  const again = html("div", "row buttons", review, ...againButtons(summary));
  return [
    para(`${how} ${last ? `on turn ${last}` : "before turn 1"}${reason && `: ${reason}`}.`),
    ...(chances ? [html("p", "dim", chances)] : []),
    onPoints ? html("div", "final", ...scores) : aside,
    ...(campaignOf(id) ? [...onward(summary), again] : [again, ...onward(summary)]),
    ...parts,
    html(
      "div",
      "row buttons minor",
      anchor("replay", "Replay", `/api/games/${id}/report`),
      anchor("download", "Download", `/api/games/${id}/record`),
      anchor("lobby", "Home", "/"),
    ),
    dice,
  ];
}

/**
 * @param {GameSummary} summary
 * @param {number} number the seat's
 * @param {() => Promise<void>} refresh
 */
export function offerResignation({ id, seats }, number, refresh) {
  async function resign() {
    closeDialogs();
    await unlessStale("POST", `/api/games/${id}/seats/${number}/resignation`);
    await refresh();
  }
  const { side, side_number: own } = seats[number];
  const others = seats.some((s) => s.side_number === own && !s.yours && !s.captain && !s.resigned);
  const effect = others
    ? `The captain takes over your units. Your side resigns only when all its players have.`
    : `The battle goes to ${seats[1 - own].side} at once. This cannot be undone.`;
  dialog(
    `Resign as ${side}?`,
    [para(effect, resigningNote(id))],
    [button("Resign", resign, { id: "confirm-resign", className: "danger" })],
    "Play on",
  );
}
