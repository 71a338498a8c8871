// The three tabs: the battle's terms, and each side. The server's answers are written into them
// afterwards, so that no control is replaced under a finger.

import { element, html } from "../../../../draw/assets/dom.js";
import { capital, figure } from "../../../../draw/assets/format.js";
import { showBudget } from "../../ui/fleet.js";
import { box, refill, stepper, tick } from "../../ui/forms.js";
import { waysToWin } from "../../ui/victory.js";
import { ask, button, para, titled } from "../../ui/widgets.js";
import { blank, GAMES } from "./battle.js";
import { Fields, field, form, slot } from "./controls.js";
import { Edits } from "./edits.js";
import { goalList, goalTitle } from "./goals.js";
import { find, listOf, mapOf, placeOf, put } from "./keys.js";
import { EDGES } from "./orders.js";
import { describeLine, palette, unitList } from "./units.js";

/** @import { Option } from "#api" */
/** @import { Battle } from "./battle.js" */

const ERAS = Object.entries({ armageddon: "Armageddon", classic: "Classic: no shields" });

/** @param {Battle} battle */
function gameButtons(battle) {
  const buttons = Object.entries(GAMES).map(([game, { title, about }]) => {
    const pressed = game === battle.keys.game;
    const act = () => battle.open(blank(game));
    function choose() {
      if (!battle.entries().length) return act();
      const warning = para("It begins with an empty map. Undo brings this battle back.");
      ask(`Start a new ${title.toLowerCase()}?`, [warning], [{ title: "Start again", act }]);
    }
    return button(titled(title, about), choose, { pressed, key: game });
  });
  return html("div", "games", ...buttons);
}

/** @param {Battle} battle */
function battlePanel(battle) {
  const { keys, catalogue } = battle;
  const fields = new Fields(battle, "");
  const size = mapOf(keys, catalogue);
  const sizes = ["Map columns", "Map rows"].map((label, way) => {
    /** @param {number} hexes */
    const set = (hexes) =>
      battle.change((keys) => {
        new Edits(keys, catalogue).resize(size.map((old, n) => (n === way ? hexes : old)));
      });
    return field(label, stepper(label, size[way], [2, 99], set));
  });
  const limit = box("Points limit", keys.limit ?? "", (text) => {
    fields.set("limit", Math.max(0, Math.round(+text)), undefined, true);
  });
  const terms = form(
    fields.text("Battle name", "name"),
    field("Points limit for each side", Object.assign(limit, { placeholder: "None" })),
    fields.number("Turns", "turns", [1, 200], Number(catalogue.defaults.turns)),
    ...sizes,
    "era" in catalogue.defaults && fields.menu("Era", "era", ERAS, `${catalogue.defaults.era}`),
  );
  return [
    slot("p", "fault", ""),
    gameButtons(battle),
    terms,
    html("h2", "", "Optional rules"),
    Object.assign(html("div", ""), { id: "options", tabIndex: -1 }),
    Object.assign(html("div", "column"), { id: "victory" }),
    form(fields.prose("Description", "description", "What the battle is about")),
  ];
}

/** @type {(battle: Battle, side: number) => HTMLElement[]} */
function sidePanel(battle, side) {
  const place = placeOf(side);
  const fields = new Fields(battle, place);
  const has = (/** @type {string} */ key) => battle.catalogue.side_keys.includes(key);
  const raiders = battle.entries().some((e) => e.side === side && e.design.death_squads);
  const squads = fields.number("Death Squads, hidden in its flights", "death_squads", [0, 999], 0);
  const squadCost = slot("span", "cost", placeOf(side, "death_squads"));
  /** @type {[string, string][]} */
  const edges = [["", "None"]];
  for (const edge of EDGES) edges.push([edge, capital(edge)]);
  const label = "Wins if no goal is met";
  const defends = tick("defends", label, Boolean(fields.now.wins_by_default), (on) =>
    battle.change(({ sides }) => {
      for (const n of [0, 1]) put(sides[n], "wins_by_default", on && n === side);
    }),
  );
  return [
    ...palette(battle, side),
    unitList(battle, side),
    ...(raiders || fields.now.death_squads ? [html("div", "row squads", squads, squadCost)] : []),
    slot("p", "fault", place),
    html("h2", "", "Goals"),
    ...goalList(battle, side),
    form(defends, has("safe_edge") && fields.menu("Safe edge", "safe_edge", edges)),
    form(
      fields.text("Side name", "name"),
      fields.prose("Briefing", "briefing", "Only this side can read it"),
    ),
  ];
}

/** @param {Battle} battle */
export function drawPanels(battle) {
  refill(element("battle"), battlePanel(battle));
  for (const side of [0, 1]) refill(element(`side-${side}`), sidePanel(battle, side));
}

/** @type {(battle: Battle, options: Option[]) => void} */
function showOptions(battle, options) {
  const offered = options.filter(({ key }) => battle.review.options.includes(key));
  const panel = element("options");
  if (panel.dataset.shown === `${battle.review.options}`) return;
  panel.dataset.shown = `${battle.review.options}`;
  const ticks = offered.map(({ key, title, default: usual }) =>
    tick(key, title, battle.keys.options?.[key] ?? usual, (on) =>
      battle.change((keys) => {
        keys.options ??= {};
        put(keys.options, key, on, usual);
        if (!Object.keys(keys.options).length) delete keys.options;
      }),
    ),
  );
  const note = html("p", "dim", "More rules appear here when you add units that they affect.");
  refill(panel, offered.length < options.length ? [...ticks, note] : ticks);
}

/**
 * The faults at a place. A side that is only empty so far has none.
 * @type {(battle: Battle, place: string) => string[]}
 */
export const faultsAt = ({ review }, place) =>
  (review.faults[place] ?? []).filter((fault) => !fault.startsWith("units: should hold"));

/**
 * Writes in the names, points, faults and terms.
 * @param {Battle} battle
 * @param {Option[]} options the game's
 */
export function annotate(battle, options) {
  const { keys, review } = battle;
  const entries = new Map(battle.entries().map((entry) => [entry.place, entry]));
  for (const node of element("parts").querySelectorAll("[data-place]")) {
    const place = node.getAttribute("data-place") ?? "";
    const entry = entries.get(place);
    if (node.matches(".fault")) {
      node.textContent = faultsAt(battle, place).map(capital).join("\n");
    } else if (node.matches(".cost")) {
      node.textContent = review.points[place] ? figure(review.points[place]) : "";
    } else {
      const goal = find(keys, place);
      const worth = goal.points ? `scores ${goal.points}` : "wins the battle";
      const said = capital(review.goals[place] ?? goalTitle(goal));
      const [title, facts] = entry ? describeLine(entry) : [said, worth];
      if (node.textContent !== title + facts)
        node.replaceChildren(...titled(title, facts).children);
    }
  }
  for (const [side, { name }] of listOf(keys.sides).entries()) {
    const tab = element(`tab-side-${side}`);
    tab.children[0].textContent = name || `Side ${side + 1}`;
    showBudget(tab, review.points[placeOf(side)], keys.limit);
    tab.children[2].toggleAttribute("hidden", !keys.limit);
  }
  element("tab-battle").children[1].textContent = GAMES[keys.game].title;
  showOptions(battle, options);
  const ways = review.terms.length ? waysToWin(keys.game, review.terms) : [];
  element("victory").replaceChildren(...ways);
}
