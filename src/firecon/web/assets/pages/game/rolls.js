// The dice rolled since a side's last order. A phone shows them with the orders, as its log is away,
// and any screen does before a curtain falls.

import { byId, html } from "../../../../draw/assets/dom.js";
import { die, LogPanel } from "../../../../draw/assets/log.js";
import { PHONE } from "../../ui/screen.js";
import { recall, remember } from "../../ui/storage.js";

/** @import { Line, Step } from "../../../../draw/assets/types.js" */

const MOST_STEPS = 6; // older ones are left to the log
const IN_SUMMARY = 2;
const MOST_DICE = 6;

/** @param {Line} line */
const throwsOf = ({ parts }) => parts.filter((part) => typeof part !== "string");

/** @param {Step} step in one row: the last harm that it did, or else what was rolled for, and its first dice */
function inBrief({ title, lines }) {
  const harm = lines.findLast(
    (line) => ["hit", "grave"].includes(line.style) && !throwsOf(line).length,
  );
  const dice = lines
    .flatMap(throwsOf)
    .flatMap(({ faces, marked }) => faces.map((face, place) => die(face, marked.includes(place))));
  const more = dice.length > MOST_DICE ? ` +${dice.length - MOST_DICE}` : "";
  const shown = html("span", "faces", ...dice.slice(0, MOST_DICE), more);
  const first = lines.find((line) => throwsOf(line).length)?.parts ?? [];
  const initiative = `${first[0]}`.startsWith("Initiative");
  const winner = `${first.at(-1)}`.replace(/^;/, ":");
  const name = harm?.parts.join("") ?? (initiative ? `Initiative${winner}` : title);
  return html("span", "roll", html("span", "name", name), shown);
}

export class Rolls {
  /** @type {Step[]} those with dice, up to the step on show */
  #rolled = [];
  #deciding = false;
  #name;
  #panel = byId("rolls", HTMLDetailsElement);

  /** @param {string} seat */
  constructor(seat) {
    this.#name = `rolled ${seat}`;
    this.#panel.open = true;
  }

  get any() {
    return this.#rolled.length > 0;
  }

  /** @param {Step[]} steps all of which the player has now answered. The last may yet grow. */
  forget(steps) {
    remember(this.#name, `${steps.length - 1} ${steps.at(-1)?.lines.length}`);
  }

  /** @type {(steps: Step[], current: number) => void} */
  follow(steps, current) {
    const [first, read] = (recall(this.#name) ?? "0 0").split(" ").map(Number);
    this.#rolled = steps
      .slice(first, current + 1)
      .map((step, n) => (n ? step : { ...step, lines: step.lines.slice(read) }))
      .filter(({ lines }) => lines.some((line) => throwsOf(line).length))
      .slice(-MOST_STEPS);
    if (this.any && PHONE.matches) this.show();
    else this.#panel.hidden = true;
  }

  /** @param {boolean} deciding if so the lines fold away, to make room for the order */
  makeRoom(deciding) {
    if (deciding !== this.#deciding) this.#panel.open = !deciding;
    this.#deciding = deciding;
  }

  show() {
    const rolled = this.#rolled;
    const lines = html("div", "");
    const whole = { ...rolled[0], lines: rolled.flatMap((step) => step.lines) };
    new LogPanel(lines, [whole], () => {}).show(0);
    const summary = html("summary", "", ...rolled.slice(-IN_SUMMARY).map(inBrief));
    this.#panel.replaceChildren(summary, lines);
    this.#panel.hidden = false;
    this.#panel.scrollTop = this.#panel.scrollHeight;
  }
}
