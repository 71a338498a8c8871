// The form of the questions that need no scenario.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { figure } from "../../../../draw/assets/format.js";
import { call, messageOf, readFiles } from "../../ui/api.js";
import { ClubFormat } from "../../ui/club-format.js";
import { input, select } from "../../ui/forms.js";
import { takeFor } from "../../ui/send-to-page.js";
import { showEstimate } from "./estimate.js";
import { choiceIn, inOneEdition, offerFleets } from "./fleets.js";
import { offerCaptains } from "./form.js";

const UNEVEN = 1.05; // one fleet's points over the other's

/** @param {string} id */
const numberIn = (id) => (input(id).value && !input(id).disabled ? input(id).valueAsNumber : null);

/** The menus that can hold a fleet. The first in use sets the edition. */
const FLEET_MENUS = ["own-fleet", "enemy-fleet", "refit", "against", "beside"];

/** @type {(label: string, names: Record<string, string>) => HTMLElement} */
function group(label, names) {
  const options = Object.entries(names).map(([key, name]) => new Option(name, key));
  options.sort((a, b) => a.text.localeCompare(b.text));
  return Object.assign(html("optgroup", "", ...options), { label });
}

function unevenPoints() {
  const [own, enemy] = ["own-fleet", "enemy-fleet"].map((id) => choiceIn(select(id)));
  if (!own?.price || !enemy?.price) return "";
  const basis = [own.points, enemy.points].includes("cpv") ? "cpv" : "npv";
  const [ours, theirs] = [own.price[basis], enemy.price[basis]];
  if (Math.max(ours, theirs) <= UNEVEN * Math.min(ours, theirs)) return "";
  return `The points are not even: ${figure(ours)} against ${figure(theirs)} ${basis.toUpperCase()}.`;
}

/**
 * @param {string[]} captains
 * @param {(id: string) => void} started
 * @returns {Promise<(kind: string) => void>} shows a question
 */
export async function makeQuestions(captains, started) {
  let [library, catalogue, choices] = await Promise.all([
    call("GET", "/api/library"),
    call("GET", "/api/catalogue"),
    call("GET", "/api/fleet-studies/choices"),
  ]);
  const form = byId("question", HTMLFormElement);
  const [fault, notes] = [element("question-fault"), element("question-notes")];
  /** @type {import("#api").Document[]} */
  const opened = [];
  let kind = "";
  /** @type {Record<string, string>} the expert's number, which suits only one question */
  const battles = {};

  const club = new ClubFormat(({ points, limit }) => {
    select("counted-as").value = points;
    if (limit) input("points").value = `${limit}`;
  });

  function fillMenus() {
    const all = { library, catalogue, opened };
    /** @param {string} text */
    const first = (text) => [new Option(text, "")];
    for (const id of ["own-fleet", "enemy-fleet"]) offerFleets(select(id), all);
    offerFleets(select("against"), { ...all, first: first("The gauntlet of book fleets") });
    offerFleets(select("beside"), { ...all, first: first("None") });
    offerFleets(select("refit"), { ...all, shipsOnly: true });
    const parts = [group("Systems", choices.systems), group("Hulls", choices.hulls)];
    const items = [...first("Choose…"), ...parts];
    offerFleets(select("item"), { library, catalogue, shipsOnly: true, first: items });
  }

  async function refreshLibrary() {
    const entries = await call("GET", "/api/library").catch(() => library);
    if (JSON.stringify(entries) === JSON.stringify(library)) return;
    library = entries;
    fillMenus();
  }

  function showFields() {
    const wanted = kind === "optimise" ? select("wanted").value : "";
    for (const field of form.querySelectorAll("[data-for]")) {
      const uses = field.getAttribute("data-for")?.split(" ") ?? [];
      const unused = !uses.includes(kind) && !uses.includes(wanted);
      field.toggleAttribute("hidden", unused);
      field.querySelector(":scope > :is(select, input)")?.toggleAttribute("disabled", unused);
    }
    input("points").placeholder = select("against").value ? "The enemy's" : "1500";
    const unlimited = select("counted-as").value === "cpv" || club.chosen;
    input("largest").placeholder = unlimited ? "Any" : "Enemy's, or 100";
    notes.textContent = kind === "fleets" ? unevenPoints() : "";
    const runs = kind === "worth" && select("second-captain").value !== "none" ? 2 : 1;
    const players = ["own-captain", "enemy-captain"].map((id) => select(id).value);
    const each = numberIn("how-many") ?? choices.battles[kind];
    showEstimate("question-estimate", runs * each, players);
  }

  /** @param {import("../../ui/send-to-page.js").Sent} item it goes in the menu that wants one */
  function choose(item) {
    const value = item.id ? `library:${item.id}` : `opened:${opened.push(item) - 1}`;
    const refitting = item.kind === "design" && !select("refit").disabled;
    const second = kind === "fleets" && select("own-fleet").value;
    const search = refitting ? "refit" : "against";
    fillMenus();
    select(kind === "optimise" ? search : second ? "enemy-fleet" : "own-fleet").value = value;
    showFields();
  }

  async function openFile() {
    fault.textContent = "";
    try {
      const [file] = await readFiles(input("fleet-file"));
      const [first, ...rest] = file ? await call("POST", "/api/shipyard/import", file) : [];
      if (!first) return;
      opened.push(...rest.map(({ document }) => document));
      choose(first.document);
      notes.textContent = first.notes.join(" ");
      fault.textContent = first.problems.join("\n");
    } catch (error) {
      fault.textContent = messageOf(error);
    } finally {
      input("fleet-file").value = ""; // so that the same file can be opened again
    }
  }

  /** @type {Record<string, (sources: unknown[]) => object>} as in `FLEET_MENUS` */
  const asked = {
    fleets: ([own, enemy]) => ({ fleets: [own, enemy] }),
    gauntlet: ([fleet]) => ({ fleet }),
    worth: () => ({
      item: select("item").value,
      cross_check: select("second-captain").value || null,
    }),
    optimise: ([, , refit, against, compare]) => ({
      against,
      refit,
      compare,
      points: numberIn("points"),
      faction: select("faction").value || null,
      cpv: select("counted-as").value === "cpv",
      largest_ship: numberIn("largest"),
      format: club.chosen?.format ?? null,
      own_designs: input("own-designs").checked,
    }),
  };

  /** @param {(import("./fleets.js").Choice | undefined)[]} chosen */
  async function send(chosen) {
    const { id } = await call("POST", "/api/fleet-studies", {
      kind,
      ...asked[kind](chosen.map((one) => one?.source ?? null)),
      battles: numberIn("how-many"),
      seed: numberIn("question-seed"),
      captains: [select("own-captain").value, select("enemy-captain").value],
      rules: [
        ...(kind === "optimise" ? club.rules() : []),
        ...(await readFiles(input("house-rules"))),
      ],
    });
    started(id);
  }

  /** @param {Event} event */
  async function start(event) {
    event.preventDefault();
    const begin = byId("find-out", HTMLButtonElement);
    fault.textContent = "";
    begin.disabled = true;
    try {
      const menus = FLEET_MENUS.map(select);
      await inOneEdition(
        menus.map((menu) => (menu.disabled ? undefined : choiceIn(menu))),
        send,
      );
    } catch (error) {
      fault.textContent = messageOf(error);
      fault.scrollIntoView({ block: "nearest" });
    }
    begin.disabled = false;
  }

  const factions = [...new Set(catalogue.map(({ faction }) => faction))].filter(Boolean).sort();
  select("faction").append(new Option("Any", ""), ...factions.map((name) => new Option(name)));
  for (const id of ["own-captain", "enemy-captain"]) offerCaptains(select(id), captains, "captain");
  select("second-captain").append(
    new Option("The usual second captain", ""),
    new Option("Nobody", "none"),
    ...captains.map((name) => new Option(name)),
  );
  element("club").append(club.element);
  element("open-fleet").addEventListener("click", () => input("fleet-file").click());
  input("fleet-file").addEventListener("change", openFile);
  form.addEventListener("change", showFields);
  input("how-many").addEventListener("input", showFields); // before a click on the button begins
  form.addEventListener("submit", start);
  addEventListener("focus", refreshLibrary);
  fillMenus();

  return (question) => {
    battles[kind] = input("how-many").value;
    kind = question;
    input("how-many").value = battles[kind] ?? "";
    input("how-many").placeholder = figure(choices.battles[kind]);
    fault.textContent = "";
    showFields();
    const sent = takeFor("studies");
    if (sent) choose(sent);
    else refreshLibrary();
  };
}
