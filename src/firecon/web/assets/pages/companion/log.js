// The log, its latest lines under the screens, and the result.

import { element, html } from "../../../../draw/assets/dom.js";
import { LogPanel } from "../../../../draw/assets/log.js";
import { survivorsButton } from "../../ui/survivors.js";

/** @import { Line, Step } from "../../../../draw/assets/types.js" */

const MOST_LATEST = 60; // lines

export class Log {
  /** @type {Step[]} */
  steps = [];
  /** @type {string[] | undefined} the lines as they stood before the action in progress */
  #before;
  /** @type {number | null} a step of an earlier turn, if the player has gone back to one */
  #reading = null;
  /** @type {string | undefined} */
  #when;

  constructor() {
    element("close-latest").onclick = () => element("latest").toggleAttribute("hidden", true);
  }

  close() {
    for (const id of ["log", "latest-lines", "ending"]) element(id).replaceChildren();
    element("latest").hidden = true;
  }

  /**
   * @param {import("#api").CompanionState} state
   * @param {boolean} recap whether the last step counts as news at first
   */
  show({ first_step: first, log, view, summary }, recap) {
    this.steps = [...this.steps.slice(0, first), .../** @type {Step[]} */ (log)];
    this.#showTurn();
    const lines = this.steps.flatMap((step) => step.lines);
    const lastStep = this.steps.at(-1)?.lines ?? [];
    const now = lines.map((line) => JSON.stringify(line));
    const before = this.#before ?? now.slice(0, now.length - (recap ? lastStep.length : 0));
    const fresh = now.findIndex((line, place) => line !== before[place]);
    if (fresh >= 0 || view?.dice) {
      const latest = fresh < 0 || view?.over ? [] : lines.slice(fresh).filter(({ depth }) => depth);
      const panel = element("latest-lines");
      element("latest").hidden = !latest.length;
      this.#fill(panel, latest.slice(-MOST_LATEST));
      panel.scrollTop = panel.scrollHeight;
    } else if (view?.when !== this.#when) {
      element("latest").hidden = true; // an earlier phase's lines would only take up room
    }
    this.#when = view?.when;
    this.#before = view?.dice ? before : now;
    element("ending").hidden = !view?.over;
    if (!view?.over) return;
    const result = html("div", "");
    this.#fill(result, lastStep);
    element("ending").replaceChildren(result);
    const side = view.seat === null ? 0 : summary.seats[view.seat].side;
    const offer = survivorsButton(`/api/companions/${summary.id}`, side);
    element("ending").append(offer);
  }

  #showTurn() {
    const [panel, last] = [element("log"), this.steps.length - 1];
    const { scrollTop, scrollHeight, clientHeight } = panel;
    const following = this.#reading === null && scrollTop + clientHeight >= scrollHeight - 40;
    /** @param {number} step */
    const go = (step) => {
      this.#reading = this.steps[step].turn === this.steps[last].turn ? null : step;
      log.show(step);
    };
    const log = new LogPanel(panel, this.steps, go);
    log.show(Math.min(this.#reading ?? last, last));
    panel.scrollTop = following ? panel.scrollHeight : scrollTop;
  }

  /**
   * @param {HTMLElement} panel
   * @param {Line[]} lines
   */
  #fill(panel, lines) {
    const notes = this.steps.flatMap((step) => step.notes ?? []);
    new LogPanel(panel, [{ turn: null, title: "", lines, scene: null, notes }], () => {}).show(0);
  }
}
