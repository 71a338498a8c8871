// Taking a design or a fleet straight to the table.

import { html } from "../../../draw/assets/dom.js";
import { call } from "../api.js";
import { figure, menu } from "../lobby/parts.js";
import { ask } from "./dialog.js";

/** @typedef {import("./types.js").Priced} Priced */

const PEOPLE = { here: "A person here", link: "A friend, by private link" };

/**
 * @param {import("./types.js").Paper} paper
 * @param {import("./types.js").Entry[]} library
 * @param {Priced[]} catalogue
 * @param {string[]} captains the weakest first
 */
export function offerFight({ keys }, library, catalogue, captains) {
  const points = keys.points === "cpv" ? "cpv" : "npv";
  const fleets = [keys];
  const opponent = html("select", "", new Option("Its mirror image", "0"));
  /** @type {[string, Priced[]][]} */
  const groups = [
    ["Your fleets", library.filter((entry) => entry.kind === "fleet")],
    ["Your designs", library.filter((entry) => entry.kind === "design")],
    ["Catalogue", catalogue],
  ];
  for (const [label, all] of groups) {
    const options = all
      .filter((one) => one.playable)
      .map((one) => {
        const cost = `${figure(one[points])} ${points.toUpperCase()}`;
        const title = `${one.keys.faction ?? ""} ${one.keys.name} (${cost})`;
        return new Option(title.trim(), `${fleets.push(one.keys) - 1}`);
      });
    if (options.length) opponent.append(Object.assign(html("optgroup", "", ...options), { label }));
  }
  const computers = [...captains].reverse().map((name) => [name, `Computer: ${name}`]);
  const player = menu({ ...Object.fromEntries(computers), ...PEOPLE }, computers[0][0], () => {});
  const movement = menu({ cinematic: "Cinematic", vector: "Vector" }, "cinematic", () => {});

  async function act() {
    const sides = [
      { name: "Blue", fleet: keys },
      { name: "Orange", fleet: fleets[Number(opponent.value)] },
    ];
    const battle = {
      name: keys.name,
      game: "full-thrust",
      movement: movement.value,
      points,
      sides,
    };
    const who = player.value;
    const other = who in PEOPLE ? { kind: who } : { kind: "captain", captain: who };
    const game = { scenario: { keys: battle }, seats: [{ kind: "here" }, other] };
    location.assign(`/game/${(await call("POST", "/api/games", game)).id}`);
  }
  const body = Object.entries({ Against: opponent, "Played by": player, Movement: movement }).map(
    ([label, select]) => html("label", "stack", label, select),
  );
  ask(`Fight with ${keys.name}`, body, [{ title: "Start the battle", look: "primary", act }]);
}
