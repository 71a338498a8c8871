// How the game stands: the score, whose move it is, and what to do while it is nobody's.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { inWords } from "../../../../draw/assets/format.js";
import { call } from "../../ui/api.js";
import { retry } from "../../ui/connection.js";
import { awaited, playersOf, seatName, seatsWhere, sharesScreen, teamOf } from "../../ui/seats.js";
import { keyedMap } from "../../ui/small-map.js";
import { button, complain, para } from "../../ui/widgets.js";
import { ending, verdictOf } from "./ending.js";
import { showPane } from "./panes.js";
import { invitation } from "./sharing.js";

/** @import { About, GameState, GameSummary } from "#api" */
/** @import { GameUi } from "../../games/contract.js" */

/**
 * @param {GameSummary} summary
 * @param {number | null} number
 */
export function showHeading(summary, number) {
  const { name, seats, score, begun, result } = summary;
  for (const id of ["name", "menu-title"]) element(id).textContent = name;
  const [first, second] = seats.slice(0, 2).map((seat, n) => {
    const [team, players] = [teamOf(summary, n), playersOf(summary, n)];
    const own = number !== null && team.includes(number);
    const named = team.length === 1 && players;
    const computer = team.every((each) => seats[each].captain) ? "computer" : "";
    const who = named
      ? seat.side
      : own
        ? team.length > 1
          ? "your team"
          : "you"
        : players || computer;
    return [
      html("span", `name side-${n}${own ? " own" : ""}`, named || seat.side),
      ...(who && !result ? [html("span", "dim", `(${who})`)] : []),
      html("b", "", begun ? `${score[n]}` : ""),
    ];
  });
  element("score").replaceChildren(...first, html("span", "versus", "v"), ...second);
  const playing = number !== null && begun && !result;
  for (const id of ["resign", "open-captain"]) element(id).hidden = !playing;
}

/** @type {(summary: GameSummary, turns: number) => void} */
export function showTurn({ turn, result }, turns) {
  element("turn").textContent = `Turn ${Math.max(1, result?.turns ?? turn)} of ${turns}`;
}

/**
 * @param {GameState} state
 * @param {number | null} number
 */
function statusOf(state, number) {
  const { summary, seat, decisions } = state;
  const { seats, decision } = summary;
  if (summary.result) return verdictOf(state);
  if (!summary.begun) {
    const absent = seatsWhere(summary, (other) => !other.taken).map((n) => seatName(summary, n));
    return absent.length ? `Waiting for ${inWords(absent)} to join` : "Waiting to begin";
  }
  const phase = decisions[decision] ?? decision;
  if (number !== null && seat?.to_play) {
    const mover = seatName(summary, number);
    return sharesScreen(summary) ? `${mover} to move: ${phase}` : `Your move: ${phase}`;
  }
  if (number !== null && seats[number].owes) return `Your captain is thinking: ${phase}`;
  return `Waiting for ${awaited(summary) || "the other side"}${phase ? `: ${phase}` : ""}`;
}

/**
 * @param {GameState} state
 * @param {number | null} number
 * @param {About} about
 * @param {GameUi} ui
 */
function noticeOf(state, number, about, ui) {
  const { summary } = state;
  const { seats, id } = summary;
  if (summary.result) return ending(state, ui.ending?.());
  const parts = [];
  if (!summary.begun && summary.description) parts.push(html("p", "dim", summary.description));
  for (const [n, seat] of seats.entries()) {
    if (!seat.taken && summary.created_here) parts.push(...invitation(summary, n, about));
  }
  if (number !== null) return parts;
  parts.push(html("p", "dim", "You are watching, and see only what both sides see."));
  const kinds = seats.map((seat) => seat.kind);
  if (about.host && !summary.by_member && kinds.includes("here") && !kinds.includes("link")) {
    const reclaim = async () => {
      await call("POST", `/api/games/${id}/reclaim`);
      location.reload();
    };
    parts.push(para(button("Take my seat back", reclaim, { id: "reclaim" })));
  }
  return parts;
}

/** @param {GameSummary} summary */
async function showOpeningMap({ id, begun, seats }) {
  const place = element("opening-map");
  place.hidden = begun || seats.every((seat) => seat.taken);
  if (place.hidden || place.hasChildNodes()) return;
  place.replaceChildren(...keyedMap(await retry("GET", `/api/games/${id}/map`)));
}

let noticed = "";

/**
 * @param {GameState} state
 * @param {number | null} number
 * @param {About} about
 * @param {"present" | "playing" | "past"} time
 * @param {GameUi} ui
 */
export function showStatus(state, number, about, time, ui) {
  const { summary } = state;
  const status = statusOf(state, number);
  const over = Boolean(summary.result) && time !== "playing";
  const yours = Boolean(state.seat?.to_play);
  const aside = { present: "", playing: "The battle goes on…", past: over ? "" : "Looking back" };
  const heading = element("status");
  const text = aside[time] || status;
  if (heading.textContent !== text) heading.textContent = text;
  heading.classList.toggle("yours", yours && time === "present");
  document.title = `${yours ? "● Your move" : status} · ${summary.name} · Firecon`;
  document.body.toggleAttribute("data-over", over);

  const now = byId("now", HTMLButtonElement);
  now.disabled = time === "present";
  now.classList.toggle("primary", time !== "present");
  now.textContent = { present: "Now", playing: "Skip", past: "Back to now" }[time];

  // Rebuilt only when it changes, since the player may be copying a link from it.
  const key = `${number} ${over} ${summary.begun} ${summary.seats.map((seat) => seat.taken)}`;
  if (key === noticed) return;
  noticed = key;
  showOpeningMap(summary).catch(complain);
  const untold = summary.result && !over;
  element("notice").replaceChildren(...(untold ? [] : noticeOf(state, number, about, ui)));
  if (over) showPane("decision");
}
