// Asking a question.

import { byId, element } from "../../../../draw/assets/dom.js";
import { call, messageOf, readFiles } from "../../ui/api.js";
import { input, select } from "../../ui/forms.js";

/** @import { ScenarioSummary } from "#api" */

/** @type {Record<string, [string, string]>} the label and an example */
const SUBJECTS = {
  worth: ["System, hull or design", "graser, or hull_3"],
  sweep: ["Key and values", "turns=6,9,12"],
};

/**
 * @param {HTMLSelectElement} control
 * @param {string[]} names
 * @param {string} usual
 */
function offerCaptains(control, names, usual) {
  const chosen = names.includes(control.value) ? control.value : usual;
  control.replaceChildren(...names.map((name) => new Option(name || "Nobody", name)));
  control.value = chosen;
}

/**
 * @param {ScenarioSummary[]} offers
 * @param {Record<string, string[]>} captains by game
 * @param {(id: string) => void} started
 */
export function makeForm(offers, captains, started) {
  const [scenario, kind, check] = [select("scenario"), select("kind"), select("cross-check")];
  const fault = element("ask-fault");
  const begin = byId("begin", HTMLButtonElement);
  let latest = 0;

  async function source() {
    const rules = await readFiles(input("rules-files"));
    if (scenario.value) return { keys: offers[Number(scenario.value)]?.keys, rules };
    const [file] = await readFiles(input("scenario-file"));
    if (!file) throw new Error("Choose a scenario file.");
    return { file, rules };
  }

  function showQuestion() {
    const subject = SUBJECTS[kind.value];
    element("subject-field").hidden = input("subject").disabled = !subject;
    element("subject-name").textContent = subject?.[0] ?? "";
    input("subject").placeholder = subject?.[1] ?? "";
    element("check-field").hidden = kind.value === "simulate";
  }

  /** @param {ScenarioSummary} offer */
  function showOffer({ game, sides }) {
    const names = captains[game] ?? [];
    sides.forEach((name, side) => {
      element(`side-${side}`).textContent = name;
      offerCaptains(select(`captain-${side}`), names, "captain");
    });
    offerCaptains(check, ["", ...names], "");
    for (const option of kind.options) {
      option.disabled = game !== "full-thrust" && ["handicap", "worth"].includes(option.value);
      if (option.disabled && option.selected) kind.value = "simulate";
    }
    showQuestion();
  }

  async function choose() {
    const asked = ++latest;
    const builtIn = scenario.value ? offers[Number(scenario.value)] : undefined;
    element("file-field").hidden = Boolean(builtIn);
    fault.textContent = "";
    if (!builtIn && !input("scenario-file").files?.length) return;
    try {
      const offer = builtIn ?? (await call("POST", "/api/scenarios/check", await source()));
      if (asked === latest) showOffer(offer);
    } catch (error) {
      if (asked === latest) fault.textContent = messageOf(error);
    }
  }

  /** @param {Event} event */
  async function start(event) {
    event.preventDefault();
    fault.textContent = "";
    begin.disabled = true;
    try {
      const { id } = await call("POST", "/api/studies", {
        scenario: await source(),
        kind: kind.value,
        subject: input("subject").value.trim(),
        battles: input("battles").valueAsNumber,
        seed: input("seed").value ? input("seed").valueAsNumber : null,
        captains: [select("captain-0").value, select("captain-1").value],
        cross_check: (kind.value !== "simulate" && check.value) || null,
      });
      started(id);
    } catch (error) {
      fault.textContent = messageOf(error);
    }
    begin.disabled = false;
  }

  scenario.append(
    ...offers.map((offer, place) => new Option(offer.title, `${place}`)),
    new Option("A file of your own…", ""),
  );
  const first = offers.findIndex((offer) => offer.game === "full-thrust");
  scenario.value = `${Math.max(0, first)}`;
  for (const control of [scenario, input("scenario-file"), input("rules-files")]) {
    control.addEventListener("change", choose);
  }
  kind.addEventListener("change", showQuestion);
  byId("ask", HTMLFormElement).addEventListener("submit", start);
  choose();
}
