// Where the replay is, and keeping the table, the log and the scrubber there.

import { byId, html, motionWanted } from "./dom.js";
import { chapterName, LogPanel } from "./log.js";
import { Viewport } from "./viewport.js";

/** @import { Board, MakeBoard, Point, Step } from "./types.js" */

const ANIMATION = 650; // milliseconds
const DWELL = 1500; // on each step, when playing
const MOST_TICKS = 30;

/** @param {number} since */
function progressSince(since) {
  const share = motionWanted() ? Math.min(1, (performance.now() - since) / ANIMATION) : 1;
  return share * share * (3 - 2 * share);
}

export class Replay {
  index = 0;
  /** @type {Step[]} */
  steps = [];
  /** @type {number[]} The first step of each turn. */
  #chapters = [];
  /** @type {Board | undefined} */
  #board;
  /** @type {LogPanel | undefined} */
  #log;
  /** @type {"follow" | "whole" | "free"} */
  #camera = "follow";
  /** @type {Point[]} */
  #action = [];
  #steppedAt = -Infinity;
  #aimedAt = -Infinity;
  #frame = 0;
  #timer = 0;
  #table = byId("table", SVGSVGElement);
  #scrubber = byId("scrubber", HTMLInputElement);
  #makeBoard;

  /** @param {MakeBoard} makeBoard */
  constructor(makeBoard) {
    this.#makeBoard = makeBoard;
    this.viewport = new Viewport(this.#table, {
      moved: () => this.setCamera("free"),
      tapped: (pixel) => this.pick(pixel),
    });
    new ResizeObserver(() => this.#redraw()).observe(this.#table);
  }

  /**
   * Show a telling of the battle: from its start, or from the moment shown in another telling.
   * @param {Step[]} steps
   */
  load(steps) {
    const chapter = this.steps.length ? chapterName(this.steps[this.index]) : "";
    const names = steps.map(chapterName);
    const passed = this.steps.slice(0, this.index + 1).filter((s) => chapterName(s) === chapter);
    const same = passed
      .map(({ title }) => steps.findIndex((s, at) => s.title === title && names[at] === chapter))
      .filter((at) => at >= 0);
    this.steps = steps;
    this.#chapters = names.flatMap((name, index) => (name === names[index - 1] ? [] : [index]));
    this.#board = this.#makeBoard(steps, byId("units", HTMLElement), () => this.#redraw());
    this.#log = new LogPanel(byId("log", HTMLElement), steps, (index) => this.go(index));
    this.#scrubber.max = `${steps.length - 1}`;
    this.#drawTicks();
    this.go(same.at(-1) ?? names.indexOf(chapter), false);
    this.#aimedAt = -Infinity;
  }

  /**
   * Go where the user asked, which ends playing.
   * @param {number} index
   * @param {boolean} [animate]
   */
  go(index, animate = index > this.index && index < this.steps.length) {
    this.#setPlaying(false);
    this.#show(index, animate);
  }

  /** @param {1 | -1} direction */
  goTurn(direction) {
    const ahead = this.#chapters.filter((first) => (first - this.index) * direction > 0);
    this.go(ahead.at(direction > 0 ? 0 : -1) ?? this.index + direction * this.steps.length);
  }

  togglePlay() {
    if (this.#timer) {
      this.#setPlaying(false);
      return;
    }
    this.#playOn();
  }

  #playOn() {
    this.#show((this.index + 1) % this.steps.length, true);
    this.#setPlaying(this.index < this.steps.length - 1);
  }

  /** @param {"follow" | "whole" | "free"} camera */
  setCamera(camera) {
    this.#camera = camera;
    for (const id of ["follow", "whole"]) byId(id, HTMLElement).ariaPressed = `${id === camera}`;
    if (this.#board && camera !== "free") {
      this.viewport.aim(camera === "follow" ? this.#action : this.#board.corners);
      this.#aimedAt = performance.now();
    }
    this.#redraw();
  }

  /** @param {Point | null} pixel */
  pick(pixel) {
    this.#board?.pick(this.viewport.lens(progressSince(this.#aimedAt)), pixel);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearTimeout(this.#timer);
    const dwell = this.#board?.isRoutine?.(this.index) ? ANIMATION : DWELL;
    this.#timer = playing ? setTimeout(() => this.#playOn(), dwell) : 0;
    byId("play", HTMLElement).ariaPressed = `${playing}`;
    const icon = playing ? "M5 4h4v12H5zM11 4h4v12h-4z" : "M6 3v14l11-7z";
    document.querySelector("#play path")?.setAttribute("d", icon);
  }

  /**
   * @param {number} wanted
   * @param {boolean} animate
   */
  #show(wanted, animate) {
    const last = this.steps.length - 1;
    this.index = Math.max(0, Math.min(last, wanted));
    const step = this.steps[this.index];
    const caption = byId("caption", HTMLElement);
    const detail = step.turn === null ? "" : ` ${step.title}`;
    caption.replaceChildren(html("b", "", chapterName(step)), detail);
    this.#scrubber.value = `${this.index}`;
    this.#scrubber.ariaValueText = caption.textContent;
    this.#steppedAt = animate ? performance.now() : -Infinity;
    this.#action = this.#board?.show(this.index) ?? [];
    this.#log?.show(this.index);
    this.setCamera(this.#camera);
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const aimed = progressSince(this.#aimedAt);
      const stepped = progressSince(this.#steppedAt);
      this.#table.replaceChildren(...(this.#board?.draw(this.viewport.lens(aimed), stepped) ?? []));
      if (aimed < 1 || stepped < 1) this.#redraw();
    });
  }

  #drawTicks() {
    const last = Math.max(1, this.steps.length - 1);
    let numbered = -Infinity;
    const ticks = this.#chapters.flatMap((first) => {
      const { turn } = this.steps[first];
      if (turn === null) return [];
      const room = (first - numbered) / last >= 1 / MOST_TICKS;
      if (room) numbered = first;
      const tick = html("span", "", room ? `${turn}` : "");
      tick.style.left = `${(100 * first) / last}%`;
      return [tick];
    });
    byId("ticks", HTMLElement).replaceChildren(...ticks);
  }
}
