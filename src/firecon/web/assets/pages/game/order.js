// The order being written: its text, the server's opinion of it, and giving it.

import { byId, element, html, reveal } from "../../../../draw/assets/dom.js";
import { withRules } from "../../../../draw/assets/rules.js";
import { ApiError, messageOf } from "../../ui/api.js";
import { retry } from "../../ui/connection.js";
import { recall, remember } from "../../ui/storage.js";
import { isStale } from "./connection.js";
import { dropDraft, keepDraft, keptDraft, without } from "./drafts.js";
import { showPane } from "./panes.js";

/** @import { Ask, Decision, GameUi } from "../../games/contract.js" */

const TYPING = 200; // milliseconds of quiet before typed text is checked
const CLICKING = 30;
const SMALL_SCREEN = "(pointer: coarse), (max-width: 960px)"; // help opens there only if asked
const ADVICE = "This is the admiral's plot from the review. Change it, or commit it.";

/**
 * @typedef {object} Asked
 * @property {Decision} decision
 * @property {number} ticket
 * @property {string} draft what an unfinished order is kept under, so that it outlasts a team-mate's go
 * @property {string} takenBack the order that was given for it before a take-back
 * @property {string} advice the admiral's order, if this game is a retry from a review
 * @property {string} game
 * @property {boolean} admiral whether this game has one
 * @property {`/api/games/${string}/seats/${number | null}`} seat its path in the API
 * @property {GameUi} ui
 * @property {() => void} sending called as the order goes
 * @property {() => Promise<void>} refresh
 */

export class OrderPanel {
  /** @type {Asked | null} */
  #asked = null;
  #restored = false; // the decision opened with an order that the player had left unfinished
  #revision = 0; // an answer about an older one is dropped
  #timer = 0;
  /** @type {Set<Promise<void>>} the ui's questions that have no answer yet */
  #inquiries = new Set();
  #adopting = false;
  #unread = false; // the text was typed or restored, and the forms have yet to take it up
  #refused = false;
  /** @type {Asked | null} what the admiral is thinking about */
  #advising = null;
  /** @type {"" | "suggest" | "commit"} */
  #busy = "";
  #text = byId("order-text", HTMLTextAreaElement);
  #commit = byId("commit", HTMLButtonElement);
  #suggest = byId("suggest", HTMLButtonElement);
  #advise = byId("advise", HTMLButtonElement);
  #reason = element("reason");
  #warning = element("warning");
  #type = element("type");
  #last = ""; // decision's key

  constructor() {
    this.#text.addEventListener("input", () => this.#check(true, TYPING));
    this.#type.addEventListener("click", () => this.type(this.#type.ariaExpanded !== "true"));
    this.#commit.addEventListener("click", () => this.commit());
    this.#suggest.addEventListener("click", () => this.suggest());
    this.#advise.addEventListener("click", () => this.advise());
    // A section that opens at the foot of a long form would otherwise open out of sight.
    element("choices").addEventListener("click", ({ target }) => {
      const section = target instanceof Element && target.closest("summary")?.parentElement;
      if (section) requestAnimationFrame(() => reveal(element("choices"), section));
    });
  }

  /** @param {Asked} asked */
  open(asked) {
    const { decision, ui, ticket, game } = asked;
    const old = this.#asked;
    if (old && keyOf(old) === keyOf(asked) && `${old.decision.handed}` === `${decision.handed}`) {
      return;
    }
    this.close();
    this.#asked = asked;
    element("order").hidden = false;
    this.#advise.hidden = !asked.admiral;
    const tips = byId("tips", HTMLDetailsElement);
    const help = ui.help(decision.name);
    element("tips-text").replaceChildren(...help.map((tip) => html("p", "", tip)));
    tips.hidden = help.length === 0;
    tips.open = !recall(`taught ${game} ${decision.name}`) && !matchMedia(SMALL_SCREEN).matches;
    element("choices").scrollTop = 0;
    if (keyOf(asked) !== this.#last) {
      showPane("decision");
      // Commit has lost the focus, and Tab should start again from the first choice.
      const lost = document.activeElement?.matches("body, #commit");
      if (lost) element("choices").focus({ preventScroll: true });
    }
    this.#last = keyOf(asked);
    const kept = keptDraft(asked.seat, draftKey(asked)) || asked.takenBack || asked.advice;
    this.#restored = kept !== "";
    ui.open({ ...decision, ask: (inquiry, then) => this.#ask(asked, inquiry, then) });
    if (kept) {
      this.#text.value = without(kept, decision.handed);
      this.#check(true, 0);
      if (kept === asked.advice) this.#reason.textContent = ADVICE;
    }
    Object.assign(document.body.dataset, { decision: decision.name, ticket });
  }

  close() {
    const asked = this.#asked;
    if (!asked) return;
    this.#asked = null;
    this.#inquiries.clear();
    this.#unread = false;
    this.#revision++;
    this.#busy = "";
    this.#text.value = this.#reason.textContent = "";
    this.#warning.replaceChildren();
    this.#refuse("");
    asked.ui.open(null);
    element("order").hidden = true;
    delete document.body.dataset.decision;
    delete document.body.dataset.ticket;
  }

  /** @param {boolean} wanted whether to show the order's text, which a phone puts away */
  type(wanted) {
    this.#type.ariaExpanded = `${wanted}`;
    if (!wanted) return;
    showPane("decision");
    this.#text.focus({ preventScroll: true });
  }

  /** @param {string} text from the ui's forms */
  draft(text) {
    // The forms echo what they adopt, which must not rewrite the text under the player's fingers.
    if (!this.#asked || this.#adopting || this.#busy === "commit") return;
    this.#text.value = text;
    this.#check(false, CLICKING);
  }

  /** @param {string[]} dangers that the order runs */
  warn(dangers) {
    const lines = dangers.map((danger) => `⚠ ${danger}`);
    if (lines.join("") === this.#warning.textContent) return;
    this.#warning.replaceChildren(...lines.map((line) => html("p", "", line)));
    this.#work(this.#busy);
  }

  /** @type {(asked: Asked, ...question: Parameters<Ask>) => Promise<void>} */
  #ask(asked, inquiry, then) {
    const revision = this.#revision;
    /** @type {Promise<void>} */
    const answered = retry("POST", `${asked.seat}/choices`, { ...inquiry, ticket: asked.ticket })
      .then(
        (details) => {
          if (asked !== this.#asked) return;
          this.#adopting = this.#unread && revision !== this.#revision; // text typed since stands
          try {
            then(details);
          } finally {
            this.#adopting = false;
          }
        },
        // What is wrong with an illegal order is for its preview to say.
        (error) => (isIllegal(error) ? undefined : this.#failed(asked, error)),
      )
      .finally(() => this.#inquiries.delete(answered));
    this.#inquiries.add(answered);
    return answered;
  }

  /** What a form may start from: the captain's order, unless the player's own has come back. */
  async opening() {
    return this.#restored ? "" : this.#suggestion();
  }

  /**
   * Commit waits for it: a quick click must not send a form that was about to be filled in.
   * @returns {Promise<string>}
   */
  async #suggestion() {
    const asked = this.#asked;
    if (!asked) return "";
    this.#work("suggest");
    try {
      return (await retry("GET", `${asked.seat}/suggestion`)).text;
    } catch (error) {
      this.#failed(asked, error);
      return "";
    } finally {
      if (asked === this.#asked) this.#work("");
    }
  }

  async suggest() {
    const asked = this.#asked;
    if (!asked || this.#busy) return;
    const text = await this.#suggestion();
    if (asked === this.#asked && text) await this.#adopt(text, "");
  }

  /** It can take seconds, so the player is free meanwhile, and an order written since is kept. */
  async advise() {
    const asked = this.#asked;
    if (!asked?.admiral || this.#busy || this.#advising === asked) return;
    const before = this.#text.value;
    this.#advising = asked;
    this.#work("");
    try {
      const { text, reason } = await retry("GET", `${asked.seat}/suggestion?captain=admiral`);
      if (asked !== this.#asked || this.#busy) return;
      if (this.#text.value === before) await this.#adopt(text, reason);
      else this.#reason.textContent = `Your changes stand. The admiral would order: ${text}`;
    } catch (error) {
      this.#failed(asked, error);
    } finally {
      if (this.#advising === asked) this.#advising = null;
      this.#work(this.#busy);
    }
  }

  /**
   * @param {string} text
   * @param {string} reason
   */
  async #adopt(text, reason) {
    const asked = this.#asked;
    this.#work("suggest");
    await Promise.allSettled(this.#inquiries);
    if (asked !== this.#asked) return;
    this.#text.value = text;
    this.#keep();
    await this.#preview(true, ++this.#revision);
    if (asked !== this.#asked) return;
    this.#reason.textContent = reason;
    if (reason) byId("tips", HTMLDetailsElement).open = false; // there is no room for both
    this.#work("");
  }

  /** Repeating it is safe: the ticket is spent by the first that arrives. */
  async commit() {
    const asked = this.#asked;
    if (!asked || this.#busy) return;
    if (this.#inquiries.size) await Promise.allSettled(this.#inquiries);
    if (asked !== this.#asked || this.#busy) return;
    this.#revision++;
    this.#work("commit");
    asked.sending();
    try {
      await retry("POST", `${asked.seat}/orders`, { text: this.#order(), ticket: asked.ticket });
      dropDraft(asked.seat, draftKey(asked));
      remember(`taught ${asked.game} ${asked.decision.name}`, "yes");
      await asked.refresh();
    } catch (error) {
      await this.#failed(asked, error);
    }
    if (asked === this.#asked) this.#work("");
  }

  #keep() {
    if (this.#asked) keepDraft(this.#asked.seat, draftKey(this.#asked), this.#text.value);
  }

  #order() {
    return this.#text.value.trim() || "pass";
  }

  /**
   * @param {boolean} adopt
   * @param {number} delay
   */
  #check(adopt, delay) {
    const revision = ++this.#revision;
    this.#keep();
    this.#unread = adopt;
    this.#refused = false;
    this.#reason.textContent = "";
    this.#work(this.#busy);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#preview(adopt, revision), delay);
  }

  /**
   * @param {boolean} adopt
   * @param {number} revision
   */
  async #preview(adopt, revision) {
    const asked = this.#asked;
    if (!asked || revision !== this.#revision) return;
    let preview;
    try {
      preview = await retry("POST", `${asked.seat}/preview`, { text: this.#order() });
    } catch (error) {
      if (revision !== this.#revision) return;
      if (adopt) this.#type.ariaExpanded = "true"; // the forms cannot show it
      this.#failed(asked, error);
      return;
    }
    if (revision !== this.#revision) return;
    this.#refuse("");
    this.#unread = false;
    this.#adopting = adopt;
    try {
      asked.ui.previewed(preview, adopt);
    } finally {
      this.#adopting = false;
    }
  }

  /**
   * @param {Asked} asked
   * @param {unknown} error
   */
  async #failed(asked, error) {
    if (isStale(error)) await asked.refresh();
    else if (asked === this.#asked) {
      this.#refuse(messageOf(error), isIllegal(error));
    }
  }

  /**
   * @param {string} reason
   * @param {boolean} [illegal] false if trying again might work
   */
  #refuse(reason, illegal = false) {
    element("refusal").replaceChildren(...withRules(reason));
    this.#refused = illegal;
    this.#text.ariaInvalid = `${illegal}`;
    this.#work(this.#busy);
  }

  /** @param {"" | "suggest" | "commit"} busy */
  #work(busy) {
    this.#busy = busy;
    this.#commit.disabled = busy !== "" || this.#refused;
    this.#suggest.disabled = this.#text.readOnly = busy !== "";
    const advising = this.#advising !== null && this.#advising === this.#asked;
    this.#advise.disabled = busy !== "" || advising;
    this.#advise.textContent = advising ? "Thinking…" : "Admiral";
    const commit = this.#warning.hasChildNodes() ? "Commit anyway" : "Commit";
    this.#commit.textContent = busy === "commit" ? "Sending…" : commit;
    this.#suggest.textContent = busy === "suggest" && !advising ? "Thinking…" : "Suggest";
  }
}

/** @param {unknown} error */
const isIllegal = (error) => error instanceof ApiError && error.status === 422;

/** @param {Asked} asked */
const keyOf = ({ seat, ticket, decision }) => `${seat} ${ticket} ${decision.name}`;

/** @param {Asked} asked */
const draftKey = ({ seat, draft, decision }) => `${seat} ${draft} ${decision.name}`;
