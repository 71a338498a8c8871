// Taking a move back: at once against the computer, and by consent between people.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { inWords } from "../../../../draw/assets/format.js";
import { refill } from "../../ui/forms.js";
import {
  awaitsConsent,
  curtainIsOff,
  heldSeats,
  holdsBothSides,
  playerName,
} from "../../ui/seats.js";
import { button, closeDialogs, complain, dialog, para } from "../../ui/widgets.js";
import { stateOf, unlessStale, watch } from "./connection.js";

/** @import { GameState, GameSummary, LastMove } from "#api" */
/** @import { Viewer } from "./viewer.js" */
/** @typedef {NonNullable<GameSummary["request"]>} Asked */

/**
 * @typedef {object} Screen
 * @property {() => Viewer | undefined} viewer none behind the curtain
 * @property {(number: number | null) => void} sit
 * @property {(number: number) => void} passTo
 */

/** @type {(state: GameState, move: LastMove) => string} */
const named = ({ decisions }, { turn, decision }) =>
  `${turn ? `turn ${turn}, ` : ""}${decisions[decision] ?? decision}`;

/** @type {(summary: GameSummary, seats?: number[]) => string} */
const others = (summary, seats = []) => inWords(seats.map((n) => playerName(summary, n)));

/**
 * A line beside the order, with its buttons.
 * @param {string} id
 */
export function makeAside(id) {
  const words = Object.assign(para(), { role: "status" });
  const row = html("div", "row");
  const aside = Object.assign(html("section", "aside chance", words, row), { id, hidden: true });
  element("notice").before(aside);
  /** @type {(text?: string, ...buttons: HTMLElement[]) => void} */
  return (text = "", ...buttons) => {
    aside.hidden = !text;
    if (text !== words.textContent) words.textContent = text;
    for (const each of buttons) each.dataset.key = each.textContent ?? "";
    refill(row, buttons);
  };
}

/**
 * @param {GameSummary} first as the page opened
 * @param {Screen} screen
 */
export function wireTakeBack(first, { viewer, sit, passTo }) {
  const { id } = first;
  const control = byId("take-back", HTMLButtonElement);
  const say = makeAside("take-back-request");
  const shared = holdsBothSides(first);

  /**
   * If the game has moved on, the page only catches up.
   * @type {(method: string, number: number, path: string, body?: object) => Promise<boolean>}
   */
  const send = (method, number, path, body) =>
    unlessStale(method, `/api/games/${id}/seats/${number}/take-back${path}`, body).finally(() =>
      viewer()?.connection.refresh(),
    );

  /**
   * At a shared screen the curtain falls, since the order that comes back may be secret.
   * @param {number} number
   */
  function handTo(number) {
    if (shared) passTo(number);
  }

  /**
   * For every player at this screen whose answer is awaited.
   * @param {Asked} request
   * @param {boolean} accept
   */
  async function answer({ side: own, seat = own, ticket, awaited = [] }, accept) {
    closeDialogs();
    const here = awaited.filter((n) => first.seats[n].yours);
    let sent = true;
    for (const n of here) sent &&= await send("POST", n, "/answer", { ticket, accept });
    if (sent && accept && here.length === awaited.length && first.seats[seat].yours) handTo(seat);
  }

  /** @param {Asked} request */
  const answers = (request) => [
    button("Decline", () => answer(request, false)),
    button("Accept", () => answer(request, true), { className: "primary" }),
  ];

  /** Either player may ask, even while the curtain is down. */
  async function askAtOneScreen() {
    const held = heldSeats(first);
    const states = await Promise.all(held.map((number) => stateOf(id, number)));
    const choices = states.flatMap((state, place) => {
      const [{ summary, seat }, number] = [state, held[place]];
      if (!seat?.last_move) return [];
      const move = `${playerName(summary, number)}'s move (${named(state, seat.last_move)})`;
      return button(move, async () => {
        closeDialogs();
        const sent = await send("POST", number, "", { ticket: seat.ticket });
        const now = await stateOf(id, number);
        const { request } = now.summary;
        if (request && !request.declined) {
          if (curtainIsOff(id)) return answer(request, true); // one person plays both sides
          const other = others(
            summary,
            request.awaited?.filter((n) => held.includes(n)),
          );
          dialog(`${other}, do you agree?`, [para(asking(now))], answers(request), "Not yet");
        } else if (sent) handTo(number);
      });
    });
    const none = para("Neither player has a move to take back.");
    dialog("Take back a move", [choices.length ? html("div", "column", ...choices) : none]);
  }

  /** @param {GameState} state that has a request */
  function asking(state) {
    const { request } = state.summary;
    if (!request) return "";
    return `${playerName(state.summary, request.seat ?? request.side)} asks to take back a move (${named(state, request)}).`;
  }

  async function ask() {
    const { number = null, state } = viewer() ?? {};
    if (shared) await askAtOneScreen();
    else if (number !== null) await send("POST", number, "", { ticket: state?.seat?.ticket });
  }

  /**
   * @param {GameState} state
   * @param {number | null} number
   */
  function show(state, number) {
    const { request, result, begun, seats } = state.summary;
    const open = request && !request.declined ? request : null;
    control.hidden = number === null || !begun || Boolean(result);
    control.disabled = !shared && (Boolean(open) || !state.seat?.last_move);
    if (open && awaitsConsent(state.summary)) say(asking(state), ...answers(open));
    else if (open && number !== null && open.seat === number) {
      const withdraw = button("Withdraw", () => send("DELETE", number, ""));
      const who = seats.length > 2 ? ` Yet to agree: ${others(state.summary, open.awaited)}.` : "";
      say(`You have asked to take back a move (${named(state, open)}).${who}`, withdraw);
    } else if (open) say(asking(state));
    else if (request && request.seat === number)
      say(`${others(state.summary, request.awaited)} declined the take-back.`);
    else say(state.seat?.taken_back && "Taken back. Your order is here to change.");
  }

  control.hidden = !shared || Boolean(first.result);
  // A double click must not take back two moves.
  control.addEventListener("click", (event) => event.detail > 1 || ask().catch(complain));
  watch({
    heard: show,
    rewound: (number) => (shared && number !== null ? passTo(number) : sit(number)),
  });
}
