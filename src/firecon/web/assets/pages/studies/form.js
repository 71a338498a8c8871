// Asking a question.

import { byId } from "../../../../draw/assets/dom.js";
import { call, messageOf } from "../../ui/api.js";
import { read } from "../lobby/upload.js";

/** @typedef {{game: string, title: string, sides: string[], keys: object}} Offer */

/** @type {Record<string, [string, string]>} the label and an example */
const SUBJECTS = {
  worth: ["System, hull or design", "graser, or hull_3"],
  sweep: ["Key and values", "turns=6,9,12"],
};

/** @param {string} id */
const select = (id) => byId(id, HTMLSelectElement);
/** @param {string} id */
const input = (id) => byId(id, HTMLInputElement);

/**
 * @param {HTMLSelectElement} menu
 * @param {string[]} names
 * @param {string} usual
 */
function offerCaptains(menu, names, usual) {
  const chosen = names.includes(menu.value) ? menu.value : usual;
  menu.replaceChildren(...names.map((name) => new Option(name || "Nobody", name)));
  menu.value = chosen;
}

/**
 * @param {Offer[]} offers
 * @param {Record<string, string[]>} captains by game
 * @param {(id: string) => void} started
 */
export function makeForm(offers, captains, started) {
  const [scenario, kind, check] = [select("scenario"), select("kind"), select("cross-check")];
  const fault = byId("ask-fault", HTMLElement);
  const begin = byId("begin", HTMLButtonElement);
  let latest = 0;

  async function source() {
    const rules = await Promise.all(Array.from(input("rules-files").files ?? [], read));
    if (scenario.value) return { keys: offers[Number(scenario.value)]?.keys, rules };
    const file = input("scenario-file").files?.[0];
    if (!file) throw new Error("Choose a scenario file.");
    return { file: await read(file), rules };
  }

  function showQuestion() {
    const subject = SUBJECTS[kind.value];
    byId("subject-field", HTMLElement).hidden = input("subject").disabled = !subject;
    byId("subject-name", HTMLElement).textContent = subject?.[0] ?? "";
    input("subject").placeholder = subject?.[1] ?? "";
    byId("check-field", HTMLElement).hidden = kind.value === "simulate";
  }

  /** @param {Offer} offer */
  function showOffer({ game, sides }) {
    const names = captains[game] ?? [];
    sides.forEach((name, side) => {
      byId(`side-${side}`, HTMLElement).textContent = name;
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
    byId("file-field", HTMLElement).hidden = Boolean(builtIn);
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
  scenario.value = `${Math.max(
    0,
    offers.findIndex((offer) => offer.game === "full-thrust"),
  )}`;
  for (const control of [scenario, input("scenario-file"), input("rules-files")]) {
    control.addEventListener("change", choose);
  }
  kind.addEventListener("change", showQuestion);
  byId("ask", HTMLFormElement).addEventListener("submit", start);
  choose();
}
