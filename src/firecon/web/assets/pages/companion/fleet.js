// Choosing a seat's fleet: from the library, the catalogue, a scenario, a file or pasted text.

import { html } from "../../../../draw/assets/dom.js";
import { figure, matches, several, sum } from "../../../../draw/assets/format.js";
import { call, messageOf, readFiles } from "../../ui/api.js";
import { box, refill, searching } from "../../ui/forms.js";
import { isShown } from "../../ui/ship-list.js";
import { button, dialog, para, titled } from "../../ui/widgets.js";

/** @typedef {(source: unknown) => Promise<void>} Use sends a fleet as the API takes it */

const MOST_LISTED = 60; // of the catalogue's ships

/** @type {(title: string, facts: string, action: () => unknown) => HTMLElement} */
const pick = (title, facts, action) => button(titled(title, facts), action, { className: "pick" });

/** @param {Use} use */
async function fromLibrary(use) {
  const rows = (await call("GET", "/api/library")).map(
    ({ kind, keys, npv, playable, problems }) => {
      const facts = playable ? `${figure(npv)} points` : `Cannot fight. ${problems[0]}`;
      return Object.assign(
        pick(`${keys.name}`, facts, () => use({ kind, keys })),
        { disabled: !playable },
      );
    },
  );
  const none = para("Nothing is saved yet. Fleets that you save in the shipyard are listed here.");
  return [html("div", "picks", ...(rows.length ? rows : [none]))];
}

/** @param {Use} use */
async function fromScenario(use) {
  const rows = (await call("GET", "/api/scenarios")).flatMap(({ name, title, sides, forces }) =>
    forces.map(({ ships, points }, side) => {
      const facts = `${title} · ${several(ships.length, "ship")} · ${figure(points)} points`;
      return pick(sides[side], facts, () => use({ scenario: name, side }));
    }),
  );
  return [html("div", "picks", ...rows)];
}

/** @param {Use} use */
async function fromCatalogue(use) {
  const ships = (await call("GET", "/api/catalogue")).filter(isShown);
  // Warships first: a list that opened on freighters would mislead.
  ships.sort((a, b) => Number(a.faction === "Civilian") - Number(b.faction === "Civilian"));
  /** @type {typeof ships} */
  const chosen = [];
  const search = box("Search ships", "", undefined, "search");
  search.placeholder = "Search by name, type or faction";
  const [list, fleet] = [html("div", "picks"), html("div", "row wraps chosen")];
  const send = () => {
    const keys = { name: chosen[0].faction, ships: chosen.map(({ design }) => ({ design })) };
    return use({ kind: "fleet", keys });
  };
  const done = button("", send, { id: "use-ships", className: "primary" });

  /** @param {unknown} [_] the change that was just made */
  function update(_) {
    const drops = [...new Set(chosen)].map((ship) => {
      const count = chosen.filter((each) => each === ship).length;
      const drop = () => update(chosen.splice(chosen.lastIndexOf(ship), 1));
      return button(`${ship.name} ×${count} −`, drop, { label: `One ${ship.name} fewer` });
    });
    refill(fleet, drops);
    const points = figure(sum(chosen.map((ship) => ship.npv)));
    const total = `Use ${several(chosen.length, "ship")}, ${points} points`;
    done.textContent = chosen.length ? total : "Tap ships to add them";
    done.disabled = !chosen.length;
  }

  searching(search, list, () => {
    const found = ships.filter((ship) => matches(search.value, `${ship.design} ${ship.type}`));
    const rows = found.slice(0, MOST_LISTED).map((ship) => {
      const facts = `${ship.faction} ${ship.type} · ${figure(ship.npv)} points`;
      return pick(ship.name, facts, () => update(chosen.push(ship)));
    });
    const more = found.length > rows.length ? "Search to find the rest." : "";
    list.replaceChildren(...rows, html("p", "dim", rows.length ? more : "No ship matches."));
  });
  update();
  return [search, list, fleet, done];
}

/** @param {Use} use */
async function fromText(use) {
  const picker = Object.assign(html("input", ""), { type: "file", hidden: true });
  picker.addEventListener("change", async () => {
    await use(readFiles(picker).then(([file]) => file));
    picker.value = ""; // so that the same file can be chosen again, once it is mended
  });
  const text = Object.assign(html("textarea", ""), { rows: 7, ariaLabel: "Pasted fleet" });
  text.placeholder =
    "Or paste a list such as “2 x Huron”, a post, a share code or a fleet file's text";
  const send = () => use({ name: "The text", text: text.value });
  const paste = button("Use this text", send, { className: "primary" });
  return [button("Open a fleet or ship file…", () => picker.click()), picker, text, paste];
}

/**
 * @param {string} name the seat's
 * @param {(source: unknown) => Promise<string[]>} bring gives what reading the fleet assumed
 */
export async function chooseFleet(name, bring) {
  const { member } = await call("GET", "/api/about");
  const body = html("div", "source");
  const fault = Object.assign(html("p", "error"), { role: "alert" });
  /** @param {unknown} error */
  const refused = (error) => fault.replaceChildren(messageOf(error));

  /** @type {Use} */
  async function use(source) {
    try {
      const notes = await bring(await source);
      open.close();
      if (notes.length)
        dialog(
          "How the fleet was read",
          notes.map((note) => para(note)),
        );
    } catch (error) {
      refused(error);
    }
  }

  const sources = Object.entries({
    Catalogue: fromCatalogue,
    ...(member ? { Library: fromLibrary } : {}),
    Scenario: fromScenario,
    "File or text": fromText,
  });
  const tabs = sources.map(([title, make]) => {
    const pane = html("div", "column");
    const tab = button(title, async () => {
      for (const each of tabs) each.ariaPressed = `${each === tab}`;
      fault.replaceChildren();
      body.replaceChildren(pane);
      if (pane.firstChild) return;
      await make(use).then((parts) => pane.replaceChildren(...parts), refused);
    });
    return tab;
  });
  const tabRow = html("div", "row sources", ...tabs);
  const open = dialog(`${name}'s fleet`, [tabRow, body, fault], [], "Cancel");
  open.id = "fleet-picker";
  tabs[0].click();
}
