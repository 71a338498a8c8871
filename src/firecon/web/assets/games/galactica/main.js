// The game UI of the main Galactica game and the duel.

import { html } from "../../../../draw/assets/dom.js";
import { nextOf, Roster } from "../../../../draw/assets/roster.js";
import { readingTime } from "../../../../draw/galactica/assets/big_moments.js";
import { KEY, notice, within } from "../../../../draw/galactica/assets/board.js";
import { Callouts, lately } from "../../../../draw/galactica/assets/callouts.js";
import { goalsPanel } from "../../../../draw/galactica/assets/goals.js";
import { centre, hexUnder, mapCorners } from "../../../../draw/galactica/assets/hexes.js";
import { drawImpulses } from "../../../../draw/galactica/assets/impulses.js";
import { drawMap, unitsNear } from "../../../../draw/galactica/assets/map.js";
import { sheetsOf } from "../../../../draw/galactica/assets/sheet.js";
import { castOf, momentsOf, onMap } from "../../../../draw/galactica/assets/units.js";
import { refill } from "../../ui/forms.js";
import { drawOnMap } from "../team.js";
import { drawPointers, focusOf, frameOf, inReach, pointedAt } from "./camera.js";
import { orderByClick, orderByPlace, withinReach } from "./clicks.js";
import { Draft, mostUrgent } from "./draft.js";
import { decisionForm, flightsOf, inOrder, prompt } from "./form.js";
import { help } from "./help.js";
import { briefing, ending, termsOf } from "./mission.js";
import { drawOrder, withSecrets } from "./overlay.js";
import { Bookmarks, newsOf } from "./pauses.js";
import { commanded } from "./standing.js";
import { troubleOf } from "./wording.js";

/** @import { Lens, Step } from "../../../../draw/assets/types.js" */
/** @import { Moment, Scene, Setup, Unit } from "../../../../draw/galactica/assets/units.js" */
/** @import { MakeGameUi, OpenDecision, TeamOrders } from "../contract.js" */
/** @import { Choices, Direct, Preview, Editor } from "./types.js" */

/** @type {MakeGameUi} */
export const makeGameUi = (page) => {
  const side = page.side ?? 0;
  const form = html("div", "galactica-form");
  const promptLine = html("p", "galactica-prompt");
  /** @type {Set<string>} */
  const unfolded = new Set();
  /** @type {Step[]} */
  let steps = [];
  /** @type {Scene[]} */
  let scenes = [];
  /** @type {Moment[]} */
  let moments = [];
  /** @type {Setup} */
  let setup;
  /** @type {Roster} */
  let roster;
  /** @type {ReturnType<typeof goalsPanel>} */
  let goals;
  const [callouts, bookmarks] = [new Callouts(), new Bookmarks(page.side)];
  /** @type {Editor | null} */
  let editor = null;
  /** @type {number[]} */
  let selected = [];
  /** @type {Lens | undefined} */
  let lastLens;
  /** @type {TeamOrders | null} */
  let team = null;
  let current = 0;
  let hovered = 0;
  let news = "";
  let asking = ""; // the unit and its orders that the server was last asked about
  let filling = false; // the next preview is of the captain's set-up, for the forms to take up
  let closeUp = false; // the camera was left on the units of the last decision
  let pressed = false;
  let stale = false; // a preview came while a control was pressed

  // A control that is redrawn between a press and its release would miss the click.
  form.addEventListener("pointerdown", ({ target }) => {
    pressed = !(target instanceof HTMLSelectElement);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    form.addEventListener(type, () => setTimeout(released, 20));
  }

  function released() {
    pressed = false;
    if (stale) refresh();
  }

  function answered() {
    if (pressed) stale = true;
    else refresh();
  }

  /** The open decision, unless the player is looking back at an earlier step. */
  const liveEditor = () => (current === moments.length - 1 ? editor : null);

  /** @returns {Moment} */
  function shown() {
    const [moment, live] = [moments[current], liveEditor()];
    if (!live) return moment;
    const units = withSecrets(live);
    const captiveAt = live.draft.hideAt ?? moment.captiveAt;
    return { ...moment, captiveAt, units, before: live.choices.set_up ? units : moment.before };
  }

  const corners = () => mapCorners(setup);

  /** @param {Unit[]} units */
  const frame = (units) => (units.length ? within(frameOf(units), corners()) : corners());

  function list() {
    const moment = shown();
    roster.show(sheetsOf(moment), selected[0] ?? null, castOf(moment.marks));
    goals.show(moment, liveEditor()?.choices.standings);
  }

  /** A big moment stays on the map until the player's next decision is made. */
  function callOut() {
    const since = bookmarks.last(editor !== null);
    const unseen = since && since.step <= current && page.side !== null;
    callouts.show(moments, unseen ? since : lately(moments, current), current);
  }

  function refresh() {
    if (!moments.length) return;
    stale = false;
    if (editor) refill(form, decisionForm(editor, news));
    promptLine.textContent = editor ? prompt(editor) : "";
    list();
    page.redraw();
    if (editor) fetchTargets(editor);
  }

  function reveal() {
    for (const part of [".editor", ".chosen"]) {
      form.querySelector(part)?.scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * @param {number[]} units
   * @param {number[]} earlier
   */
  function select(units, earlier = []) {
    selected = units;
    if (editor) Object.assign(editor, { selected, earlier, cursor: 0 });
    refresh();
    const lead = shown().units[units[0]];
    if (lead && onMap(lead) && lastLens && !inReach(lastLens, centre(lead.hex))) {
      page.frame(frame([lead, ...focusOf(shown(), lead.card.side)]));
    }
    reveal();
  }

  /**
   * Asks for the targets of a unit whose form is open. Its shots depend on its orders so far.
   * @param {Editor} opened
   */
  function fetchTargets(opened) {
    const [own, another] = commanded(opened);
    if (!own || another) return;
    const { shots, dives, landings, regroupings } = own.direct;
    if (!(shots ?? dives ?? landings ?? regroupings)) return;
    const tag = opened.choices.tags[own.index];
    const text = shots ? opened.draft.textOf([own]) : "";
    const question = `${tag}: ${text}`;
    if (question === asking) return;
    const picked = asking !== ""; // a new decision keeps its reason for pausing in view
    asking = question;
    opened.ask({ units: [tag], text }, (details) => {
      if (question !== asking) return;
      const first = !opened.draft.details.has(own.index);
      opened.draft.details.set(own.index, /** @type {Direct} */ (details[tag]));
      answered();
      if (first && picked) reveal(); // the form has grown
    });
  }

  /** @param {Editor} opened */
  async function fillIn(opened) {
    const text = await page.suggestion();
    if (!text || opened !== editor || opened.draft.lines.length) return;
    filling = true;
    page.draft(text);
  }

  /** @type {(decision: OpenDecision) => Editor} */
  function editorFor({ name, handed, ask, ...decision }) {
    const choices = /** @type {Choices} */ (decision.choices);
    const draft = new Draft(choices);
    const { units, searched = [] } = moments[moments.length - 1];
    const changed = () => {
      filling = false;
      page.draft(draft.text());
      refresh();
    };
    const state = { selected: [], earlier: [], handed: new Set(handed), unfolded, cursor: 0 };
    const safeEdge = choices.notation.words.edge.indexOf(setup.safe_edges[side] ?? "");
    const facts = { name, setup, choices, units, searched, safeEdge, troubled: [] };
    /** @type {Editor} */
    const opened = { page, ask, draft, ...facts, ...state, select, refresh, changed };
    opened.troubled = choices.units.filter((own) => troubleOf(opened, own));
    return opened;
  }

  return {
    extend(all) {
      steps = all;
      scenes = steps.map((step) => /** @type {Scene} */ (step.scene));
      moments = momentsOf(scenes);
      if (setup) return;
      setup = /** @type {Setup} */ (scenes[0].setup);
      roster = new Roster(page.roster, setup.sides, (n) =>
        select(`${selected}` === `${n}` ? [] : [n]),
      );
      goals = goalsPanel(setup);
      page.roster.prepend(goals.element, page.roster.children[side]); // own fleet first
      page.roster.append(notice("Key", [KEY]));
    },
    corners,
    show(step) {
      current = step;
      closeUp = false;
      selected = selected.filter((unit) => unit < moments[step].units.length);
      list();
      callOut();
      return frame(focusOf(moments[step], side));
    },
    isRoutine: (step) => !moments[step].marks.length,
    readingTime: (step) => readingTime(moments[step]),
    lastTurn: () => setup.turns,
    terms: () => termsOf(setup),
    briefing: () => briefing(setup, moments[moments.length - 1], editor?.choices.standings),
    ending: () => ending(setup, scenes[scenes.length - 1]),
    draw(lens, progress) {
      const [moment, live] = [shown(), liveEditor()];
      const shapes = drawMap(lens, setup, moment, selected[0] ?? null, progress);
      if (team) shapes.push(drawOnMap(lens, side, moment.units, team));
      if (live) shapes.push(drawOrder(lens, live, hovered));
      shapes.push(...drawPointers(lens, moment.units), ...callouts.draw(lens));
      lastLens = lens;
      const { turn } = steps[current];
      if (turn === null) return shapes;
      const eventful = scenes.flatMap(({ impulse, marks }, at) =>
        impulse && marks?.length && steps[at].turn === turn ? [impulse] : [],
      );
      const now = live?.choices.impulse ?? scenes[current].impulse ?? 0;
      const moves = live?.choices.units.find(({ index }) => index === selected[0])?.moves_on ?? [];
      return [...shapes, drawImpulses(lens, setup.impulses, now, eventful, now ? moves : [])];
    },
    pick(lens, pixel) {
      if (!pixel) return select([]);
      if (callouts.tap(pixel)) return;
      const [moment, live] = [shown(), liveEditor()];
      const here = unitsNear(lens, moment, pixel).filter((unit) =>
        withinReach(lens, moment.units[unit].hex, pixel),
      );
      const near = here.length ? here : pointedAt(lens, moment.units, pixel);
      if (live && orderByPlace(live, lens, pixel, near)) return;
      if (live && orderByClick(live, hexUnder(lens, setup, pixel), near)) return;
      const next = nextOf(near, selected[0]);
      select(next === null ? [] : [next], selected);
    },
    hover(lens, pixel) {
      const hex = pixel && liveEditor() ? hexUnder(lens, setup, pixel) : 0;
      if (hex !== hovered) page.redraw();
      hovered = hex;
    },
    key({ key }) {
      const live = liveEditor();
      if (!live) return false;
      const order = inOrder(live).map(({ index }) => index);
      const at = order.indexOf(selected[0]);
      if (key === "g") select(flightsOf(live));
      else if (key === "n") select(order.slice((at + 1) % order.length).slice(0, 1));
      else if (key === "p") select(order.slice(Math.max(at, 0) - 1).slice(0, 1));
      else return false;
      return true;
    },
    open(decision) {
      [editor, filling, asking] = [decision && editorFor(decision), false, ""];
      page.form.replaceChildren(...(editor ? [form] : []));
      page.tools.replaceChildren(...(editor ? [promptLine] : []));
      if (!editor) return refresh();
      const { choices, units } = editor;
      bookmarks.open(`${editor.name} ${choices.impulse}`, moments);
      news = newsOf(editor, moments, bookmarks.last(true));
      callOut();
      const acting = editor.name === "energy" ? [] : mostUrgent(choices);
      // A selection left over from the last decision would turn a first click into an order.
      editor.selected = selected = acting.slice(0, 1).map(({ index }) => index);
      refresh();
      const involved = acting
        .flatMap(({ index, direct }) => [index, ...(direct.planned ?? []).map((s) => s.target)])
        .map((unit) => units[unit])
        .filter(onMap);
      const focus = involved.length ? involved : focusOf(shown(), side);
      if (involved.length || closeUp) page.frame(frame(focus));
      closeUp = involved.length > 0;
      // The first look takes in every place that the scenario names.
      const far = setup.captive || units.some(({ place }) => place === "due");
      const first = !choices.impulse && moments[current].turn === 1;
      if (choices.set_up || (far && first)) page.frame(corners());
      if (choices.impulse) page.retitle(`Impulse ${choices.impulse}`);
      if (choices.set_up) fillIn(editor);
      else page.draft(editor.draft.text());
    },
    seated(seat) {
      if (!team && !seat?.team) return;
      team = seat?.team ?? null;
      page.redraw();
    },
    previewed(preview, adopt) {
      editor?.draft.previewed(/** @type {Preview} */ (preview), adopt || filling);
      filling = false;
      answered();
    },
    help,
  };
};
