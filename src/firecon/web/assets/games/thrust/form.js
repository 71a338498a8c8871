// The list of units that can act. Rows are made once, so that typing in one is never disturbed.

import { html } from "../../../../draw/assets/dom.js";
import { button } from "../../ui/widgets.js";
import { controls, summaryOf } from "./controls.js";
import { PASSES, PROMPTS } from "./help.js";
import { moveText, writeMove } from "./moves.js";

/** @import { Draft } from "./draft.js" */
/** @import { Unit } from "./types.js" */

/**
 * @typedef {object} Actions
 * @property {() => void} changed
 * @property {(unit: Unit) => void} choose
 * @property {(unit: Unit) => void} handOver or take back
 * @property {() => void} passAll
 * @property {() => void} commit
 */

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
  const label = `Leave ${unit.tag} to the captain from now on`;
  const captain = button("Auto", () => actions.handOver(unit), { className: "ft-captain", label });
  const input = unit.helm ? moveBox(draft, unit, actions) : undefined;
  const body = html("div", "ft-body");
  const row = html("div", "ft-unit", html("div", "ft-head", pick, input ?? "", captain), body);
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
    summary.classList.toggle("routine", /^\d/.test(summary.textContent));
    summary.classList.toggle("ft-warning", summary.textContent.startsWith("⚠"));
    if (input) input.disabled = handed;
    if (input && input !== document.activeElement) input.value = moveText(draft, unit);
    const parts = open ? controls({ draft, unit, changed: actions.changed }) : [];
    const fresh = html("div", "", ...parts);
    // Replacing controls that have not changed would close a menu, or swallow a click.
    const look = fresh.innerHTML + (open ? draft.linesOf(unit) : "");
    if (look !== drawn) body.replaceChildren(...parts);
    drawn = look;
  }
  let drawn = "";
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
  const prompt = html("p", "ft-prompt", draft.choices.prompt ?? PROMPTS[draft.name] ?? "");
  if (draft.choices.clock) prompt.prepend(html("b", "", draft.choices.clock), " ");
  const form = html("div", "ft-form", prompt, ...rows.map(({ row }) => row));
  if (draft.choices.oneAtATime && draft.own.length > 1) {
    form.append(button(PASSES[draft.name], actions.passAll, { className: "ft-pass" }));
  }
  panel.replaceChildren(form);
  /** @type {Unit | undefined} */
  let revealed;
  let [moved, partial] = [false, false];
  return () => {
    const focused = document.activeElement;
    for (const { update } of rows) update();
    if (focused instanceof HTMLElement && focused.dataset.key && !focused.isConnected) {
      const twin = form.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`);
      if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
    }
    // A row grows when its options come.
    const grown = moved && partial && !draft.unit?.partial;
    if ((revealed && revealed !== draft.unit) || grown) {
      moved = true;
      form.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
    }
    [revealed, partial] = [draft.unit, draft.unit?.partial === true];
  };
}
