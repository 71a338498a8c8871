// The list of units that can act. Rows are made once, so that typing in one is never disturbed.
// On a phone or a tablet the chosen unit's row comes first, between buttons for the next and the last.

import { html } from "../../../../draw/assets/dom.js";
import { button } from "../../ui/widgets.js";
import { controls, filler, outcome, summaryOf } from "./controls.js";
import { PASSES, promptFor } from "./help.js";
import { moveText, writeMove } from "./moves.js";
import { rankingPanel } from "./ranking.js";

/** @import { Draft } from "./draft.js" */
/** @import { Unit } from "./types.js" */

/**
 * @typedef {object} Actions
 * @property {() => void} changed
 * @property {(unit: Unit | undefined) => void} choose
 * @property {(unit: Unit) => void} handOver or take back
 * @property {() => void} passAll
 * @property {() => void} commit
 */

const COMPACT = "(pointer: coarse), (max-width: 560px)"; // as in orders.css

/**
 * It scrolls only the form's own pane, since a phone may be showing the one beside it.
 * @param {Element} row
 */
function bringUp(row) {
  let pane = row.parentElement;
  while (pane && getComputedStyle(pane).overflowY !== "auto") pane = pane.parentElement;
  if (!pane) return;
  const [inner, outer] = [row.getBoundingClientRect(), pane.getBoundingClientRect()];
  const [above, below] = [inner.top - outer.top, inner.bottom - outer.bottom];
  pane.scrollTop += matchMedia(COMPACT).matches ? above : Math.min(above, Math.max(0, below));
}

/** @type {(draft: Draft, unit: Unit, actions: Actions) => HTMLInputElement} */
function moveBox(draft, unit, { changed, choose, commit }) {
  const input = html("input", "ft-move");
  Object.assign(input, { placeholder: "–", spellcheck: false, autocomplete: "off", maxLength: 40 });
  input.ariaLabel = `Move of ${unit.tag}, such as ${draft.name === "steer" ? "P1 fly 12" : "P2+4"}`;
  const long = draft.name === "steer" || draft.ghosts.get(unit.tag)?.trims.length !== 0;
  input.classList.toggle("long", long);
  input.addEventListener("focus", () => choose(unit));
  input.addEventListener("input", () => {
    writeMove(draft, unit, input.value.replaceAll(";", " "));
    changed();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    const boxes = [...document.querySelectorAll(".ft-move:enabled")];
    const next = boxes[boxes.indexOf(input) + 1];
    if (event.ctrlKey || event.metaKey) commit();
    else if (next instanceof HTMLElement) next.focus();
    else input.blur();
  });
  return input;
}

/** @type {(draft: Draft, unit: Unit, side: number, actions: Actions) => {row: HTMLElement, update: () => void}} */
function unitRow(draft, unit, side, actions) {
  const summary = html("span", "ft-summary");
  const name = html("span", "name", html("b", `side-${side}`, unit.tag), ` ${unit.name}`);
  const pick = button(name, () => actions.choose(unit), { className: "ft-pick" });
  pick.append(summary);
  const label = `Auto: leave ${unit.tag} to the captain from now on`;
  const captain = button("Auto", () => actions.handOver(unit), { className: "ft-captain", label });
  const input = unit.helm ? moveBox(draft, unit, actions) : undefined;
  const body = html("div", "ft-body");
  const words = Object.assign(html("div", "ft-outcome"), { ariaLive: "polite" });
  const head = html("div", "ft-head", pick, input ?? "", captain);
  const row = html("div", "ft-unit", head, words, body);
  const [fillWords, fillBody] = [words, body].map(filler);
  row.dataset.tag = unit.tag;

  function update() {
    const handed = draft.handed.has(unit.tag);
    const open = draft.isOpen(unit);
    row.classList.toggle("chosen", unit === draft.unit);
    pick.disabled = handed;
    pick.ariaExpanded = `${open}`;
    captain.ariaPressed = `${handed}`;
    captain.textContent = handed ? "✓ Auto" : "Auto";
    summary.textContent = summaryOf(draft, unit);
    summary.classList.toggle("routine", /^(course|facing) /.test(summary.textContent));
    summary.classList.toggle("ft-warning", summary.textContent.startsWith("⚠"));
    if (input) input.disabled = handed;
    if (input && input !== document.activeElement) input.value = moveText(draft, unit);
    const hand = { draft, unit, changed: actions.changed };
    fillWords(open ? outcome(hand) : []);
    fillBody(open ? controls(hand) : [], open ? `${draft.linesOf(unit)}` : "");
  }
  return { row, update };
}

/**
 * @param {HTMLElement} panel
 * @param {Draft} draft
 * @param {number} side
 * @param {Actions} actions
 * @returns {() => void} brings it up to date
 */
export function makeForm(panel, draft, side, actions) {
  const rows = draft.choices.units.map((unit) => unitRow(draft, unit, side, actions));
  const { prompt: why, enemies = [], oneAtATime } = draft.choices;
  const prompt = html("p", "ft-prompt");
  const ranking = enemies.length ? rankingPanel(draft, actions.changed) : undefined;
  const form = html(
    "div",
    "ft-form",
    prompt,
    ranking?.element ?? "",
    ...rows.map(({ row }) => row),
  );
  if (oneAtATime && draft.own.length > 1) {
    form.append(button(PASSES[draft.name], actions.passAll, { className: "ft-pass" }));
  }
  /** @type {(face: string, label: string, step: 1 | -1) => HTMLElement} */
  const stepper = (face, label, step) =>
    button(face, () => actions.choose(draft.neighbour(step)), { className: "ft-step", label });
  const [previous, next] = [stepper("‹", "Previous unit", -1), stepper("›", "Next unit", 1)];
  panel.replaceChildren(form);
  /** @type {Unit | undefined} */
  let revealed;
  let [moved, partial] = [false, false];
  return () => {
    const focused = document.activeElement;
    prompt.textContent = why ?? promptFor(draft);
    for (const { update } of ranking ? [ranking, ...rows] : rows) update();
    const chosen = form.querySelector(".chosen");
    const head = draft.own.length > 1 ? chosen?.firstElementChild : undefined;
    if (!head) for (const step of [previous, next]) step.remove();
    else if (!head.contains(next)) {
      head.prepend(previous);
      head.append(next);
    }
    if (focused instanceof HTMLElement && focused !== document.activeElement) {
      const key = CSS.escape(focused.dataset.key ?? "");
      const twin = focused.isConnected ? focused : form.querySelector(`[data-key="${key}"]`);
      if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
    }
    // A row grows when its options come.
    const grown = moved && partial && !draft.unit?.partial;
    if (chosen && ((revealed && revealed !== draft.unit) || grown)) {
      moved = true;
      bringUp(chosen);
    }
    [revealed, partial] = [draft.unit, draft.unit?.partial === true];
  };
}
