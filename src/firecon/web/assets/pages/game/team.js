// A player's team: who commands which units, their orders so far, and who is awaited.

import { element, html } from "../../../../draw/assets/dom.js";
import { call } from "../../ui/api.js";
import { refill } from "../../ui/forms.js";
import { seatName, teamOf } from "../../ui/seats.js";
import { ask, button, complain, para } from "../../ui/widgets.js";

/** @import { GameState, GameSummary, TeamState } from "#api" */
/** @import { TeamOrders } from "../../games/contract.js" */

/** @type {(team: TeamState, number: number) => TeamOrders} */
export const teamOrders = ({ commanders, parts, drawn }, number) => ({
  own: Object.keys(commanders).filter((tag) => commanders[tag] === number),
  lines: Object.values(parts).flatMap((text) => text.split("; ")),
  drawn,
});

/** @type {(summary: GameSummary, team: TeamState, number: number) => string} */
function standing({ seats }, team, number) {
  const { owes, resigned, handed_by, captain } = seats[number];
  if (resigned) return "has resigned";
  if (handed_by !== null) return "is away";
  if (number in team.parts) return "✓ ready";
  if (owes) return team.in_turns && !captain ? "may go next" : "is deciding…";
  const side = seats.filter((seat) => seat.side_number === seats[number].side_number);
  return side.some((seat) => seat.owes) ? "has nothing to decide" : "";
}

/**
 * Hands an absent team-mate's seat to the captain, or gives a seat back.
 * @type {(summary: GameSummary, number: number, viewer: number) => HTMLElement[]}
 */
function absence(summary, number, viewer) {
  const [seat, own] = [summary.seats[number], summary.seats[viewer]];
  const name = seatName(summary, number);
  /** @param {boolean} absent */
  const mark = (absent) =>
    call("PUT", `/api/games/${summary.id}/seats/${number}/absence`, { absent });
  if (seat.captain || seat.resigned) return [];
  if (seat.handed_by !== null) {
    const by = seat.handed_by === viewer ? "You" : seatName(summary, seat.handed_by);
    const [whose, title] =
      number === viewer ? ["your", "Take my seat back"] : [`${name}'s`, "Give the seat back"];
    const back = button(title, () => mark(false).catch(complain));
    return [para(`${by} handed ${whose} seat to the captain.`), back];
  }
  if (!seat.owes || seat.yours || own.resigned || own.handed_by !== null) return [];
  const what = `The captain gives ${name}'s orders, starting now. Your team is shown that you did it, and any of you can give the seat back.`;
  const hand = { title: "Hand it over", look: "primary", act: () => mark(true) };
  const offer = () => ask(`Hand ${name}'s seat to the captain?`, [para(what)], [hand]);
  return [button(`Play on without ${name}…`, offer)];
}

export class TeamPanel {
  #brief = html("summary", "");
  #list = Object.assign(html("div", "column"), { tabIndex: 0 });
  #details = html("details", "", this.#brief, this.#list);
  #buttons = html("div", "row");
  #panel = Object.assign(html("section", "aside", this.#details, this.#buttons), { id: "team" });
  #shown = "";
  #waiting = false;
  #number;
  #actions;

  /**
   * @param {number} number the viewer's seat
   * @param {{change: () => unknown, sit: (number: number) => void}} actions
   */
  constructor(number, actions) {
    this.#number = number;
    this.#actions = actions;
    this.#panel.ariaLabel = "Your team";
  }

  /** @param {GameState} state */
  show({ summary, seat }) {
    const team = seat?.team;
    if (!team) return this.end();
    /** @param {number} n */
    const name = (n) => (n === this.#number ? "You" : seatName(summary, n));
    this.#markCards(team, (n) => (n === this.#number ? "yours" : name(n)));
    const key = JSON.stringify([summary.seats, team, seat.to_play, seat.last_move]);
    if (key === this.#shown) return;
    this.#shown = key;

    const side = summary.seats[this.#number].side_number;
    const mates = teamOf(summary, side).filter((n) => n !== this.#number);
    const states = mates.map((n) =>
      [name(n), standing(summary, team, n)].filter(Boolean).join(" "),
    );
    this.#brief.replaceChildren(html("b", "", "Team: "), html("bdi", "", states.join(" · ")));
    const rows = [this.#number, ...mates].map((n) => {
      const { units, captain } = summary.seats[n];
      const facts = `${captain ? " (computer)" : ""}: ${units.join(", ")}`;
      const head = html("p", "", html("bdi", `side-${side}`, name(n)), html("span", "dim", facts));
      const part = n in team.parts ? html("p", "part", team.parts[n]) : "";
      const controls = n === this.#number ? [] : absence(summary, n, this.#number);
      return html("div", "", head, part, html("div", "row", ...controls));
    });
    refill(this.#list, rows);

    const last = seat.last_move;
    const sealed =
      this.#number in team.parts &&
      last?.turn === summary.turn &&
      last.decision === summary.decision;
    const change = button("Change my orders", this.#actions.change, { id: "change-part" });
    const here = mates.filter((n) => summary.seats[n].move !== null);
    refill(this.#buttons, [
      ...absence(summary, this.#number, this.#number),
      ...(team.may_change || sealed ? [change] : []),
      ...here.map((n) => button(`Give ${name(n)}'s orders`, () => this.#actions.sit(n))),
    ]);
    if (this.#waiting === seat.to_play) this.#details.toggleAttribute("open", !seat.to_play);
    this.#waiting = !seat.to_play;
    if (!this.#panel.isConnected) element("status").after(this.#panel);
  }

  /** @type {(team: TeamState, name: (number: number) => string) => void} */
  #markCards({ commanders }, name) {
    for (const card of element("units").querySelectorAll("button")) {
      const number = commanders[card.title.split(" ")[0]];
      if (number === undefined) continue;
      card.dataset.commander = number === this.#number ? "you" : "mate";
      card.style.setProperty("--commander", `"${CSS.escape(name(number))}"`);
    }
  }

  end() {
    this.#shown = "";
    this.#panel.remove();
  }
}
