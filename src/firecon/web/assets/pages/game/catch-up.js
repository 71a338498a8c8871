// What a viewer missed while the page was closed or hidden: where to play from, and a summary.

import { element, html, motionWanted } from "../../../../draw/assets/dom.js";
import { inWords, several } from "../../../../draw/assets/format.js";
import { recall, remember } from "../../ui/storage.js";
import { button, para } from "../../ui/widgets.js";
import { lossesIn } from "./losses.js";

/** @import { GameState, GameSummary } from "#api" */
/** @import { Step } from "../../games/contract.js" */
/** @import { Losses } from "./losses.js" */
/** @import { GamePage, Viewer } from "./viewer.js" */

/**
 * The game as it was last seen. A step grows until the next begins, so `size` is the last one's.
 * @typedef {{steps: number, size: number, turn: number, losses: Losses[]}} Seen
 */

const MOST_NAMED = 3; // units lost by one side

let arriving = true; // a later viewer, as after the curtain, has not been away

/** @param {Step | undefined} step */
const sizeOf = (step) => JSON.stringify(step ?? null).length;

/** @type {(now: Losses, then: Losses) => string} */
function harm(now, then) {
  const [damage, fighters] = [now.damage - then.damage, now.fighters - then.fighters];
  const units = now.units.filter((unit) => !then.units.includes(unit));
  const lost = units.slice(0, MOST_NAMED);
  if (units.length > MOST_NAMED) lost.push(`${units.length - MOST_NAMED} more`);
  if (fighters > 0) lost.push(several(fighters, "fighter"));
  const list = inWords(lost);
  const told = [damage > 0 && `took ${damage} damage`, list && `lost ${list}`].filter(Boolean);
  return told.join(" and ");
}

/** @type {(summary: GameSummary, steps: Step[], seen: Seen) => HTMLElement[]} */
function news({ game, seats }, steps, seen) {
  const harms = lossesIn(game, steps).map((now, side) => harm(now, seen.losses[side]));
  if (!harms.some(Boolean)) return [para("Neither side took damage.")];
  return harms.map((told, side) =>
    para(html("b", `side-${side}`, seats[side].side), ` ${told || "took no damage"}.`),
  );
}

export class CatchUp {
  /** @type {GameState | undefined} */
  #state;
  /** @type {Step[]} */
  #steps = [];
  /** @type {Step[] | undefined} those last remembered */
  #kept;
  #away = true; // until the first state comes
  #panel = Object.assign(html("section", "aside"), { id: "catch-up" });
  #stepper = button("", () => this.#step(), { id: "step-through" });
  #from = 0;
  #leaving = new AbortController();
  #key;
  #playback;

  /**
   * @param {GamePage} page
   * @param {Viewer} viewer
   */
  constructor({ id, playback, order }, viewer) {
    this.#key = `seen ${id} ${viewer.number}`;
    this.#playback = playback;
    this.#panel.ariaLabel = "While you were away";
    const { signal } = this.#leaving;
    const turnedTo = async () => {
      this.#away = true;
      if (document.hidden) return;
      await viewer.connection.refresh(); // a hidden page may have been frozen
      if (document.hidden || signal.aborted || !this.#state) return;
      const unseen = this.#welcome(true);
      if (unseen < this.#steps.length && motionWanted()) {
        this.#away = true; // or going to the present would count as seeing it
        playback.toPresent();
        this.#away = false;
        order.close();
        playback.extend(this.#steps, this.#steps.length - 1, unseen);
      }
      viewer.settle();
    };
    document.addEventListener("visibilitychange", turnedTo, { signal });
  }

  /**
   * @param {GameState} state
   * @param {Step[]} steps
   * @param {number} first that is new or has grown
   * @returns {number} the first step that is yet to be watched
   */
  hear(state, steps, first) {
    const before = this.#state;
    [this.#state, this.#steps] = [state, steps];
    if (before?.seat?.to_play && before.seat.ticket !== state.seat?.ticket) this.#panel.remove();
    if (before) return first;
    const unseen = document.hidden ? steps.length : this.#welcome(arriving);
    arriving = false;
    return unseen;
  }

  /** Call it when the step on show may have changed. */
  settle() {
    const present = this.#playback.time === "present";
    const stepping = this.#playback.time === "past";
    this.#stepper.textContent = stepping ? "Step on" : "Step through it";
    if (!present || this.#away || !this.#state || this.#kept === this.#steps) return;
    const { game, turn } = this.#state.summary;
    const steps = this.#steps;
    const losses = lossesIn(game, steps);
    /** @type {Seen} */
    const seen = { steps: steps.length, size: sizeOf(steps.at(-1)), turn, losses };
    remember(this.#key, JSON.stringify(seen));
    this.#kept = steps;
  }

  end() {
    this.#leaving.abort();
    this.#panel.remove();
  }

  /**
   * The first step that was missed.
   * @param {boolean} sumUp
   */
  #welcome(sumUp) {
    this.#away = false;
    const steps = this.#steps;
    /** @type {Seen | null} */
    const seen = JSON.parse(recall(this.#key) ?? "null");
    if (!seen?.losses || !this.#state || seen.steps > steps.length) return steps.length;
    const grown = sizeOf(steps[seen.steps - 1]) > seen.size;
    const unseen = Math.max(1, seen.steps - Number(grown)); // the set-up is no news
    if (unseen < steps.length && sumUp) this.#show(this.#state.summary, seen, unseen);
    return unseen;
  }

  /** @type {(summary: GameSummary, seen: Seen, unseen: number) => void} */
  #show(summary, seen, unseen) {
    this.#from = unseen;
    this.#stepper.hidden = unseen === this.#steps.length - 1;
    const [first, last] = [Math.max(1, seen.turn), summary.turn];
    const turns = last > first ? `turns ${first} to ${last}` : last ? `turn ${last}` : "set-up";
    const title = html("h3", "", `While away: ${turns}`);
    const label = "Dismiss the summary";
    const dismiss = button("✕", () => this.#panel.remove(), { id: "caught-up", label });
    const told = html("div", "told", title, ...news(summary, this.#steps, seen));
    this.#panel.replaceChildren(told, html("div", "row", this.#stepper, dismiss));
    element("notice").before(this.#panel);
  }

  #step() {
    const playback = this.#playback;
    playback.go(playback.time === "past" ? playback.index + 1 : this.#from);
  }
}
