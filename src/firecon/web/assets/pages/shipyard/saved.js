// The library as the server holds it, and saving to it.

import { matches } from "../../../../draw/assets/format.js";
import { ApiError, call } from "../../ui/api.js";
import { box } from "../../ui/forms.js";
import { isShown } from "../../ui/ship-list.js";
import { ask, para } from "../../ui/widgets.js";
import { editionOf, editions } from "./editions.js";
import { showStatus } from "./status.js";

/** @import { Document, Priced, Revised, SavedEntry } from "#api" */
/** @import { Draft } from "../../ui/draft.js" */
/** @typedef {Priced & {fan?: boolean, source?: string}} Design the library's or the catalogue's */

/** @param {string} name */
export const nameOfCopy = (name) => `${[...name].slice(0, 110).join("")} (copy)`;

export class SavedItems {
  /** @type {SavedEntry[]} */
  entries = [];
  /** @type {(() => void)[]} */
  listeners = [];
  /** @type {Map<string, import("./annotated-draft.js").Notes[]>} of entries imported in this visit */
  importNotes = new Map();
  #asked = 0;
  #answered = 0;

  async refresh() {
    const asked = ++this.#asked;
    const entries = await call("GET", "/api/library");
    if (asked < this.#answered) return; // a later answer has overtaken it
    this.#answered = asked;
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
    /** @param {Design} ship */
    const identity = ({ keys: { format, loadout, name, edition, ...design } }) =>
      JSON.stringify([name, edition ?? editions[0].key, design]);
    /** @type {(ship: Design, origin: string) => Design & {facts: string}} */
    const listed = (ship, origin) => {
      const { faction = "", type = "", mass } = ship.keys;
      const facts = [
        `${faction} ${type}`.trim(),
        `mass ${mass}`,
        origin,
        `${editionOf(ship.keys).name} edition`,
      ];
      return { ...ship, facts: facts.filter(Boolean).join(" · ") };
    };
    const own = this.entries.filter((entry) => entry.kind === "design");
    const known = new Set([...own, ...catalogue].map(identity));
    const held = this.entries.flatMap((fleet) =>
      fleet.designs
        .filter((ship) => !known.has(identity(ship)) && known.add(identity(ship)))
        .map((ship) => listed(ship, `in ${fleet.keys.name}`)),
    );
    const usual = `${editions[0].name} edition`; // or "fleet carrier" would find every carrier
    const found = [
      ...own.map((ship) => listed(ship, "library")),
      ...held,
      ...catalogue.filter(isShown).map((ship) => listed(ship, ship.fan ? "fan" : "")),
    ].filter(({ keys, facts }) => matches(query, `${keys.name} ${facts.replace(usual, "")}`));
    /** @param {Design} ship */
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

  /** @param {Draft} draft */
  #entryOf = (draft) => this.entries.find(({ id }) => id === draft.step.saved?.id);

  /**
   * @param {Draft} draft
   * @returns {string} "" if the library holds it as it is
   */
  whyUnsaved(draft) {
    const { saved } = draft.step;
    const entry = this.#entryOf(draft);
    if (!saved) return "Not in the library yet.";
    if (!entry) return "It was deleted from the library. Save puts it back.";
    if (entry.revision !== saved.revision) return "The library has a newer version.";
    return draft.isSaved ? "" : "Changed since it was saved.";
  }

  /**
   * @param {Draft} draft
   * @param {boolean} asNew
   */
  async #store(draft, asNew) {
    const { step, kind, keys } = draft;
    const saved = asNew ? undefined : step.saved;
    try {
      const entry = saved
        ? await this.replace(saved.id, { kind, keys, revision: saved.revision })
        : await this.add({ kind, keys });
      draft.markSaved(step, entry);
      showStatus(`Saved ${keys.name} in the library.`);
    } catch (error) {
      if (!(saved && error instanceof ApiError && error.status === 409)) throw error;
      const newer = this.#entryOf(draft);
      const theirs = newer && {
        title: "Open the newer version",
        act: () => draft.open(newer.keys, newer),
      };
      const act = () => this.#store(draft, true);
      const mine = { title: "Save mine as new", look: "primary", act };
      ask("Not saved", [para(error.message)], theirs ? [theirs, mine] : [mine]);
    }
  }

  /**
   * A new name often means a new design, so it asks before it replaces the old one.
   * @param {Draft} draft
   */
  async save(draft) {
    await this.refresh(); // another tab may have changed it
    const entry = this.#entryOf(draft);
    const { name } = draft.keys;
    const current = entry?.revision === draft.step.saved?.revision;
    if (!entry || !current || (matches(name, entry.keys.name) && matches(entry.keys.name, name))) {
      return this.#store(draft, !entry);
    }
    const choices = [
      { title: "Replace it", act: () => this.#store(draft, false) },
      { title: "Keep both", look: "primary", act: () => this.#store(draft, true) },
    ];
    ask(`Save ${name}`, [para(`The library has this as ${entry.keys.name}.`)], choices);
  }

  /** @param {Draft} draft */
  offerSaveAs(draft) {
    const { name } = draft.keys;
    const taken = this.#entryOf(draft)?.keys.name === name;
    const field = box("Name", taken ? nameOfCopy(name) : name, undefined, "text");
    const act = () => {
      if (!field.value.trim()) throw new Error("Give it a name.");
      draft.change((keys) => Object.assign(keys, { name: field.value }));
      return this.#store(draft, true);
    };
    const body = [para("It becomes a new entry in the library, and replaces nothing."), field];
    ask("Save as", body, [{ title: "Save as new", look: "primary", act }]);
    field.select();
  }
}
