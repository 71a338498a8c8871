// "Next battle with the survivors", at the end of a game or of a companion's battle.

import { html } from "../../../draw/assets/dom.js";
import { call, messageOf, request } from "./api.js";
import { askPaper, saveFile } from "./downloads.js";
import { offerFight, startCompanion } from "./next-battle.js";
import { roster } from "./roster.js";
import { button, dialog, para } from "./widgets.js";

/** @typedef {`/api/games/${string}` | `/api/companions/${string}`} Battle */

/** @type {(battle: Battle, first: number) => Promise<void>} */
async function offerSurvivors(battle, first) {
  const [survivors, about] = await Promise.all([
    call("GET", /** @type {`/api/games/${string}/survivors`} */ (`${battle}/survivors`)),
    call("GET", "/api/about"),
  ]);
  const panel = html("div", "survivors");
  const said = Object.assign(para(), { role: "status" });
  const { companion } = survivors;
  const next =
    about.member &&
    companion &&
    button("Set up the next battle", () => startCompanion(companion), { className: "primary" });
  const tabs = survivors.sides.map(({ name }, side) =>
    button(name, () => show(side), { className: `side-${side}` }),
  );

  /** @param {number} side */
  function show(side) {
    const { name, units, fleet } = survivors.sides[side];
    const title = `${name} survivors`;
    /** @param {string} query */
    const get = (query) => request("GET", `${battle}/survivors/${side}?${query}`).then(saveFile);
    const print = () =>
      askPaper(title, (paper) => get(`format=pdf&paper=${paper}`), "The damage is marked.");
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
    panel.replaceChildren(list, ...(left ? actions : []), said);
  }
  show(first);
  const advice = html("p", "dim", "Next time each seat starts with its survivors, or a new fleet.");
  const body = [html("div", "survivors", ...tabs), panel, next ? advice : ""];
  dialog("The survivors", body, next ? [next] : []);
}

/** @type {(battle: Battle, side: number) => HTMLElement} `side` is shown first */
export const survivorsButton = (battle, side) =>
  button("Next battle with the survivors", () => offerSurvivors(battle, side), {
    id: "survivors",
    className: "next-battle",
  });
