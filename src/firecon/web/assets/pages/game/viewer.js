// One seat's time at the screen, or a spectator's. When it ends, nothing of it is left in the page.

import { element, html } from "../../../../draw/assets/dom.js";
import { retry } from "../../ui/connection.js";
import { heldSeats, needsCurtain, seatName } from "../../ui/seats.js";
import { recall, remember } from "../../ui/storage.js";
import { button, closeDialogs, complain, dialog } from "../../ui/widgets.js";
import { showAim, termsInFull } from "./aim.js";
import { CatchUp } from "./catch-up.js";
import { Connection, stateOf, unlessStale } from "./connection.js";
import { getReady } from "./dice.js";
import { adviceFor } from "./drafts.js";
import { showPane } from "./panes.js";
import { Player } from "./player.js";
import { Rolls } from "./rolls.js";
import { showHeading, showStatus, showTurn } from "./status.js";
import { TeamPanel, teamOrders } from "./team.js";

/** @import { MakeGameUi, Step } from "../../games/contract.js" */
/** @import { OrderPanel } from "./order.js" */
/** @import { About, GameState, Handover } from "#api" */
/** @import { Playback } from "./playback.js" */

/**
 * At a shared screen, whether the other player is looking away, has just been asked to look, or
 * has been watching all along.
 * @typedef {"away" | "called" | "watching"} Company
 */

/**
 * @typedef {object} GamePage
 * @property {string} id the game's
 * @property {About} about
 * @property {Playback} playback
 * @property {OrderPanel} order
 * @property {MakeGameUi} makeGameUi
 * @property {(number: number) => void} passTo a player at this screen, by way of the curtain
 * @property {(number: number | null, company?: Company) => void} sit with no curtain
 * @property {(error: unknown) => void} failed
 */

/**
 * Swaps a panel for an empty one, so that a game UI that is done with can no longer write to the page.
 * @param {string} id
 */
function renew(id) {
  const old = element(id);
  old.replaceWith(old.cloneNode(false));
}

export class Viewer {
  /** @type {GameState | undefined} */
  state;
  #told = 0; // steps
  #ended = false;
  #handing = Promise.resolve();
  #company;
  #page;
  #rolls;
  #seat;
  #catchUp;
  #player;
  #team;
  #ui;

  /**
   * @param {GamePage} page
   * @param {number | null} number the seat's
   * @param {number | null} side
   * @param {Company} [company]
   */
  constructor(page, number, side, company = "away") {
    const { id, playback, order } = page;
    this.number = number;
    this.side = side;
    this.#company = company;
    this.#page = page;
    this.#rolls = new Rolls(`${id} ${number}`);
    this.#seat = /** @type {const} */ (`/api/games/${id}/seats/${number}`);
    this.#catchUp = new CatchUp(page, this);
    this.#player = number === null ? null : new Player(id, number, () => this.connection.refresh());
    const actions = { change: () => this.#changePart(), sit: page.sit };
    this.#team = number === null ? null : new TeamPanel(number, actions);
    this.#ui = page.makeGameUi({
      side,
      roster: element("units"),
      form: element("form"),
      tools: element("tools"),
      redraw: () => playback.redraw(),
      frame: (points) => this.#ended || playback.frame(points),
      retitle: (title) => this.#ended || playback.retitle(title),
      draft: (text) => this.#ended || order.draft(text),
      warn: (dangers) => this.#ended || order.warn(dangers),
      suggestion: async () => (this.#ended ? "" : order.opening()),
      commit: () => this.#ended || order.commit(),
      handOver: (tag, handed) =>
        this.handOver((old) => {
          const others = old.units.filter((unit) => unit !== tag);
          return { ...old, units: handed ? [...others, tag] : others };
        }),
    });
    playback.reset(this.#ui, () => this.#rolls.follow(playback.steps, playback.index));
    this.connection = new Connection(id, number, {
      heard: (state, steps, first) => this.#hear(state, steps, first),
      failed: page.failed,
    });
  }

  end() {
    this.#ended = true;
    this.connection.close();
    this.#ui.seated?.(null);
    this.#catchUp.end();
    this.#player?.end();
    this.#team?.end();
    this.#page.order.close();
    this.#page.playback.reset(null);
    for (const id of ["units", "form", "tools"]) renew(id);
    element("tips-text").replaceChildren();
    element("status").replaceChildren();
    element("rolls").replaceChildren();
    for (const id of ["open-briefing", "aim", "pass", "rolls"]) element(id).hidden = true;
    closeDialogs();
  }

  brief() {
    if (!this.state) return;
    const { name, description, game } = this.state.summary;
    const terms = termsInFull(game, this.#ui.terms(), this.#ui.briefing());
    const shown = dialog(name, [html("p", "dim", description), ...terms]);
    shown.id = "briefing";
    shown.scrollTop = 0; // it has scrolled to its Close button
  }

  /** A player is briefed unasked only once. */
  #offerBriefing() {
    element("open-briefing").hidden = false;
    showAim(this.#ui.terms(), this.side);
    const key = `briefed ${this.#page.id} ${this.number}`;
    const { turn = 0, result } = this.state?.summary ?? {};
    if (this.side === null || turn > 1 || result || recall(key)) return;
    if (!this.#ui.briefing().length) return;
    remember(key, "yes");
    this.brief();
  }

  /**
   * Changes wait their turn, since each replaces the whole list.
   * @param {(old: Handover) => Handover} change
   */
  handOver(change) {
    const send = async () => {
      if (this.#ended || !this.state?.seat) return;
      await retry("PUT", `${this.#seat}/handover`, change(this.state.seat.handover));
      await this.connection.refresh();
    };
    this.#handing = this.#handing.then(send).catch(complain);
    return this.#handing;
  }

  async #changePart() {
    const ticket = this.state?.seat?.ticket;
    await unlessStale("POST", `${this.#seat}/take-back`, { ticket });
    await this.connection.refresh();
  }

  /**
   * The other seats that are played at this screen, team-mates first.
   * @param {GameState} state
   */
  #neighbours({ summary }) {
    const enemy = (/** @type {number} */ n) => Number(summary.seats[n].side_number !== this.side);
    const others = heldSeats(summary).filter((n) => n !== this.number);
    return others.sort((a, b) => enemy(a) - enemy(b));
  }

  /** A seat that is played at this screen, and has left anything to the captain. */
  async neighbour() {
    const { state } = this;
    if (!state) return undefined;
    for (const other of this.#neighbours(state)) {
      const handover = (await stateOf(this.#page.id, other)).seat?.handover;
      if (!handover || handover.decisions.length + handover.units.length === 0) continue;
      const takeBack = async () => {
        const { always_ask } = handover;
        await retry("PUT", `/api/games/${this.#page.id}/seats/${other}/handover`, { always_ask });
        this.settle();
      };
      return { name: seatName(state.summary, other), takeBack };
    }
    return undefined;
  }

  /**
   * @param {GameState} state
   * @param {Step[]} steps
   * @param {number} first
   */
  #hear(state, steps, first) {
    const { playback, order } = this.#page;
    this.state = state;
    getReady(state.summary).catch(complain);
    showHeading(state.summary, this.number);
    element("credit").textContent = `Firecon is unofficial. ${state.credit}`;
    const { decisions = [], units = [] } = state.seat?.handover ?? {};
    const handed = decisions.length + units.length;
    element("open-captain").textContent = handed ? `Captain (${handed})` : "Captain";
    const missed = this.#catchUp.hear(state, steps, first);
    this.#player?.hear(state);
    if (first < steps.length) {
      order.close();
      // A player who comes back is shown what happened meanwhile.
      const unseen = !this.#told && this.#company === "watching" ? steps.length : missed;
      const opening = !this.#told;
      this.#told = steps.length;
      playback.extend(steps, first, unseen);
      if (opening) this.#offerBriefing();
    }
    if (this.#told) showTurn(state.summary, this.#ui.terms().turns);
    this.settle();
  }

  /** Brings the order panel and the status into line with the game, and the step on show. */
  settle() {
    const { state, number } = this;
    if (!state || this.#ended) return;
    const { playback, order, about } = this.#page;
    const { summary, seat } = state;
    const present = playback.time === "present";
    this.#catchUp.settle();
    // A sealed plan is never put on a screen that both players share.
    const shared = needsCurtain(summary);
    const alone = seat?.to_play && this.#company === "away";
    const secret = shared && !alone && summary.secret;
    const team = seat?.team && (secret ? { ...seat.team, parts: {}, drawn: [] } : seat.team);
    const seen = seat && { ...seat, team, plan: secret ? null : seat.plan };
    const orders = team && number !== null ? teamOrders(team, number) : null;
    this.#ui.seated?.(present && seen ? { ...seen, team: orders } : null);
    this.#team?.show({ ...state, seat: seen });
    showStatus(state, number, about, playback.time, this.#ui);
    element("pass").hidden = true;
    this.#rolls.makeRoom(present && Boolean(seat?.to_play));
    if (present && number !== null && seat?.to_play) {
      const open = !summary.secret;
      if (!open && this.#company !== "away") {
        order.close();
        this.#drawCurtain(state, number);
        return;
      }
      if (open && shared) this.#company = "watching";
      order.open({
        decision: { name: summary.decision, choices: seat.choices, handed: seat.handover.units },
        ticket: seat.ticket,
        draft: team?.in_turns ? `turn ${summary.turn}` : `${seat.ticket}`,
        takenBack: seat.taken_back,
        advice: adviceFor(state, number),
        game: summary.game,
        admiral: about.captains[summary.game].includes("admiral"),
        seat: this.#seat,
        ui: this.#ui,
        sending: () => this.#rolls.forget(playback.steps),
        refresh: () => this.connection.refresh(),
      });
      return;
    }
    order.close();
    if (present && number !== null) this.#offerScreen(state, number);
  }

  /**
   * The screen passes only for a decision that the other player here has kept for themselves.
   * @param {GameState} state
   * @param {number} number
   */
  async #offerScreen(state, number) {
    const { seats } = state.summary;
    const { id, playback, passTo, sit } = this.#page;
    for (const next of seats[number].owes ? [] : this.#neighbours(state)) {
      if (!seats[next].owes) continue;
      const theirs = await stateOf(id, next).catch(this.#page.failed);
      if (this.#ended || state !== this.state || playback.time !== "present") return;
      if (!theirs?.seat?.to_play) continue;
      // A side's first look is private, since its briefing opens then.
      const open = !theirs.summary.secret;
      const alone = this.#company === "away";
      if (seats[next].side_number === this.side) sit(next, this.#company);
      else if (open && recall(`seen ${id} ${next}`)) sit(next, alone ? "called" : "watching");
      else if (open || alone) this.#drawCurtain(state, next);
      else passTo(next); // this side's captain has given a secret order while both watch
      return;
    }
  }

  /**
   * At once, unless there are dice to read first.
   * @param {GameState} state
   * @param {number} next the seat that is to have the screen
   */
  #drawCurtain({ summary }, next) {
    const pass = () => this.#page.passTo(next);
    if (!this.#rolls.any || !needsCurtain(summary)) return pass();
    this.#rolls.makeRoom(false);
    this.#rolls.show();
    const name = seatName(summary, next);
    const label = next === this.number ? "Go on to secret orders" : `Pass the screen to ${name}`;
    const control = button(label, pass, { className: "primary" });
    element("pass").replaceChildren(control);
    element("pass").hidden = false;
    showPane("decision");
    control.focus({ preventScroll: true });
  }
}
