// The fleets or refits that a search found, to keep or to work on.

import { html } from "../../../../draw/assets/dom.js";
import { figure } from "../../../../draw/assets/format.js";
import { call } from "../../ui/api.js";
import { box } from "../../ui/forms.js";
import { sendTo } from "../../ui/send-to-page.js";
import { ask, button, para } from "../../ui/widgets.js";

/** @import { Sent } from "../../ui/send-to-page.js" */

/**
 * @typedef {object} Scored
 * @property {{design: string, count: number, loadout: string}[]} ships
 * @property {string[]} systems a refit's
 * @property {number} npv
 * @property {number} cpv
 * @property {[number, number, number]} score
 */

/** @type {(title: string, fleet: Scored, item: Sent) => HTMLElement} */
function card(title, { ships, systems, npv, cpv, score }, item) {
  const status = Object.assign(html("p", "saved"), { role: "status" });
  function offerSave() {
    const field = box("Name", item.keys.name, undefined, "text");
    async function act() {
      const keys = { ...item.keys, name: field.value };
      item = await call("POST", "/api/library", { kind: item.kind, keys });
      status.textContent = `Saved ${item.keys.name} in the library.`;
      save.disabled = true;
    }
    ask(
      "Save to library",
      [html("label", "stack", "Name", field)],
      [{ title: "Save", look: "primary", act }],
    );
    field.select();
  }
  const save = button("Save to library", offerSave);
  const open = button("Open in the shipyard", () => sendTo("shipyard", item, item.kind));
  const lines = ships.map(
    ({ design, count, loadout }) => `${count} × ${design}${loadout && ` (${loadout})`}`,
  );
  const facts = `Wins ${Math.round(100 * score[0])} in 100 · ${figure(npv)} NPV · ${figure(cpv)} CPV`;
  if (systems.length) lines.push(`Each carries: ${systems.join(", ")}.`);
  const list = html("ul", "", ...lines.map((line) => html("li", "", line)));
  const head = [html("h2", "", title), para(html("span", "dim", facts))];
  const whole = html("section", "found", ...head, list, html("div", "row", save, open), status);
  return Object.assign(whole, { ariaLabel: title });
}

/**
 * The winner first.
 * @param {{winner: Scored, runners_up: Scored[], refit: string | null}} best
 * @param {Sent[]} documents
 */
export function foundFleets({ winner, runners_up, refit }, documents) {
  const first = `The best ${refit ? "refit" : "fleet"}`;
  return [winner, ...runners_up].map((fleet, place) =>
    card(place ? `Runner-up ${place}` : first, fleet, documents[place]),
  );
}
