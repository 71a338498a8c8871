// A game's seats. Seats 0 and 1 play the two sides, and any others are their team-mates.

import { inWords } from "../../../draw/assets/format.js";
import { recall, remember } from "./storage.js";

/** @import { GameSummary, SeatSummary } from "#api" */

/** @type {(game: GameSummary, wanted: (seat: SeatSummary) => unknown) => number[]} */
export const seatsWhere = ({ seats }, wanted) =>
  seats.flatMap((seat, n) => (wanted(seat) ? n : []));

/** @type {(game: GameSummary) => number[]} those of this browser */
export const heldSeats = (game) => seatsWhere(game, (seat) => seat.yours);

/** @type {(game: GameSummary, side: number) => number[]} */
export const teamOf = (game, side) => seatsWhere(game, (seat) => seat.side_number === side);

/** @type {(game: GameSummary) => boolean} whether several people play it at this screen */
export const sharesScreen = (game) => heldSeats(game).length > 1;

/** @type {(game: GameSummary) => boolean} */
export const holdsBothSides = ({ seats }) =>
  [0, 1].every((side) => seats.some((seat) => seat.yours && seat.side_number === side));

/** @type {(id: string) => boolean} as it is for one person who plays both sides */
export const curtainIsOff = (id) => recall(`curtain ${id}`) === "off";

/** @type {(id: string, on: boolean) => void} */
export const switchCurtain = (id, on) => remember(`curtain ${id}`, on ? "on" : "off");

/** @type {(game: GameSummary) => boolean} */
export const needsCurtain = (game) => holdsBothSides(game) && !curtainIsOff(game.id);

/** @type {(side: string, place: number) => string} a seat in a team, counted from 0 */
export const numbered = (side, place) => `${side} player ${place + 1}`;

/** @type {(game: GameSummary, number: number) => string} its side, or in a team its player */
export function seatName(game, number) {
  const { side, side_number, player, units } = game.seats[number];
  if (!units.length) return side;
  return player || numbered(side, teamOf(game, side_number).indexOf(number));
}

/** @type {(game: GameSummary, number: number) => string} or the seat's, if they gave none */
export const playerName = (game, number) => game.seats[number].player || seatName(game, number);

/** @type {(game: GameSummary) => boolean} whether a take-back waits for this browser's answer */
export const awaitsConsent = ({ request, seats }) =>
  Boolean(!request?.declined && request?.awaited?.some((number) => seats[number].yours));

/** @type {(game: GameSummary, side: number) => string} its players' names, as far as given */
export const playersOf = (game, side) =>
  inWords(teamOf(game, side).flatMap((n) => game.seats[n].player || []));

/** @type {(game: GameSummary, side: number) => string} such as "Ada (Cylon)" */
export function called(game, side) {
  const [players, name] = [playersOf(game, side), game.seats[side].side];
  return players ? `${players} (${name})` : name;
}

/**
 * Who owes an order. Only a team's own players know which of them it waits for.
 * @param {GameSummary} game
 */
export function awaited(game) {
  const names = [0, 1].flatMap((side) => {
    const team = teamOf(game, side);
    const owing = team.filter((n) => game.seats[n].owes);
    const known = team.length > 1 && team.some((n) => game.seats[n].yours);
    if (known) return owing.map((n) => seatName(game, n));
    return owing.length ? [called(game, side)] : [];
  });
  return inWords(names);
}
