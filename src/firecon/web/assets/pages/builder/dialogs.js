// Opening a battle, saving it as a file, and taking it to the table.

import { html } from "../../../../draw/assets/dom.js";
import { call, readFiles, request } from "../../ui/api.js";
import { saveFile } from "../../ui/downloads.js";
import { playerMenu, startGame, USUAL_CAPTAIN } from "../../ui/players.js";
import { waysToWin } from "../../ui/victory.js";
import { ask, button, closeDialogs, complain, dialog, titled } from "../../ui/widgets.js";
import { blank, GAMES } from "./battle.js";
import { listOf } from "./keys.js";

/** @import { About } from "#api" */
/** @import { Battle } from "./battle.js" */

/** @type {(battle: Battle, source: object) => Promise<void>} a scenario as the API takes it */
export async function openSource(battle, source) {
  try {
    battle.open(await call("POST", "/api/builder/open", source));
    closeDialogs();
  } catch (error) {
    complain(error, "That cannot be opened");
  }
}

/** @param {Battle} battle */
export async function offerToOpen(battle) {
  const offers = (await call("GET", "/api/scenarios")).filter(({ game }) => game in GAMES);
  const rows = offers.map(({ title, game, keys }) => {
    const text = titled(title, GAMES[game].title);
    return button(text, () => openSource(battle, { keys }), { label: title });
  });
  const empty = button(titled("Empty map", GAMES[battle.keys.game].title), () => {
    battle.open(blank(battle.keys.game));
    closeDialogs();
  });
  const [rules, scenario] = [true, false].map((multiple) => {
    return Object.assign(html("input", ""), { type: "file", accept: ".toml,text/plain", multiple });
  });
  scenario.addEventListener("change", () => {
    Promise.all([readFiles(scenario), readFiles(rules)]).then(
      ([[file], rules]) => file && openSource(battle, { file, rules }),
      complain,
    );
  });
  const values = html(
    "label",
    "stack",
    "Choose the values files first, then the scenario file",
    rules,
  );
  dialog("Open a battle", [
    html("div", "designs", empty, ...rows),
    html("label", "stack", "Or a scenario file", scenario),
    html("details", "", html("summary", "dim", "Does the scenario use values files?"), values),
    html("p", "dim", "Undo brings back the battle that you have now."),
  ]);
}

/** @param {Battle} battle */
export const save = async ({ draft }) =>
  saveFile(await request("POST", "/api/builder/save", draft.keys));

/** @type {(battle: Battle, about: About) => void} */
export function offerToPlay({ keys, draft, review }, about) {
  const menus = ["here", USUAL_CAPTAIN].map((who) => playerMenu(about.captains[keys.game], who));
  const seats = listOf(keys.sides).map(({ name }, side) => {
    menus[side].ariaLabel = `Who plays ${name}`;
    return html("label", "stack", html("b", `side-${side}`, name), menus[side]);
  });
  const act = () =>
    startGame(
      draft.keys,
      menus.map((menu) => menu.value),
    );
  const ways = html("div", "column", ...waysToWin(keys.game, review.terms));
  ask(keys.name, [...seats, ways], [{ title: "Start the battle", look: "primary", act }]);
}
