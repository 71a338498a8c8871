// Entering real dice, a handful at a time.

import { element, html } from "../../../../draw/assets/dom.js";
import { die } from "../../../../draw/assets/log.js";
import { refill } from "../../ui/forms.js";
import { button } from "../../ui/widgets.js";
import { showPane } from "./panes.js";

/** @import { View } from "./contract.js" */

export class DicePad {
  /** @type {View | undefined} */
  #view;
  /** @type {number[]} */
  #faces = [];
  #handful = "";
  #open = false;
  #asked = false; // for the pad, which then stays until the step's dice are all in
  #leaving = new AbortController();
  #act;

  /** @param {import("./viewer.js").Act} act */
  constructor(act) {
    this.#act = act;
    addEventListener("keydown", (event) => this.#type(event), { signal: this.#leaving.signal });
  }

  close() {
    this.#leaving.abort();
    element("dice").hidden = true;
    element("dice").replaceChildren();
  }

  /** @param {View} view */
  show(view) {
    const { dice, seat, seats, steps } = view;
    const handful = JSON.stringify([dice, steps.at(-1)?.id]);
    this.#view = view;
    element("dice").hidden = !dice;
    if (handful === this.#handful) return;
    this.#handful = handful;
    this.#faces = [];
    this.#asked &&= Boolean(dice);
    if (!dice) return;
    // Any player may enter them, but only those whose dice they are see the pad at once.
    const theirs = seat !== null && dice.side === seats[seat].side;
    this.#open =
      this.#asked || dice.seat === seat || (theirs && dice.side !== seats[dice.seat].side);
    if (this.#open) showPane("playing");
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #type({ key, target, ctrlKey, metaKey, altKey }) {
    const elsewhere = target instanceof Element && target.closest("input, textarea, dialog");
    if (!this.#open || !this.#view?.dice || elsewhere || ctrlKey || metaKey || altKey) return;
    if (key === "Backspace") this.#takeBack();
    else if (/^[1-9]$/.test(key) && Number(key) <= this.#view.dice.sides) this.#enter(Number(key));
  }

  #takeBack() {
    if (this.#faces.length !== this.#view?.dice?.count) this.#faces.pop();
    this.#draw();
  }

  /** @param {number} face */
  async #enter(face) {
    const [dice, faces] = [this.#view?.dice, this.#faces];
    if (!dice || faces.length === dice.count) return;
    faces.push(face);
    this.#draw();
    if (faces.length < dice.count) return;
    await this.#act({ do: "dice", faces, given: dice.given });
    if (faces !== this.#faces || this.#leaving.signal.aborted) return;
    this.#faces = []; // it was refused
    this.#draw();
  }

  #draw() {
    const view = this.#view;
    if (!view?.dice) return;
    const { count, sides, purpose, labels, seat, side, given } = view.dice;
    const faces = this.#faces;
    const what = `${count} ${count === 1 ? "die" : "dice"}${sides === 6 ? "" : ` (d${sides})`}`;
    const who = side === null ? view.seats[seat].name : view.sides[side];
    const title = html("p", "purpose", html("b", "", `${who}: roll ${what}. `), purpose);
    const panel = element("dice");
    Object.assign(panel.dataset, { given, count });
    if (!this.#open) {
      const open = () => {
        this.#open = this.#asked = true;
        this.#draw();
      };
      const offer = view.seat === null ? [] : [button("Enter them here", open)];
      return refill(panel, [title, ...offer]);
    }
    const slots = Array.from({ length: count }, (_, place) =>
      html(
        "li",
        place === faces.length ? "next" : "",
        place < faces.length ? die(faces[place], false) : html("span", "blank"),
        labels[place] ?? "",
      ),
    );
    const disabled = faces.length === count;
    const keys = Array.from({ length: sides }, (_, place) =>
      button(`${place + 1}`, () => this.#enter(place + 1), { key: `die ${place}`, disabled }),
    );
    const rest = [
      button("⌫", () => this.#takeBack(), {
        label: "Take back the last die",
        disabled: disabled || !faces.length,
      }),
      button("App rolls the rest", () => this.#act({ do: "roll" }), { key: "roll", disabled }),
      button("Cancel", () => this.#act({ do: "cancel" }), { key: "cancel", disabled }),
    ];
    const list = html("ol", "slots", ...slots);
    refill(panel, [title, list, html("div", "faces", ...keys), html("div", "row", ...rest)]);
    const next = slots[faces.length];
    if (next) list.scrollTop = next.offsetTop - list.offsetTop;
  }
}
