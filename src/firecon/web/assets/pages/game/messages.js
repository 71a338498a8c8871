// The messages between a game's players.

import { element, html } from "../../../../draw/assets/dom.js";
import { dateAndTime, several } from "../../../../draw/assets/format.js";
import { call, messageOf } from "../../ui/api.js";
import { tick } from "../../ui/forms.js";
import { playerName } from "../../ui/seats.js";
import { load, store } from "../../ui/storage.js";
import { button, dialog } from "../../ui/widgets.js";

/** @import { GameSummary, Message } from "#api" */

const LONGEST = 300;
const FEW = 10; // messages left, from which the player is told
const AFTERWARDS = 5000; // milliseconds between looks, once the game's connection has closed

export class Messages {
  #opener = button("Messages", () => this.#open(), { id: "open-messages", hidden: true });
  #notice = Object.assign(html("section", "aside"), { id: "new-messages", role: "status" });
  #list = Object.assign(html("div", "column"), { id: "messages", role: "log", tabIndex: 0 });
  #limit = Object.assign(html("p", "dim"), { id: "message-limit" });
  #shown = 0; // messages in the list
  #unread = 0;
  #timer = 0;
  /** @type {GameSummary | undefined} */
  #summary;
  #number;
  #seat;

  /**
   * @param {string} id
   * @param {number} number
   */
  constructor(id, number) {
    this.#number = number;
    this.#seat = /** @type {const} */ (`/api/games/${id}/seats/${number}`);
    this.#list.ariaLabel = "Messages so far";
    element("open-share").before(this.#opener);
  }

  /** @param {GameSummary} summary */
  hear(summary) {
    this.#summary = summary;
    if (summary.seats.every((seat) => seat.yours || seat.captain)) return;
    this.#opener.hidden = false;
    if (!this.#list.isConnected) this.#mark(summary.seats[this.#number].unread);
    else if (summary.messages > this.#shown) this.#look();
    if (summary.result) this.#timer ||= setInterval(() => this.#look(), AFTERWARDS);
  }

  end() {
    clearInterval(this.#timer);
    this.#opener.remove();
    this.#notice.remove();
  }

  /** @param {number} number */
  #nameOf(number) {
    return this.#summary ? playerName(this.#summary, number) : "";
  }

  /** The seats of the other people. */
  #others() {
    const seats = [...(this.#summary?.seats.entries() ?? [])];
    return seats.filter(([n, seat]) => n !== this.#number && !seat.captain);
  }

  /** @param {number} unread */
  #mark(unread) {
    if (unread === this.#unread) return;
    this.#unread = unread;
    const count = unread ? [" ", html("span", "unread", `${unread} new`)] : [];
    this.#opener.replaceChildren("Messages", ...count);
    if (!unread) return this.#notice.remove();
    const [[sender], another] = this.#others();
    const from = another ? [] : [" from ", html("bdi", "", this.#nameOf(sender))];
    const told = html("p", "told", several(unread, "new message"), ...from);
    const read = button("Read", () => this.#open(), { id: "read-messages" });
    this.#notice.replaceChildren(told, read);
    element("notice").before(this.#notice);
  }

  /** @param {Message} message */
  #row({ side, seat = side, text, sent, team_only }) {
    const own = seat === this.#number;
    const who = html("bdi", `side-${side}`, own ? "You" : this.#nameOf(seat));
    const facts = `${team_only ? "to the team · " : ""}${dateAndTime(sent)}`;
    const head = html("p", "", who, " ", html("span", "dim", facts));
    const words = Object.assign(html("p", "words", text), { dir: "auto" });
    return html("div", own ? "message own" : "message", head, words);
  }

  async #fetch() {
    const { messages, unread, left } = await call("GET", `${this.#seat}/messages`);
    if (!this.#list.isConnected) return this.#mark(unread);
    const few = left <= FEW ? ` You can send ${left || "no"} more in this game.` : "";
    this.#limit.textContent = `Up to ${LONGEST} characters. Spectators cannot read them.${few}`;
    if (messages.length > this.#shown) {
      this.#list.append(...messages.slice(this.#shown).map((message) => this.#row(message)));
      this.#shown = messages.length;
      this.#list.scrollTop = this.#list.scrollHeight;
    }
    if (!unread) return;
    await call("PUT", `${this.#seat}/messages/read`, { count: messages.length });
    this.#mark(0);
  }

  /** Unasked, so a failure is left for the next look. */
  #look() {
    if (!document.hidden) this.#fetch().catch(() => {});
  }

  #open() {
    const key = `message ${this.#seat}`; // what is typed outlasts the dialog, and a reload
    const field = Object.assign(html("textarea", ""), { id: "message", rows: 2 });
    Object.assign(field, { maxLength: LONGEST, ariaLabel: "Your message", enterKeyHint: "send" });
    field.setAttribute("aria-describedby", this.#limit.id);
    field.value = load(key, "sessionStorage") ?? "";
    field.addEventListener("input", () => store(key, field.value, "sessionStorage"));
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      send();
    });
    const fault = Object.assign(html("p", "error"), { role: "alert" });
    const own = this.#summary?.seats[this.#number].side_number;
    const allies = this.#others().map(([, seat]) => seat.side_number === own);
    let teamOnly = allies.includes(true);
    const choice = tick("team only", "Only my team reads it", true, (on) => (teamOnly = on));
    choice.hidden = !teamOnly || !allies.includes(false);
    const send = async () => {
      if (field.readOnly || !field.value.trim()) return;
      field.readOnly = true;
      try {
        await call("POST", `${this.#seat}/messages`, { text: field.value, team_only: teamOnly });
        field.value = fault.textContent = "";
        store(key, null, "sessionStorage");
        this.#look();
      } catch (error) {
        fault.textContent = messageOf(error);
      }
      field.readOnly = false;
    };
    const sender = button("Send", send, { id: "send-message", className: "primary" });
    this.#list.replaceChildren();
    this.#shown = 0;
    const shown = dialog("Messages", [this.#list, field, choice, this.#limit, fault], [sender]);
    shown.id = "talk";
    // A phone's keyboard would cover what there is to read.
    if (matchMedia("(pointer: fine)").matches) field.focus();
    const closed = new AbortController();
    document.addEventListener("visibilitychange", () => this.#look(), { signal: closed.signal });
    shown.addEventListener("close", () => closed.abort());
    this.#fetch().catch((error) => {
      fault.textContent = messageOf(error);
    });
  }
}
