// The person in a seat: their name, their messages, and telling them that it is their move.

import { element, html } from "../../../../draw/assets/dom.js";
import { nameBox, nameSeat, ownName, rename } from "../../ui/names.js";
import { sharesScreen } from "../../ui/seats.js";
import { recall, remember } from "../../ui/storage.js";
import { ask, button } from "../../ui/widgets.js";
import { notifyOfMove, notifyTick, showIcon } from "../../ui/your-move.js";
import { Messages } from "./messages.js";

/** @import { GameState, GameSummary } from "#api" */

export class Player {
  /** @type {GameSummary | undefined} */
  #summary;
  #opener = button("Your name", () => this.#open(), { id: "open-player" });
  #messages;
  #number;
  #refresh;

  /**
   * @param {string} id
   * @param {number} number
   * @param {() => Promise<void>} refresh
   */
  constructor(id, number, refresh) {
    this.#number = number;
    this.#refresh = refresh;
    this.#messages = new Messages(id, number);
    this.#opener.title = "Your name, and notifications";
    element("open-share").before(this.#opener);
  }

  /** @param {GameState} state */
  hear({ summary, seat }) {
    if (!this.#summary) this.#introduce(summary);
    this.#summary = summary;
    this.#messages.hear(summary);
    showIcon(Boolean(seat?.to_play));
    if (seat?.to_play || summary.request) notifyOfMove(summary);
  }

  end() {
    this.#messages.end();
    this.#opener.remove();
    showIcon(false);
  }

  /**
   * A new seat takes the browser's name, and a new browser takes the seat's.
   * @param {GameSummary} summary
   */
  #introduce(summary) {
    if (sharesScreen(summary) || summary.result) return;
    const { player } = summary.seats[this.#number];
    if (player && recall("name") === null) remember("name", player);
    // If it fails, the next visit tries again.
    if (!player && ownName()) nameSeat(summary.id, this.#number, ownName()).catch(() => {});
  }

  #open() {
    const summary = this.#summary;
    if (!summary) return;
    const seat = summary.seats[this.#number];
    const alone = !sharesScreen(summary);
    const { label, field } = nameBox("player-name", seat.player);
    const note = html("p", "dim", "The other players and any spectators see it.");
    const act = async () => {
      await nameSeat(summary.id, this.#number, field.value);
      if (alone) await rename(field.value.trim());
      await this.#refresh();
    };
    const parts = alone ? [label, note, notifyTick()] : [label, note];
    ask(`You play ${seat.side}`, parts, [{ title: "Save", look: "primary", act }], "Close");
  }
}
