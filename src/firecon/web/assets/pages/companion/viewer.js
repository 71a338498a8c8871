// One seat, or an onlooker, at the screen: it keeps the page up to date, and sends the actions.

import { element, html } from "../../../../draw/assets/dom.js";
import { messageOf } from "../../ui/api.js";
import { retry, Subscription } from "../../ui/connection.js";
import { button, dialog } from "../../ui/widgets.js";
import { showIcon } from "../../ui/your-move.js";
import { DicePad } from "./dice.js";
import { Log } from "./log.js";
import { showPane, showRefusal } from "./panes.js";
import { SeatList } from "./seats.js";
import { offerUndo } from "./undo.js";

/** @import { CompanionState, CompanionSummary } from "#api" */
/** @import { MakeScreens, Screens, View } from "./contract.js" */

/**
 * @typedef {object} Page
 * @property {string} id
 * @property {(game: string) => Promise<MakeScreens>} screens
 * @property {boolean} faceUp as in `Shell`
 * @property {(seat: number | null, faceUp?: boolean) => void} sit
 * @property {(summary: CompanionSummary, seat: number) => void} passTo behind the curtain
 * @property {(summary: CompanionSummary) => void} reseat
 * @property {(error: unknown) => void} failed
 */

/** @typedef {(action: {do: string} & Record<string, unknown>, seen?: View, seat?: number) => Promise<boolean>} Act */

// `randomUUID` is not offered to a page that is served by plain HTTP.
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const names = new Intl.ListFormat("en-GB");

export class Viewer {
  /** @type {CompanionState | undefined} */
  #state;
  /** @type {MakeScreens | undefined} */
  #makeScreens;
  /** @type {Screens | undefined} */
  #screens;
  /** @type {Promise<unknown>} */
  #sending = Promise.resolve();
  #closed = false;
  #log = new Log();
  #dice = new DicePad((action) => this.#act(action));
  #seats;
  #subscription;
  #path;
  #seat;
  #page;

  /**
   * @param {number | null} seat
   * @param {Page} page
   */
  constructor(seat, page) {
    this.#seat = seat;
    this.#page = page;
    this.#path = /** @type {const} */ (`/api/companions/${page.id}`);
    const query = seat === null ? "" : `seat=${seat}`;
    this.#subscription = new Subscription(`${this.#path}/changes?${query}`, {
      fetch: async () => {
        const state = await retry(
          "GET",
          `${this.#path}?since=${this.#state?.since ?? ""}&${query}`,
        );
        if (state.view) this.#makeScreens ??= await page.screens(state.summary.game);
        return state;
      },
      heard: (state) => this.#show(state),
      failed: page.failed,
    });
    this.#seats = new SeatList(page.id, () => this.#subscription.refresh());
  }

  /** Nothing of this seat's is left in the page. */
  close() {
    this.#closed = true;
    this.#subscription.close();
    this.#screens?.close?.();
    this.#dice.close();
    this.#log.close();
    for (const id of ["awaited", "refusal", "seats"]) element(id).replaceChildren();
    for (const id of ["own-seat", "pass", "ending", "bar"]) element(id).hidden = true;
    element("decision").replaceWith(Object.assign(html("div", ""), { id: "decision" }));
    delete document.body.dataset.mark;
  }

  /** @type {Act} */
  #act(action, view = this.#state?.view ?? undefined, seat = this.#seat ?? 0) {
    const step = this.#page.faceUp ? null : (view?.steps.at(-1)?.id ?? -1); // ids are a seat's own
    const seen = { when: view?.when, step };
    const body = { id: newId(), action, seen };
    const send = async () => {
      const path = /** @type {const} */ (`${this.#path}/seats/${seat}/actions`);
      const refusal = await retry("POST", path, body).then(() => "", messageOf);
      await this.#subscription.refresh();
      if (refusal && !this.#closed) showRefusal(refusal);
      return !refusal;
    };
    const sent = this.#sending.then(send);
    this.#sending = sent;
    return sent;
  }

  /** @param {CompanionState} state */
  #show(state) {
    const { summary, view } = state;
    const { faceUp } = this.#page;
    const shared = summary.seats.every((seat) => seat.yours);
    const seatless = this.#seat === null && !(faceUp && shared);
    if (view && seatless && summary.seats.some((seat) => seat.yours)) {
      return this.#page.reseat(summary);
    }
    if (!this.#state?.view) showPane(view ? "playing" : "seats");
    this.#state = state;
    this.#seats.show(summary);
    element("when").textContent = view?.when ?? summary.name;
    element("bar").hidden = !view;
    if (!view || !this.#makeScreens) return;
    this.#screens ??= this.#makeScreens({
      panel: element("decision"),
      faceUp,
      putDown: shared && !faceUp ? () => this.#page.sit(null, true) : undefined,
      act: (action, seat) => this.#act(action, undefined, seat),
      ask: (question) => retry("POST", `${this.#path}/seats/${this.#seat}/questions`, question),
    });
    this.#log.show(state, faceUp);
    this.#screens.show(view, this.#log.steps);
    this.#dice.show(faceUp && view.dice ? { ...view, seat: view.dice.seat } : view);
    this.#showAwaited(summary, view);
    this.#showControls(view);
    Object.assign(document.body.dataset, { ticket: view.when, mark: state.mark });
  }

  /**
   * @param {CompanionSummary} summary
   * @param {View} view
   */
  #showAwaited(summary, view) {
    const [seat, { seats }] = [this.#seat, summary];
    /** @type {number[]} */
    const owing = view.over ? [] : (this.#screens?.awaited?.(view) ?? view.play.awaited ?? []);
    const yours = seat !== null && owing.includes(seat);
    const others = owing.filter((each) => each !== seat).map((each) => seats[each].name);
    const rest = owing.length > 2 && yours ? [`${others.length} others`] : others;
    const waiting = names.format([...(yours ? ["you"] : []), ...rest]);
    const status = element("awaited");
    status.textContent = view.over ? "The battle is over" : waiting && `Waiting for ${waiting}`;
    status.classList.toggle("yours", yours);
    showIcon(yours);
    if (this.#page.faceUp) {
      const takers = seats.map(({ name, side }, to) =>
        button(`I am ${name}`, () => this.#page.sit(to), { className: `side-${side}` }),
      );
      element("pass").replaceChildren(html("div", "row", ...takers));
      element("pass").hidden = view.over || Boolean(view.dice);
    }
    if (seat === null) return;

    /** @param {number} to */
    const pass = (to) =>
      seats[to].side === seats[seat].side || view.over || this.#screens?.isOpen?.(view)
        ? this.#page.sit(to)
        : this.#page.passTo(summary, to);
    /** @param {number} to */
    const passButton = (to) => button(`Pass to ${seats[to].name}`, () => pass(to));
    const held = seats.flatMap((each, number) => (each.yours && number !== seat ? [number] : []));
    const next = yours || view.dice ? undefined : held.find((each) => owing.includes(each));
    element("pass").hidden = next === undefined;
    if (next !== undefined) {
      element("pass").replaceChildren(Object.assign(passButton(next), { className: "primary" }));
    }
    Object.assign(element("own-seat"), {
      hidden: false,
      className: `side-${seats[seat].side}`,
      textContent: seats[seat].name + (held.length ? " ▾" : ""),
      onclick: () =>
        held.length ? dialog("Change seats", held.map(passButton)) : showPane("seats"),
    });
  }

  /** @param {View} view */
  #showControls(view) {
    const hidden = this.#seat === null;
    Object.assign(element("undo"), {
      hidden,
      disabled: !view.steps.length,
      onclick: () => offerUndo(view, (action) => this.#act(action, view)),
    });
    Object.assign(element("own-dice"), {
      hidden,
      ariaChecked: `${view.own_dice}`,
      onclick: () => this.#act({ do: "own_dice", on: !view.own_dice }),
    });
  }
}
