// The library as the server holds it, and saving to it.

import { element } from "../../../../draw/assets/dom.js";
import { matches } from "../../../../draw/assets/format.js";
import { ApiError, call } from "../../ui/api.js";
import { isShown } from "../../ui/ship-list.js";
import { ask, para } from "../../ui/widgets.js";

/** @import { Document, Priced, Revised, SavedEntry } from "#api" */
/** @typedef {Priced & {fan?: boolean, source?: string}} Design the library's or the catalogue's */

/** @param {string} text */
export function showStatus(text) {
  element("status").textContent = element("status").title = text;
}

export class SavedItems {
  /** @type {SavedEntry[]} */
  entries = [];
  /** @type {(() => void)[]} */
  listeners = [];

  async refresh() {
    const entries = await call("GET", "/api/library");
    if (JSON.stringify(entries) === JSON.stringify(this.entries)) return;
    this.entries = entries;
    for (const listener of this.listeners) listener();
  }

  /**
   * Each design once: the library's, then those that only its fleets hold, then the catalogue's.
   * One with the very name searched for comes before the rest, since Enter takes the first.
   * @param {Design[]} catalogue
   * @param {string} query
   */
  designs(catalogue, query) {
    /** @param {Priced} ship */
    const identity = ({ keys: { loadout, ...design } }) => JSON.stringify(design);
    /** @type {(ship: Design, origin: string) => Design & {facts: string}} */
    const listed = (ship, origin) => {
      const { faction = "", type = "", mass } = ship.keys;
      const facts = [`${faction} ${type}`.trim(), `mass ${mass}`, origin];
      return { ...ship, facts: facts.filter(Boolean).join(" · ") };
    };
    const own = this.entries.filter((entry) => entry.kind === "design");
    const known = new Set([...own, ...catalogue].map(identity));
    const held = this.entries.flatMap((fleet) =>
      fleet.designs
        .filter((ship) => !known.has(identity(ship)) && known.add(identity(ship)))
        .map((ship) => listed(ship, `in ${fleet.keys.name}`)),
    );
    const found = [
      ...own.map((ship) => listed(ship, "library")),
      ...held,
      ...catalogue.filter(isShown).map((ship) => listed(ship, ship.fan ? "fan" : "")),
    ].filter(({ keys, facts }) => matches(query, `${keys.name} ${facts}`));
    /** @param {Priced} ship */
    const inexact = ({ keys }) => Number(!(matches(keys.name, query) && matches(query, keys.name)));
    return found.sort((a, b) => inexact(a) - inexact(b));
  }

  /**
   * A refusal refreshes the list too, since it usually means that the list was stale.
   * @template T
   * @param {Promise<T>} request
   */
  #refreshAfter(request) {
    return request.finally(() => this.refresh().catch(() => {}));
  }

  /** @param {Document} item */
  add = (item) => this.#refreshAfter(call("POST", "/api/library", item));

  /** @type {(id: string, item: Revised) => Promise<SavedEntry>} */
  replace = (id, item) => this.#refreshAfter(call("PUT", `/api/library/${id}`, item));

  /** @type {(id: string, revision: number) => Promise<null>} */
  remove = (id, revision) =>
    this.#refreshAfter(call("DELETE", `/api/library/${id}?revision=${revision}`));

  /** @param {import("../../ui/draft.js").Draft} draft */
  async save(draft, asNew = false) {
    const { step, kind, keys } = draft;
    const saved = asNew ? undefined : step.saved;
    try {
      const entry = saved
        ? await this.replace(saved.id, { kind, keys, revision: saved.revision })
        : await this.add({ kind, keys });
      draft.markSaved(step, entry);
      showStatus(`Saved ${keys.name} in the library.`);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      const newer = this.entries.find((entry) => entry.id === saved?.id);
      const theirs = newer && { title: "Open the newer", act: () => draft.open(newer.keys, newer) };
      const mine = {
        title: "Save mine as new",
        look: "primary",
        act: () => this.save(draft, true),
      };
      ask("Not saved", [para(error.message)], theirs ? [theirs, mine] : [mine]);
    }
  }
}
