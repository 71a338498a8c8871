// Starting a companion, and the list of those that this browser set up or plays in.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { address, goTo } from "../../ui/address.js";
import { call, messageOf, readFiles } from "../../ui/api.js";
import { ClubFormat } from "../../ui/club-format.js";
import { input, refill, select, tick } from "../../ui/forms.js";
import { openForMember, showTrouble } from "../../ui/page.js";
import { ask, button, para } from "../../ui/widgets.js";
import { FOLDERS } from "./games.js";

/** @import { CompanionSummary, ScenarioSummary } from "#api" */

const date = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const SIDES = [0, 1];

/** @param {CompanionSummary} battle */
function row({ id, name, seats, created, when, over, owned }) {
  const [first, second] = SIDES.map((side) => {
    const team = seats.filter((seat) => seat.side === side).map((seat) => seat.name);
    return html("span", `side-${side}`, team.join(", "));
  });
  const progress = over ? "Finished" : when || "Not begun";
  const facts = [progress, created && date.format(created * 1000)].filter(Boolean).join(" · ");
  const players = html("span", "dim", first, " v ", second);
  const link = html("a", "", html("b", "", name), players, html("span", "dim", facts));
  link.href = address(`/companion/${id}`);
  const act = () => call("DELETE", `/api/companions/${id}`).finally(list);
  const gone = para("It is deleted for every player, and you cannot get it back.");
  const confirm = () =>
    ask(`Delete “${name}”?`, [gone], [{ title: "Delete", look: "danger", act }], "Keep it");
  return html("li", "row", link, owned ? button("✕", confirm, { label: `Delete ${name}` }) : "");
}

async function list() {
  const rows = (await call("GET", "/api/companions")).map(row);
  refill(element("list"), rows, "None yet. Every step is saved, so you can go on another night.");
}

async function offerNew() {
  const [scenarios, options, engagement] = await Promise.all([
    call("GET", "/api/scenarios"),
    call("GET", "/api/options"),
    call("GET", "/api/engagement"),
  ]);
  const [battle, picker, fault] = [select("battle"), input("scenario-file"), element("fault")];
  const start = byId("start", HTMLButtonElement);
  /** @type {{offer: ScenarioSummary, source: object} | undefined} */
  let uploaded;
  /** @type {Record<string, boolean>} */
  let changed = {};

  const club = new ClubFormat(() => {});
  const showEdition = () => {
    select("edition").disabled = Boolean(club.chosen); // the format says which
    if (club.chosen) select("edition").value = "";
    select("edition").options[0].text = `As the ${club.chosen ? "format" : "first fleet"}`;
  };
  club.listeners.push(showEdition);
  showEdition();
  element("format").append(club.element);

  function chosen() {
    const offer = scenarios.find(({ name }) => name === battle.value);
    return battle.value === "file" ? uploaded : offer && { offer, source: { keys: offer.keys } };
  }

  function showBattle() {
    const offer = chosen()?.offer;
    const fleets = battle.value === "fleets";
    changed = {};
    fault.textContent = "";
    element("upload").hidden = battle.value !== "file";
    for (const label of document.querySelectorAll(".own-fleets")) {
      label.toggleAttribute("hidden", !fleets);
    }
    const own = "Next you choose each seat's fleet, or its player brings one.";
    element("description").textContent = offer?.description ?? (fleets ? own : "");
    for (const side of SIDES) {
      const box = input(`side-${side}`);
      if (box.disabled || !fleets) box.value = offer?.sides[side] ?? "";
      box.disabled = !fleets;
    }
    const usual = offer?.options ?? engagement.options;
    const ticks = options[offer?.game ?? "full-thrust"]
      .filter(({ key }) => offer?.offered.includes(key) ?? fleets)
      .map(({ key, title, default: on }) =>
        tick(key, title, usual[key] ?? on, (checked) => Object.assign(changed, { [key]: checked })),
      );
    element("options").replaceChildren(...ticks);
    start.disabled = !fleets && !offer;
  }

  function showGame() {
    const folder = select("game").value;
    const offers = scenarios.filter(({ game }) => FOLDERS[game] === folder);
    battle.replaceChildren(
      ...(folder === "thrust" ? [new Option("Our own fleets", "fleets")] : []),
      ...offers.map(({ name, title }) => new Option(title, name)),
      new Option("A scenario file…", "file"),
    );
    showBattle();
  }

  async function readScenario() {
    uploaded = undefined;
    showBattle();
    const [file] = await readFiles(picker);
    if (!file) return;
    uploaded = { offer: await call("POST", "/api/scenarios/check", { file }), source: { file } };
    showBattle();
  }

  async function create() {
    const seats = SIDES.flatMap((side) => Array(+select(`seats-${side}`).value).fill({ side }));
    const boxes = SIDES.map((side) => input(`side-${side}`));
    const sides = boxes.map((box) => box.value.trim() || box.placeholder);
    const source = chosen()?.source;
    const turns = input("turns").valueAsNumber || undefined;
    const [edition, format] = [select("edition").value || undefined, club.chosen?.format];
    const terms = source
      ? { scenario: { ...source, options: changed } }
      : { sides, turns, edition, format, movement: select("movement").value, options: changed };
    const body = { seats, own_dice: select("dice").value === "own", ...terms };
    goTo(`/companion/${(await call("POST", "/api/companions", body)).id}`);
  }

  /** @param {unknown} error */
  const refused = (error) => fault.replaceChildren(messageOf(error));
  select("game").addEventListener("change", showGame);
  battle.addEventListener("change", showBattle);
  picker.addEventListener("change", () => readScenario().catch(refused));
  element("new").addEventListener("submit", async (event) => {
    event.preventDefault();
    start.disabled = true;
    await create().catch(refused);
    start.disabled = false;
  });
  showGame();
  element("new").hidden = false;
}

openForMember(offerNew);
addEventListener("pageshow", () => list().catch(showTrouble));
