// The seats: who holds each, its fleet, its QR code, and beginning the battle.

import { element, html } from "../../../../draw/assets/dom.js";
import { figure, several, sum, tallied } from "../../../../draw/assets/format.js";
import { SERVERLESS } from "../../ui/address.js";
import { call, request } from "../../ui/api.js";
import { askPaper, saveFile } from "../../ui/downloads.js";
import { menu, refill } from "../../ui/forms.js";
import { nameBox } from "../../ui/names.js";
import { anchor, ask, button, complain, dialog, para } from "../../ui/widgets.js";
import { phonesSwitch, seatCode } from "./codes.js";
import { chooseFleet } from "./fleet.js";

/** @import { CompanionSeat, CompanionSummary } from "#api" */

/** @param {CompanionSeat} seat */
function whoHolds({ captain, yours, taken, shared }) {
  if (captain) return "The captain";
  if (!taken) return "Free";
  return yours ? "On this device" : shared ? "Joined, on a phone that both sides use" : "Joined";
}

/** @param {CompanionSeat} seat */
function strength({ fleet, count, points }) {
  const size = `${several(count, "ship")} · ${figure(points)} points`;
  return count ? [count > 1 && fleet, size].filter(Boolean).join(" · ") : "No fleet yet";
}

/** @param {CompanionSeat} seat */
function verdict({ keeps_format: keeps, breaches }) {
  if (keeps) return html("p", "joined", "✓ Keeps to the format");
  const reasons = breaches.map((breach) => para(breach));
  return html("div", "breaches", html("b", "", "✕ Breaks the format"), ...reasons);
}

/** @param {CompanionSummary} summary */
function battleTerms({ edition, format, format_terms: terms }) {
  const text = format ? `${format}: ${terms.join("; ")}.` : edition && `${edition} edition.`;
  return text ? [html("p", "dim", text)] : [];
}

/** @param {CompanionSeat[]} seats */
const freeSeats = (seats) => seats.flatMap((seat, n) => (seat.taken || seat.captain ? [] : [n]));

export class SeatList {
  #shown = "";
  /** @type {Map<number, HTMLElement>} by seat */
  #codes = new Map();
  #phones = phonesSwitch();
  /** @type {{open: HTMLDialogElement, seats: number[]} | undefined} */
  #offer;
  #id;
  #path;
  #refresh;

  /**
   * @param {string} id
   * @param {() => Promise<void>} refresh
   */
  constructor(id, refresh) {
    this.#id = id;
    this.#path = `/api/companions/${id}`;
    this.#refresh = refresh;
  }

  /** @param {CompanionSummary} summary */
  show(summary) {
    const { seats, sides, when, owned } = summary;
    const shown = JSON.stringify([seats, summary.edition, Boolean(when)]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (this.#offer?.seats.some((seat) => seats[seat].taken)) this.#offer.open.close();
    const teams = sides.map((name, side) => {
      const cards = seats.flatMap((seat, n) => (seat.side === side ? this.#card(summary, n) : []));
      const points = sum(seats.map((seat) => (seat.side === side ? seat.points : 0)));
      const total = html("small", "dim", points ? ` ${figure(points)} points` : "");
      return html("div", "team", html("h2", `side-${side}`, name, total), ...cards);
    });
    const links = [this.#printing(summary), anchor("home", "All battles", "/companion")];
    links.push(Object.assign(anchor("help", "Help", "/manual/companion"), { target: "_blank" }));
    refill(element("seats"), [
      ...battleTerms(summary),
      ...(owned ? [this.#phones] : []),
      html("div", "teams", ...teams),
      html("div", "row wraps", ...(owned ? this.#forEverySeat(seats) : []), ...links),
      ...(when ? [] : [this.#beginning(summary)]),
    ]);
  }

  /** @type {(method: string, path: string, body?: unknown) => Promise<void>} */
  async #send(method, path, body) {
    await call(method, `${this.#path}/${path}`, body);
    await this.#refresh();
  }

  /** @param {CompanionSummary} summary */
  #printing({ name, when, scenario, seats }) {
    const seen = seats.filter((seat) => Object.keys(seat.units).length).map((seat) => seat.name);
    const early = [
      `This prints the ships of ${seen.join(", ")}.`,
      "Once the battle has begun, you can print every fleet, with the tags that the phones show.",
    ];
    const begun = ["This prints both fleets as they began, with the tags that the phones show."];
    const pack = [
      "This prints the map, how to win, and the briefings and sheets that you may see.",
    ];
    /** @param {string} paper */
    const print = (paper) => request("GET", `${this.#path}/pack?paper=${paper}`).then(saveFile);
    const offer = () =>
      scenario || when || seen.length
        ? askPaper(name, print, ...(scenario ? pack : when ? begun : early))
        : dialog("Nothing to print yet", [
            para("This device can see no fleet yet."),
            para(early[1]),
          ]);
    return button("Print sheets…", offer, { key: "print" });
  }

  /** @param {CompanionSummary} summary */
  #beginning({ seats, owned, scenario }) {
    if (!owned) return html("p", "begin dim", "The host begins the battle when all are ready.");
    const [first] = scenario ? [] : seats.filter((seat) => !seat.count);
    const free = freeSeats(seats);
    const later = SERVERLESS
      ? `This device takes ${several(free.length, "free seat")}.`
      : `${several(free.length, "seat")} free. Players can also join later.`;
    const start = async () => {
      // With no server, no other device could ever take them.
      if (SERVERLESS && free.length) await call("POST", `${this.#path}/take`, { seats: free });
      await this.#send("POST", "begin");
    };
    const options = { id: "begin", key: "begin", className: "primary", disabled: Boolean(first) };
    const begin = button("Begin the battle", start, options);
    const note = html(
      "p",
      "dim",
      first ? `${first.name} needs a fleet.` : free.length ? later : "",
    );
    return html("div", "begin column", note, begin);
  }

  /** @param {CompanionSeat[]} all */
  #forEverySeat(all) {
    const seats = freeSeats(all);
    if (seats.length < 2) return [];
    const takeAll = () => this.#send("POST", "take", { seats });
    if (SERVERLESS) return [button("Play every seat here", takeAll, { key: "one phone" })];
    const offer = () => {
      const advice = para("One phone takes every free seat. A curtain hides each side's secrets.");
      const here = button("Use this device", takeAll);
      const code = seatCode(this.#id, seats, "every free seat");
      this.#offer = { open: dialog("Pass one phone round", [advice, code], [here]), seats };
    };
    return [button("Pass one phone round…", offer, { key: "one phone" })];
  }

  /**
   * @param {CompanionSummary} summary
   * @param {number} number
   */
  #card(summary, number) {
    const { owned, when, scenario, seats } = summary;
    const seat = seats[number];
    const { name, yours, taken, captain } = seat;
    const path = `seats/${number}`;
    /** @type {(text: string, action: () => unknown, className?: string) => HTMLElement} */
    const control = (text, action, className = "") =>
      button(text, action, { key: `${text} ${number}`, ariaLabel: `${name}: ${text}`, className });
    const take = () => this.#send("POST", "take", { seats: [number] });
    const choose = () => chooseFleet(name, (fleet) => this.#bring(number, fleet));
    const swap = () => this.#send("PATCH", path, { captain: !captain });
    const another = () =>
      dialog(`Another device for ${name}`, [seatCode(this.#id, [number], name)]);
    const controls = [
      (yours || owned) &&
        !when &&
        !scenario &&
        control("Fleet…", choose, seat.count ? "" : "primary"),
      seat.may_give && !taken && control("Play it here", take),
      owned &&
        !when &&
        !taken &&
        summary.game === "full-thrust" &&
        control(captain ? "Give to a player" : "Give to the captain", swap),
      (yours || owned) && control("Rename…", () => this.#rename(number, name)),
      !SERVERLESS && seat.may_give && taken && control("Add a device…", another),
      owned && taken && control("Free it…", () => this.#free(number, name)),
    ];
    const facts = [
      html("h3", "", name, " ", html("span", taken ? "joined" : "dim", whoHolds(seat))),
      !scenario && html("p", "", strength(seat)),
      Boolean(summary.format && seat.count) && verdict(seat),
      scenario ? this.#units(seats, number) : html("p", "dim", tallied(Object.values(seat.units))),
      html("div", "row wraps", ...controls.filter((each) => each !== false)),
    ];
    const card = html("div", "seat", html("div", "column", ...facts.filter((f) => f !== false)));
    card.dataset.seat = `${number}`;
    // A team-mate's page asks for no code unbidden, since that would cancel the host's.
    if (owned && !taken && !captain && !SERVERLESS) {
      const code = this.#codes.get(number) ?? seatCode(this.#id, [number], name);
      this.#codes.set(number, code);
      card.append(code);
    } else {
      this.#codes.delete(number);
    }
    return card;
  }

  /**
   * A scenario's units, each of which can go to a team-mate.
   * @param {CompanionSeat[]} seats
   * @param {number} number
   */
  #units(seats, number) {
    const { units, side } = seats[number];
    /** @type {[number, string][]} */
    const team = seats.flatMap((seat, each) => (seat.side === side ? [[each, seat.name]] : []));
    const rows = Object.entries(units).map(([tag, title]) => {
      /** @param {number} to */
      const give = (to) => this.#send("POST", `seats/${to}/units`, { tag }).catch(complain);
      const choice = team.length > 1 ? menu(`Who commands ${title}`, team, number, give) : "";
      return html("div", "row unit", html("span", "", title), choice);
    });
    const list = html("details", "", html("summary", "", several(rows.length, "unit")), ...rows);
    list.dataset.key = `units ${number}`;
    return rows.length > 0 && list;
  }

  /** @type {(number: number, fleet: unknown) => Promise<string[]>} */
  async #bring(number, fleet) {
    const path = /** @type {const} */ (`/api/companions/${this.#id}/seats/${number}/fleet`);
    const { notes } = await call("PUT", path, fleet);
    await this.#refresh();
    return notes;
  }

  /** @type {(number: number, name: string) => void} */
  #rename(number, name) {
    const { label, field } = nameBox("seat-name", name);
    field.placeholder = "";
    label.firstChild?.replaceWith("Name");
    const act = () => this.#send("PATCH", `seats/${number}`, { name: field.value.trim() || name });
    ask(`Rename ${name}`, [label], [{ title: "Rename", look: "primary", act }]);
    field.select();
  }

  /** @type {(number: number, name: string) => void} */
  #free(number, name) {
    const loss = SERVERLESS
      ? "This device loses the seat"
      : "Its phone loses the seat, and you get a new code";
    const text = `${loss}. If the battle has begun, the log tells everybody.`;
    const act = () => this.#send("DELETE", `seats/${number}/devices`);
    ask(`Free ${name}'s seat?`, [para(text)], [{ title: "Free it", look: "danger", act }]);
  }
}
