// Asking a question.

import { byId, element } from "../../../../draw/assets/dom.js";
import { SERVERLESS } from "../../ui/address.js";
import { call, messageOf, readFiles } from "../../ui/api.js";
import { input, select } from "../../ui/forms.js";
import { showEstimate } from "./estimate.js";
import { choiceIn, editionsOf, fleetBattle, inOneEdition, offerFleets } from "./fleets.js";

/** @import { ScenarioSummary } from "#api" */
/** @import { Choice } from "./fleets.js" */

const TWO_FLEETS = "fleets";
const BROWSER_BATTLES = 300;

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
export function offerCaptains(control, names, usual) {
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
  const fleetFields = [...document.querySelectorAll(".two-fleets")];
  let latest = 0;

  const twoChosen = () => [0, 1].flatMap((side) => choiceIn(select(`fleet-${side}`)) ?? []);

  /** @param {Choice[]} fleets */
  async function source(fleets) {
    const rules = await readFiles(input("rules-files"));
    if (scenario.value === TWO_FLEETS) {
      if (fleets.length < 2) throw new Error("Choose both fleets.");
      return { keys: fleetBattle(fleets), rules };
    }
    if (scenario.value) return { keys: offers[Number(scenario.value)]?.keys, rules };
    const [file] = await readFiles(input("scenario-file"));
    if (!file) throw new Error("Choose a scenario file.");
    return { file, rules };
  }

  /** @param {unknown} error */
  function showFault(error) {
    // A place in a scenario means nothing to someone who wrote none.
    const place = scenario.value === TWO_FLEETS ? /^Scenario: sides\[\d]\S*: /gm : "";
    fault.textContent = messageOf(error).replaceAll(place, "");
  }

  function showQuestion() {
    const subject = SUBJECTS[kind.value];
    element("subject-field").hidden = input("subject").disabled = !subject;
    element("subject-name").textContent = subject?.[0] ?? "";
    input("subject").placeholder = subject?.[1] ?? "";
    element("sweep-help").hidden = kind.value !== "sweep";
    element("check-field").hidden = kind.value === "simulate";
  }

  function estimate() {
    const runs = kind.value !== "simulate" && check.value ? 2 : 1;
    const players = [select("captain-0").value, select("captain-1").value];
    showEstimate("ask-estimate", runs * input("battles").valueAsNumber, players);
  }

  /** @param {Pick<ScenarioSummary, "game" | "sides" | "notes">} offer */
  function showOffer({ game, sides, notes }) {
    element("ask-notes").textContent = notes.join(" ");
    const names = captains[game] ?? [];
    sides.forEach((name, side) => {
      element(`side-${side}`).textContent = name;
      offerCaptains(select(`captain-${side}`), names, "captain");
    });
    offerCaptains(check, ["", ...names], "");
    for (const option of kind.options) {
      option.disabled = game !== "full-thrust" && ["handicap", "worth"].includes(option.value);
      // "Which of two fleets wins?" asks that, and gives each fleet both seats.
      option.disabled ||= scenario.value === TWO_FLEETS && option.value === "simulate";
    }
    if (kind.options[kind.selectedIndex].disabled) {
      kind.selectedIndex = [...kind.options].findIndex(({ disabled }) => !disabled);
    }
    showQuestion();
  }

  async function listFleets() {
    const [library, catalogue] = await Promise.all([
      call("GET", "/api/library"),
      call("GET", "/api/catalogue"),
    ]);
    const files = Array.from(input("rules-files").files ?? [], ({ name }) => name);
    for (const side of [0, 1]) offerFleets(select(`fleet-${side}`), { library, catalogue, files });
  }

  /** @param {Event} [event] */
  async function choose(event) {
    const asked = ++latest;
    const twoFleets = scenario.value === TWO_FLEETS;
    const builtIn = scenario.value ? offers[Number(scenario.value)] : undefined;
    element("file-field").hidden = Boolean(scenario.value);
    for (const field of fleetFields) field.toggleAttribute("hidden", !twoFleets);
    fault.textContent = element("ask-notes").textContent = "";
    try {
      const target = event?.target;
      const refill = twoFleets && !fleetFields.some((field) => field.lastChild === target);
      if (refill || (!builtIn && target === scenario)) {
        showOffer({ game: "full-thrust", sides: ["First side", "Second side"], notes: [] });
      }
      if (refill) await listFleets();
      const fleets = twoChosen();
      const canMeet = fleets.length === 2 && editionsOf(fleets).length < 2;
      if (!(builtIn || (twoFleets ? canMeet : input("scenario-file").files?.length))) return;
      const offer = builtIn ?? (await call("POST", "/api/scenarios/check", await source(fleets)));
      if (asked === latest) showOffer(offer);
    } catch (error) {
      if (asked === latest) showFault(error);
    }
  }

  /** @param {Choice[]} fleets */
  async function send(fleets) {
    const { id } = await call("POST", "/api/studies", {
      scenario: await source(fleets),
      kind: kind.value,
      subject: input("subject").value.trim(),
      battles: input("battles").valueAsNumber,
      seed: input("seed").value ? input("seed").valueAsNumber : null,
      captains: [select("captain-0").value, select("captain-1").value],
      cross_check: (kind.value !== "simulate" && check.value) || null,
    });
    started(id);
  }

  /** @param {Event} event */
  async function start(event) {
    event.preventDefault();
    fault.textContent = "";
    begin.disabled = true;
    try {
      await inOneEdition(scenario.value === TWO_FLEETS ? twoChosen() : [], send);
    } catch (error) {
      showFault(error);
    }
    begin.disabled = false;
  }

  scenario.append(
    new Option("Two fleets or ships…", TWO_FLEETS),
    ...offers.map((offer, place) => new Option(offer.title, `${place}`)),
    new Option("A file of your own…", ""),
  );
  const first = offers.findIndex((offer) => offer.game === "full-thrust");
  scenario.value = `${Math.max(0, first)}`;
  for (const id of ["scenario", "scenario-file", "rules-files", "fleet-0", "fleet-1"]) {
    // Choosing the same file again, once it is mended, gives "cancel".
    for (const type of ["change", "cancel"]) element(id).addEventListener(type, choose);
  }
  kind.addEventListener("change", showQuestion);
  byId("ask", HTMLFormElement).addEventListener("submit", start);
  // On "change" alone, its text would move the button from under the click that leaves a box.
  for (const type of ["input", "change"]) element("ask").addEventListener(type, estimate);
  if (SERVERLESS) input("battles").valueAsNumber = BROWSER_BATTLES;
  choose();
  estimate();
}
