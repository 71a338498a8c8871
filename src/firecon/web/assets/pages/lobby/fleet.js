// One side's list in the builder: its ships, their load-outs, and the points that the server gives.

import { html } from "../../../../draw/assets/dom.js";
import { button, figure, menu } from "./parts.js";

/** @typedef {import("./types.js").Recruit} Recruit */
/**
 * @typedef {object} Line
 * @property {Recruit} ship
 * @property {number} count
 * @property {Record<string, string[]>} loads a choice for each slot, by kind
 * @property {HTMLElement} tally
 * @property {HTMLElement} cost
 */

export class Fleet {
  /** @type {Line[]} */
  lines = [];
  total = 0;

  /**
   * @param {number} side
   * @param {() => void} changed
   */
  constructor(side, changed) {
    this.changed = changed;
    this.usualName = ["Blue", "Orange"][side];
    this.nameBox = html("input", `side-${side}`);
    this.nameBox.value = this.usualName;
    this.nameBox.maxLength = 120;
    this.nameBox.ariaLabel = `Name of side ${side + 1}`;
    this.nameBox.addEventListener("input", changed);
    this.sum = html("span", "sum");
    this.bar = html("progress", "");
    this.bar.ariaHidden = "true";
    this.note = html("p", "aside");
    this.note.role = "status";
    this.list = html("ul", "");
    const heading = html("div", "heading", this.nameBox, this.sum);
    this.element = html("div", `fleet of-${side}`, heading, this.bar, this.note, this.list);
  }

  name() {
    return this.nameBox.value.trim() || this.usualName;
  }

  /** @param {Recruit} ship */
  add(ship) {
    const loads = Object.fromEntries(
      ship.slots.map((slots) => [
        slots.kind,
        slots.labels.map((_, place) => slots.chosen?.[place] ?? Object.keys(slots.choices)[0]),
      ]),
    );
    // A ship that was fitted out differently keeps a line to itself.
    const same = this.lines.find(
      (line) => line.ship === ship && JSON.stringify(line.loads) === JSON.stringify(loads),
    );
    const line = same ?? {
      ship,
      count: 0,
      loads,
      tally: html("b", ""),
      cost: html("span", "cost"),
    };
    if (!same) {
      this.lines.push(line);
      this.list.append(this.row(line));
    }
    this.count(line, 1);
  }

  /**
   * @param {Line} line
   * @param {number} step
   */
  count(line, step) {
    line.count += step;
    line.tally.textContent = `${line.count}`;
    if (!line.count) {
      this.lines.splice(this.lines.indexOf(line), 1);
      line.tally.closest("li")?.remove();
      this.list.tabIndex = -1;
      this.list.focus();
    }
    this.changed();
  }

  /** @param {Line} line */
  row(line) {
    const { name, slots } = line.ship;
    const fewer = button("−", `One ${name} fewer`, () => this.count(line, -1));
    const more = button("+", `One ${name} more`, () => this.count(line, 1));
    const top = html(
      "div",
      "entry",
      html("span", "what", name),
      line.cost,
      fewer,
      line.tally,
      more,
    );
    const menus = slots.flatMap(({ kind, labels, choices }) =>
      labels.map((label, place) => {
        const select = menu(choices, line.loads[kind][place], (value) => {
          line.loads[kind][place] = value;
          this.changed();
        });
        select.ariaLabel = `${name}: ${label}`;
        return html("label", "slot", html("span", "", label), select);
      }),
    );
    if (!menus.length) return html("li", "", top);
    return html("li", "", top, html("details", "", html("summary", "aside", "Load-out"), ...menus));
  }

  /** As a scenario's `units`. */
  units() {
    return this.lines.map(({ ship, count, loads: { fighters, ...settings } }) =>
      structuredClone({
        design: ship.design,
        name: ship.keys && ship.name,
        count,
        fighters,
        settings,
        er_salvoes: ship.er_salvoes,
      }),
    );
  }

  /** Those that are not in the catalogue, as a scenario's `designs`. */
  designs() {
    return Object.fromEntries(
      this.lines.flatMap(({ ship }) => (ship.keys ? [[ship.design, ship.keys]] : [])),
    );
  }

  /**
   * @param {{lines: number[], fighters: number, total: number}} price
   * @param {number} limit
   */
  show(price, limit) {
    this.total = price.total;
    for (const [place, line] of this.lines.entries()) {
      line.cost.textContent = figure(price.lines[place]);
    }
    this.sum.textContent = `${figure(price.total)} / ${figure(limit)}`;
    this.bar.max = limit || 1;
    this.bar.value = price.total;
    const left = limit - price.total;
    const room = left < 0 ? `${figure(-left)} over the limit` : `${figure(left)} to spend`;
    const fighters = price.fighters ? ` · ${figure(price.fighters)} in fighters` : "";
    this.note.textContent = this.lines.length ? room + fighters : "Add ships from the catalogue.";
    this.element.classList.toggle("over", left < 0);
  }

  force() {
    const ships = this.lines.flatMap((line) => Array(line.count).fill(line.ship.name));
    const groups = this.lines.map(
      ({ count, loads }) => count * (loads.fighters ?? []).filter((key) => key !== "none").length,
    );
    return { ships, fighter_groups: groups.reduce((a, b) => a + b, 0), points: this.total };
  }
}
