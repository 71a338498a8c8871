// "Next battle with the survivors", at the end of a game or of a companion's battle.

import { html } from "../../../draw/assets/dom.js";
import { several } from "../../../draw/assets/format.js";
import { call, messageOf, request } from "./api.js";
import { askPaper, saveFile } from "./downloads.js";
import { menu } from "./forms.js";
import { offerFight, startCompanion } from "./next-battle.js";
import { roster } from "./roster.js";
import { button, dialog, para } from "./widgets.js";

/** @typedef {`/api/games/${string}` | `/api/companions/${string}`} Battle */

/** @type {[number, string][]} */
const WEEKS = [0, 1, 2, 3, 4, 6, 8, 12].map((weeks) => [
  weeks,
  weeks ? `${several(weeks, "week")} of repairs and resupply` : "No repairs or resupply",
]);

/** @type {(battle: Battle, shown: number) => Promise<void>} */
async function offerSurvivors(battle, shown) {
  const path = /** @type {`/api/games/${string}/survivors`} */ (`${battle}/survivors`);
  let [survivors, about] = await Promise.all([call("GET", path), call("GET", "/api/about")]);
  let weeks = 0;
  const panel = html("div", "survivors");
  const said = Object.assign(para(), { role: "status" });
  const setUp = () => survivors.companion && startCompanion(survivors.companion);
  const next =
    about.member &&
    survivors.companion &&
    button("Set up the next battle", setUp, { className: "primary" });
  const repairs = menu("Before the next battle", WEEKS, weeks, async (wanted) => {
    // Until the answer comes, the buttons would use the survivors as they were.
    for (const control of open.querySelectorAll(".survivors button, .primary")) {
      control.toggleAttribute("disabled", true);
    }
    const answer = await call("GET", `${path}?weeks=${wanted}`).catch(messageOf);
    if (wanted !== WEEKS[repairs.selectedIndex][0]) return;
    if (typeof answer !== "string") [survivors, weeks] = [answer, wanted];
    repairs.selectedIndex = WEEKS.findIndex(([each]) => each === weeks);
    for (const control of open.querySelectorAll("button")) control.disabled = false;
    show(shown);
    if (typeof answer === "string") said.textContent = answer;
  });
  const tabs = survivors.sides.map(({ name }, side) =>
    button(name, () => show(side), { className: `side-${side}` }),
  );

  /** @param {number} side */
  function show(side) {
    shown = side;
    const { name, units, fleet, repairs: rolls } = survivors.sides[side];
    const title = `${name} survivors`;
    /** @param {string} query */
    const get = (query) => request("GET", `${path}/${side}?weeks=${weeks}&${query}`).then(saveFile);
    const pdf = (/** @type {string} */ paper) => get(`format=pdf&paper=${paper}`);
    // The question replaces this dialog, which then comes back with its weeks of repairs.
    const print = () =>
      askPaper(title, pdf, "The damage is marked.").addEventListener("close", () => {
        open = display();
      });
    const save = button("Save to the library", async () => {
      save.disabled = true;
      try {
        await call("POST", "/api/library", { kind: "fleet", keys: { ...fleet, name: title } });
        said.textContent = `Saved as “${title}”. It is in the Shipyard.`;
      } catch (error) {
        said.textContent = messageOf(error);
        save.disabled = false;
      }
    });
    const download = async () => (said.textContent = `Downloaded ${await get("format=toml")}.`);
    const fight = () => offerFight(survivors, side, about, battle.includes("/companions/"));
    const fit = Boolean(fleet ?? survivors.scenario);
    const actions = [
      about.member && fit && button("Fight with them", fight, { className: next ? "" : "primary" }),
      about.member && fleet && save,
      button("Print with damage", print),
      button("Download", download),
    ].flatMap((each) => each || []);
    const left = units.some((unit) => !unit.lost);
    const list = Object.assign(roster(units), { tabIndex: 0, ariaLabel: title });
    said.textContent = left ? "" : `There are no survivors for ${name}.`;
    for (const [n, tab] of tabs.entries()) tab.ariaPressed = `${n === side}`;
    const lines = html("ul", "roster dim", ...rolls.map((line) => html("li", "", line)));
    const log = html("details", "", html("summary", "", "The repair rolls"), lines);
    Object.assign(lines, { tabIndex: 0, ariaLabel: "The repair rolls" });
    panel.replaceChildren(list, ...(rolls.length ? [log] : []), ...(left ? actions : []), said);
  }
  show(shown);
  const advice = html("p", "dim", "Next time each seat starts with its survivors, or a new fleet.");
  const body = [html("div", "survivors", ...tabs, repairs), panel, next ? advice : ""];
  const display = () => dialog("The survivors", body, next ? [next] : []);
  let open = display();
}

/** @type {(battle: Battle, side: number) => HTMLElement} `side` is shown first */
export const survivorsButton = (battle, side) =>
  button("Next battle with the survivors", () => offerSurvivors(battle, side), {
    id: "survivors",
    className: "next-battle",
  });
