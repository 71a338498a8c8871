// The game UI of the main Galactica game and the duel.

import { html } from "../../../../draw/assets/dom.js";
import { Roster } from "../../../../draw/assets/roster.js";
import { KEY, notice, within } from "../../../../draw/galactica/assets/board.js";
import { hexUnder, mapCorners } from "../../../../draw/galactica/assets/hexes.js";
import { drawImpulses } from "../../../../draw/galactica/assets/impulses.js";
import { drawMap, unitsNear } from "../../../../draw/galactica/assets/map.js";
import { momentsOf } from "../../../../draw/galactica/assets/moments.js";
import { sheetsOf } from "../../../../draw/galactica/assets/sheet.js";
import { castOf, onMap } from "../../../../draw/galactica/assets/units.js";
import { drawPointers, focusOf, frameOf, inSight, pointedAt } from "./camera.js";
import { orderByClick, withinReach } from "./clicks.js";
import { refill } from "./controls.js";
import { Draft, foremost } from "./draft.js";
import { decisionForm, flightsOf, inOrder, prompt } from "./form.js";
import { help, whyPaused } from "./help.js";
import { drawOrder, withSecrets } from "./overlay.js";
import { commanded } from "./standing.js";

/** @import { Lens, Point, Step } from "../../../../draw/assets/types.js" */
/** @import { Scene } from "../../../../draw/galactica/assets/moments.js" */
/** @import { Moment, Setup, Unit } from "../../../../draw/galactica/assets/units.js" */
/** @import { GameUi, MakeGameUi, OpenDecision, Page } from "../contract.js" */
/** @import { Choices, Direct, Preview, Editor } from "./types.js" */

/** @implements {GameUi} */
class GalacticaUi {
  /** @type {Step[]} */
  #steps = [];
  /** @type {Scene[]} */
  #scenes = [];
  /** @type {Moment[]} */
  #moments = [];
  /** @type {Roster | undefined} */
  #roster;
  /** @type {Editor | null} */
  #editor = null;
  /** @type {number[]} */
  #selected = [];
  /** @type {Set<string>} */
  #unfolded = new Set();
  /** @type {Lens | undefined} */
  #lens;
  #current = 0;
  #hovered = 0;
  #why = "";
  #asking = ""; // the unit and its orders that the server was last asked about
  #filling = false; // the next preview is of the captain's set-up, for the forms to take up
  #closeUp = false; // the camera was left on the units of the last decision
  #pressed = false;
  #stale = false; // a preview came while a control was pressed
  #form = html("div", "galactica-form");
  #prompt = html("p", "galactica-prompt");
  #page;

  help = help;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    // A control that is redrawn between a press and its release would miss the click.
    this.#form.addEventListener("pointerdown", ({ target }) => {
      this.#pressed = !(target instanceof HTMLSelectElement);
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      this.#form.addEventListener(type, () => setTimeout(() => this.#released(), 20));
    }
  }

  #released() {
    this.#pressed = false;
    if (this.#stale) this.#refresh();
  }

  get #setup() {
    return /** @type {Setup} */ (this.#scenes[0].setup);
  }

  /** The open decision, unless the player is looking back at an earlier step. */
  get #live() {
    return this.#current === this.#moments.length - 1 ? this.#editor : null;
  }

  /** @returns {Moment} */
  get #moment() {
    const moment = this.#moments[this.#current];
    if (!this.#live) return moment;
    const units = withSecrets(this.#live);
    return { ...moment, units, before: this.#live.choices.set_up ? units : moment.before };
  }

  /** @param {Step[]} steps */
  extend(steps) {
    this.#steps = steps;
    this.#scenes = steps.map((step) => /** @type {Scene} */ (step.scene));
    this.#moments = momentsOf(this.#scenes);
    if (this.#roster || !steps.length) return;
    const { roster } = this.#page;
    this.#roster = new Roster(roster, this.#setup.sides, (unit) =>
      this.#select(`${this.#selected}` === `${unit}` ? [] : [unit]),
    );
    roster.prepend(roster.children[this.#page.side ?? 0]); // one's own fleet first
    roster.prepend(notice("To win", this.#setup.goals));
    roster.append(notice("Key", [KEY]));
  }

  corners() {
    return mapCorners(this.#setup);
  }

  /** @param {number} step */
  show(step) {
    this.#current = step;
    this.#closeUp = false;
    const { units } = this.#moments[step];
    this.#selected = this.#selected.filter((unit) => unit < units.length);
    this.#list();
    return this.#frame(focusOf(this.#moments[step], this.#page.side ?? 0));
  }

  /** @param {Unit[]} units */
  #frame(units) {
    return units.length ? within(frameOf(units), this.corners()) : this.corners();
  }

  /** @param {number} step */
  isRoutine(step) {
    return !this.#moments[step].marks.length;
  }

  /**
   * @param {Lens} lens
   * @param {number} progress
   */
  draw(lens, progress) {
    const [selected = null] = this.#selected;
    const live = this.#live;
    const shapes = drawMap(lens, this.#setup, this.#moment, selected, progress);
    if (live) shapes.push(drawOrder(lens, this.#setup, live, this.#hovered));
    shapes.push(...drawPointers(lens, this.#moment.units));
    this.#lens = lens;
    const { turn } = this.#steps[this.#current];
    if (turn === null) return shapes;
    const eventful = this.#scenes.flatMap(({ impulse, marks }, at) =>
      impulse && marks?.length && this.#steps[at].turn === turn ? [impulse] : [],
    );
    const now = live?.choices.impulse ?? this.#scenes[this.#current].impulse ?? 0;
    const moves = live?.choices.units.find(({ index }) => index === selected)?.moves_on ?? [];
    return [...shapes, drawImpulses(lens, now, eventful, now ? moves : [])];
  }

  /**
   * @param {Lens} lens
   * @param {Point | null} pixel
   */
  pick(lens, pixel) {
    if (!pixel) return this.#select([]);
    const moment = this.#moment;
    const afar = pointedAt(lens, moment.units, pixel);
    const here = unitsNear(lens, moment, pixel).filter((unit) =>
      withinReach(lens, moment.units[unit].hex, pixel),
    );
    const near = here.length ? here : afar;
    if (this.#live && orderByClick(this.#live, hexUnder(lens, this.#setup, pixel), near)) return;
    // Tapping a heap again goes on to the next.
    const next = near[near.indexOf(this.#selected[0]) + 1];
    this.#select(next === undefined ? [] : [next], this.#selected);
  }

  /**
   * @param {Lens} lens
   * @param {Point | null} pixel
   */
  hover(lens, pixel) {
    const hex = pixel && this.#live ? hexUnder(lens, this.#setup, pixel) : 0;
    if (hex === this.#hovered) return;
    this.#hovered = hex;
    this.#page.redraw();
  }

  /** @param {KeyboardEvent} event */
  key({ key, ctrlKey, metaKey, altKey }) {
    const editor = this.#live;
    if (!editor || ctrlKey || metaKey || altKey) return false;
    const order = inOrder(editor).map(({ index }) => index);
    const at = order.indexOf(this.#selected[0]);
    if (key === "g") this.#select(flightsOf(editor));
    else if (key === "n") this.#select(order.slice((at + 1) % order.length).slice(0, 1));
    else if (key === "p") this.#select(order.slice(Math.max(at, 0) - 1).slice(0, 1));
    else return false;
    return true;
  }

  /** @param {OpenDecision | null} decision */
  open(decision) {
    const page = this.#page;
    this.#editor = decision && this.#sit(decision);
    const editor = this.#editor;
    page.form.replaceChildren(...(editor ? [this.#form] : []));
    page.tools.replaceChildren(...(editor ? [this.#prompt] : []));
    if (!editor) return this.#refresh();
    this.#why = whyPaused(editor, this.#recent(editor));
    const acting = editor.name === "energy" ? [] : foremost(editor.choices);
    // A selection left over from the last decision would turn a first click into an order.
    editor.selected = this.#selected = acting.slice(0, 1).map(({ index }) => index);
    this.#refresh();
    const involved = acting
      .flatMap(({ index, direct }) => [index, ...(direct.planned ?? []).map((s) => s.target)])
      .map((unit) => editor.units[unit])
      .filter(onMap);
    const focus = involved.length ? involved : focusOf(this.#moment, page.side ?? 0);
    if (involved.length || this.#closeUp) page.frame(this.#frame(focus));
    this.#closeUp = involved.length > 0;
    if (editor.choices.set_up?.ambushes.length) page.frame(this.corners());
    if (editor.choices.impulse) page.retitle(`Impulse ${editor.choices.impulse}`);
    if (editor.choices.set_up) this.#fillIn(editor);
    else page.draft(editor.draft.text());
  }

  /** @param {Editor} editor */
  async #fillIn(editor) {
    const text = await this.#page.suggestion();
    if (editor !== this.#editor || editor.draft.lines.length) return;
    this.#filling = true;
    this.#page.draft(text);
  }

  /**
   * @param {OpenDecision} decision
   * @returns {Editor}
   */
  #sit({ name, handed, ask, ...decision }) {
    const choices = /** @type {Choices} */ (decision.choices);
    const draft = new Draft(choices);
    this.#filling = false;
    this.#asking = "";
    return {
      page: this.#page,
      ask,
      name,
      choices,
      draft,
      units: this.#moments[this.#moments.length - 1].units,
      selected: [],
      earlier: [],
      handed: new Set(handed),
      unfolded: this.#unfolded,
      cursor: 0,
      select: (units) => this.#select(units),
      refresh: () => this.#refresh(),
      changed: () => {
        this.#filling = false;
        this.#page.draft(draft.text());
        this.#refresh();
      },
    };
  }

  /**
   * News before fire is of this impulse; that at the start of an impulse is of the last.
   * @param {Editor} editor
   */
  #recent({ name, choices }) {
    const { turn } = this.#steps[this.#steps.length - 1];
    const since = choices.impulse - (name === "brief" ? 1 : 0);
    return this.#moments.filter(
      (_, at) => this.#steps[at].turn === turn && (this.#scenes[at].impulse ?? 0) >= since,
    );
  }

  /**
   * @param {unknown} preview
   * @param {boolean} adopt
   */
  previewed(preview, adopt) {
    this.#editor?.draft.previewed(/** @type {Preview} */ (preview), adopt || this.#filling);
    this.#filling = false;
    this.#answered();
  }

  #answered() {
    if (!this.#pressed) this.#refresh();
    else this.#stale = true;
  }

  /**
   * Asks for the targets of a unit whose form is open. Its shots depend on its orders so far.
   * @param {Editor} editor
   */
  #complete(editor) {
    const [own, another] = commanded(editor);
    if (!own || another) return;
    const { shots, dives, landings, regroupings } = own.direct;
    if (!(shots ?? dives ?? landings ?? regroupings)) return;
    const tag = editor.choices.tags[own.index];
    const text = shots ? editor.draft.textOf([own]) : "";
    const asking = `${tag}: ${text}`;
    if (asking === this.#asking) return;
    const picked = this.#asking !== ""; // a new decision keeps its reason for pausing in view
    this.#asking = asking;
    editor.ask({ units: [tag], text }, (details) => {
      if (asking !== this.#asking) return;
      const first = !editor.draft.details.has(own.index);
      editor.draft.details.set(own.index, /** @type {Direct} */ (details[tag]));
      this.#answered();
      if (first && picked) this.#reveal(); // the form has grown
    });
  }

  /**
   * @param {number[]} units
   * @param {number[]} earlier
   */
  #select(units, earlier = []) {
    this.#selected = units;
    if (this.#editor) Object.assign(this.#editor, { selected: units, earlier, cursor: 0 });
    this.#refresh();
    const lead = this.#moment.units[units[0]];
    if (lead && onMap(lead) && this.#lens && !inSight(this.#lens, lead.hex)) {
      this.#page.frame(this.#frame([lead, ...focusOf(this.#moment, lead.card.side)]));
    }
    this.#reveal();
  }

  #reveal() {
    for (const part of [".editor", ".chosen"]) {
      this.#form.querySelector(part)?.scrollIntoView({ block: "nearest" });
    }
  }

  #list() {
    const moment = this.#moment;
    this.#roster?.show(sheetsOf(moment), this.#selected[0] ?? null, castOf(moment.marks));
  }

  #refresh() {
    if (!this.#moments.length) return;
    this.#stale = false;
    const editor = this.#editor;
    if (editor) refill(this.#form, decisionForm(editor, this.#setup, this.#why));
    this.#prompt.textContent = editor ? prompt(editor) : "";
    this.#list();
    this.#page.redraw();
    if (editor) this.#complete(editor);
  }
}

/** @type {MakeGameUi} */
export const makeGameUi = (page) => new GalacticaUi(page);
