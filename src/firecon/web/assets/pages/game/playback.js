// The table and the log: which step they show, the camera, and playing through what is new.

import { byId, html, motionWanted } from "../../../../draw/assets/dom.js";
import { chapterName, LogPanel } from "../../../../draw/assets/log.js";
import { Viewport } from "../../../../draw/assets/viewport.js";

/** @import { GameUi, Point, Step } from "../../games/contract.js" */

const GLIDE = 450; // milliseconds, as are the next four
const DWELL = 1000;
const ROUTINE = 130;
const BRIEFEST = 350;
const BUDGET = 9000; // for all the eventful steps that are waiting
const MOST_PLAYED = 80; // steps; older news is left to the log

/** @type {(since: number, length: number) => number} */
function eased(since, length) {
  const share = motionWanted() ? Math.min(1, (performance.now() - since) / length) : 1;
  return share * share * (3 - 2 * share);
}

export class Playback {
  index = 0;
  /** @type {"present" | "playing" | "past"} */
  time = "present";
  /** @type {GameUi | null} */
  ui = null;
  /** @type {Step[]} */
  #steps = [];
  /** @type {LogPanel | undefined} */
  #log;
  /** @type {"follow" | "whole" | "free"} */
  #camera = "follow";
  /** @type {Point[]} */
  #action = [];
  #steppedAt = -Infinity;
  #stepLength = GLIDE;
  #aimedAt = -Infinity;
  #dwell = DWELL;
  #frame = 0;
  #timer = 0;
  #table = byId("table", SVGSVGElement);
  #scrubber = byId("scrubber", HTMLInputElement);
  #changed;

  /** @param {() => void} changed called when `time` may have */
  constructor(changed) {
    this.#changed = changed;
    this.viewport = new Viewport(this.#table, {
      moved: () => this.setCamera("free"),
      tapped: (pixel) => (this.time === "playing" ? this.toPresent() : this.pick(pixel)),
    });
    new ResizeObserver(() => this.redraw()).observe(this.#table);
    // The log shrinks when a decision opens, which would hide its latest lines.
    new ResizeObserver(() => this.#scrollLog()).observe(byId("log", HTMLElement));
    this.#table.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
      const { left, top } = this.#table.getBoundingClientRect();
      if (!buttons) this.#hover([clientX - left, clientY - top]);
    });
    this.#table.addEventListener("pointerleave", () => this.#hover(null));
    this.#scrubber.addEventListener("input", () => this.go(this.#scrubber.valueAsNumber));
  }

  /**
   * Forget everything shown, and take up another game UI.
   * @param {GameUi | null} ui
   */
  reset(ui) {
    clearTimeout(this.#timer);
    this.ui = ui;
    this.time = "present";
    this.index = 0;
    this.#steps = [];
    this.#action = [];
    this.#log = undefined;
    this.#camera = "follow";
    this.#scrubber.max = "0";
    this.#scrubber.ariaValueText = null;
    for (const id of ["table", "log", "caption"]) byId(id, Element).replaceChildren();
  }

  /**
   * @param {Step[]} steps
   * @param {number} first that is new or has grown
   * @param {number} unseen the first that this player has yet to watch
   */
  extend(steps, first, unseen) {
    if (first >= steps.length) return;
    const opening = this.#steps.length === 0;
    this.#steps = steps;
    this.ui?.extend(steps, first);
    this.#log = new LogPanel(byId("log", HTMLElement), steps, (index) => this.go(index));
    this.#scrubber.max = `${steps.length - 1}`;
    if (this.time !== "present") {
      this.#log.show(this.index);
    } else if (motionWanted() && unseen < steps.length) {
      this.#play(Math.max(unseen, steps.length - MOST_PLAYED));
    } else {
      this.#show(steps.length - 1, 0);
    }
    if (opening) this.#aimedAt = -Infinity;
  }

  /** To the step on show. At the present that is to its last line, since a step grows. */
  #scrollLog() {
    const panel = byId("log", HTMLElement);
    this.#log?.show(this.index);
    if (this.time === "present") panel.scrollTop = panel.scrollHeight;
  }

  /** @param {number} from */
  #play(from) {
    const waiting = [...this.#steps.keys()].slice(from);
    const eventful = waiting.filter((index) => !this.ui?.isRoutine(index)).length;
    this.#dwell = Math.max(BRIEFEST, Math.min(DWELL, BUDGET / eventful));
    this.time = "playing";
    this.#playOn(from);
  }

  /** @param {number} index */
  #playOn(index) {
    if (index >= this.#steps.length) {
      this.toPresent();
      return;
    }
    const dwell = this.ui?.isRoutine(index) ? ROUTINE : this.#dwell;
    this.#show(index, Math.min(dwell, 650));
    this.#timer = setTimeout(() => this.#playOn(index + 1), dwell);
  }

  toPresent() {
    this.go(this.#steps.length - 1, false);
  }

  /**
   * @param {number} wanted
   * @param {boolean} [animate]
   */
  go(wanted, animate = wanted === this.index + 1) {
    const last = this.#steps.length - 1;
    if (last < 0 || (wanted >= last && this.time === "present")) return;
    clearTimeout(this.#timer);
    const index = Math.max(0, Math.min(last, wanted));
    this.time = index === last ? "present" : "past";
    // A decision is closed before its step is left, and opened only once that is shown.
    if (this.time === "past") this.#changed();
    this.#show(index, animate ? GLIDE : 0);
    this.#changed();
  }

  /** @param {"follow" | "whole" | "free"} camera */
  setCamera(camera) {
    this.#camera = camera;
    for (const id of ["follow", "whole"]) byId(id, HTMLElement).ariaPressed = `${id === camera}`;
    if (this.#steps.length && camera !== "free") {
      this.#aim(camera === "follow" ? this.#action : (this.ui?.corners() ?? []));
    }
    this.redraw();
  }

  /** @param {Point[]} points */
  frame(points) {
    if (!points.length) return;
    this.#action = points;
    const { project, width, height } = this.#lens();
    const inSight = points
      .map(project)
      .every(([x, y]) => x > 0 && x < width && y > 0 && y < height);
    if (this.#camera === "follow" || !inSight) this.setCamera("follow");
  }

  /** @param {string} title */
  retitle(title) {
    byId("caption", HTMLElement).lastChild?.replaceWith(` ${title}`);
  }

  /** @param {Point | null} pixel */
  pick(pixel) {
    if (this.#steps.length) this.ui?.pick(this.#lens(), pixel);
    this.redraw();
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (!this.ui || !this.#steps.length) return;
      const stepped = eased(this.#steppedAt, this.#stepLength);
      const moving = stepped < 1 || eased(this.#aimedAt, GLIDE) < 1;
      this.#table.replaceChildren(...this.ui.draw(this.#lens(), stepped));
      if (moving) this.redraw();
    });
  }

  #lens() {
    return this.viewport.lens(eased(this.#aimedAt, GLIDE));
  }

  /** @param {Point[]} points */
  #aim(points) {
    if (!points.length) return;
    this.#lens(); // the journey starts from where the camera is now, even if it is not yet drawn
    this.viewport.aim(points);
    this.#aimedAt = performance.now();
  }

  /** @param {Point | null} pixel */
  #hover(pixel) {
    if (this.#steps.length) this.ui?.hover(this.#lens(), pixel);
  }

  /**
   * @param {number} index
   * @param {number} length of its animation
   */
  #show(index, length) {
    this.index = index;
    const step = this.#steps[index];
    const caption = byId("caption", HTMLElement);
    const detail = step.turn === null ? "" : ` ${step.title}`;
    caption.replaceChildren(html("b", "", chapterName(step)), detail);
    this.#scrubber.value = `${index}`;
    this.#scrubber.ariaValueText = caption.textContent;
    this.#steppedAt = length ? performance.now() : -Infinity;
    this.#stepLength = length || GLIDE;
    this.#action = this.ui?.show(index) ?? [];
    this.#log?.show(index);
    // One decision may close and the next open in a frame, which the observer cannot see.
    requestAnimationFrame(() => this.#scrollLog());
    this.setCamera(this.#camera);
  }
}
