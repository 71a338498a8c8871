// Playing again: a retry from a turn, or a rematch.

import { element, html } from "../../../../draw/assets/dom.js";
import { goTo } from "../../ui/address.js";
import { call } from "../../ui/api.js";
import { menu } from "../../ui/forms.js";
import { heldSeats, seatName } from "../../ui/seats.js";
import { ask, button, para } from "../../ui/widgets.js";
import { stateOf, unlessStale, watch } from "./connection.js";
import { campaignOf } from "./onward.js";
import { makeAside } from "./takeback.js";

/** @import { About, GameState, GameSummary } from "#api" */

let host = false;

/** @param {GameSummary} summary */
const plays = ({ seats }) => seats.some((seat) => seat.yours);

/**
 * A game in play must be resigned first, which is offered only against the computer.
 * @param {GameSummary} summary
 */
function mayRetry(summary) {
  const { result, seats, turn } = summary;
  if (turn < 1 || (campaignOf(summary.id) && !result)) return false;
  return result
    ? host || summary.created_here || plays(summary)
    : plays(summary) &&
        heldSeats(summary).length === seats.filter((seat) => !seat.captain).length &&
        seats.some((seat) => seat.captain);
}

/** @param {{id: string}} made */
const open = ({ id }) => goTo(`/game/${id}`);

/** @param {GameSummary} summary */
function offerRetry({ id, seats, turn: last, result }) {
  const own = seats.findIndex((seat) => seat.yours);
  const chosen = { turn: last, side: seats[own]?.side_number ?? 0 };
  /** @type {(name: string, key: "turn" | "side", options: [number, string][]) => HTMLElement} */
  const field = (name, key, options) =>
    html(
      "label",
      "column",
      name,
      menu(name, options, chosen[key], (value) => (chosen[key] = value)),
    );
  const fields = [
    field(
      "From the start of",
      "turn",
      Array.from({ length: last }, (_, n) => [n + 1, `Turn ${n + 1}`]),
    ),
    field(
      "Play as",
      "side",
      seats.slice(0, 2).map((seat, n) => [n, seat.side]),
    ),
  ];
  async function act() {
    if (!result) await unlessStale("POST", `/api/games/${id}/seats/${own}/resignation`);
    open(await call("POST", `/api/games/${id}/retry`, chosen));
  }
  const ending = "This game must end first, since a retry would give away its secrets.";
  ask(
    "Retry from a turn",
    [
      para("A new game against the computer keeps the earlier turns, and goes on with new dice."),
      html("div", "retry-from", ...fields),
      ...(result ? [] : [para(ending)]),
    ],
    [{ title: result ? "Retry" : "Resign and retry", look: result ? "primary" : "danger", act }],
  );
}

/** @type {(id: string, swap?: boolean) => Promise<void>} */
const rematch = async (id, swap = false) =>
  open(await call("POST", `/api/games/${id}/rematch`, { swap }));

/** @param {GameSummary} summary */
async function offerRematch({ id, seats }) {
  const { summary } = await stateOf(id);
  if (summary.rematch) return rematch(id);
  const friend = seats.some((seat) => !seat.yours && !seat.captain);
  const who = seats.length > 2 ? "Each other player" : "Your opponent";
  const how = friend ? ` ${who} is offered it here, and needs no new invitation.` : "";
  const swap = { title: "Swap sides", act: () => rematch(id, true) };
  const same = { title: "Same sides", look: "primary", act: () => rematch(id) };
  const shared = seats.every((seat) => seat.yours);
  ask("Rematch", [para(`The same battle, with new dice.${how}`)], shared ? [same] : [swap, same]);
}

/**
 * For the end of a game.
 * @param {GameSummary} summary
 */
export function againButtons(summary) {
  return [
    ...(mayRetry(summary) ? [button("Retry", () => offerRetry(summary), { id: "retry" })] : []),
    ...(plays(summary) ? [button("Rematch", () => offerRematch(summary), { id: "rematch" })] : []),
  ];
}

/** @param {About} about */
export function wireAgain(about) {
  const control = element("open-retry");
  const say = makeAside("rematch-offer");
  host = about.host;

  /** @param {GameState} state */
  function heard({ summary }) {
    const { id, begun, seats } = summary;
    control.hidden = !mayRetry(summary);
    control.onclick = () => offerRetry(summary);
    const late = begun ? -1 : seats.findIndex((seat) => seat.taken && !seat.ready && !seat.yours);
    const who = seats[late]?.units.length
      ? seatName(summary, late)
      : `the player of ${seats[late]?.side}`;
    if (summary.rematch) {
      const go = button("Open it", () => rematch(id), { className: "primary" });
      say("This game has a rematch.", go);
    } else say(late < 0 ? "" : `It begins when ${who} opens it.`);
  }
  watch({ heard });
}
