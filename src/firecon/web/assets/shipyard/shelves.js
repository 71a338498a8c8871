// The library as the server holds it, and saving to it.

import { html } from "../../../draw/assets/dom.js";
import { ApiError, call } from "../api.js";
import { say } from "./controls.js";
import { ask } from "./dialog.js";

/** @typedef {import("./types.js").Entry} Entry */

export class Shelves {
  /** @type {Entry[]} */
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
   * A refusal refreshes the list too, since it usually means that the list was stale.
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   * @returns {Promise<Entry>}
   */
  async send(method, path, body) {
    try {
      return await call(method, `/api/library${path}`, body);
    } finally {
      await this.refresh().catch(() => {});
    }
  }

  /** @param {import("./draft.js").Draft} draft */
  async save(draft, asNew = false) {
    const { step, kind, keys } = draft;
    const saved = asNew ? undefined : step.saved;
    try {
      const entry = saved
        ? await this.send("PUT", `/${saved.id}`, { kind, keys, revision: saved.revision })
        : await this.send("POST", "", { kind, keys });
      draft.markSaved(step, entry);
      say(`Saved ${keys.name} in the library.`);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      const newer = this.entries.find((entry) => entry.id === saved?.id);
      const theirs = newer && { title: "Open the newer", act: () => draft.open(newer.keys, newer) };
      const mine = {
        title: "Save mine as new",
        look: "primary",
        act: () => this.save(draft, true),
      };
      ask("Not saved", [html("p", "", error.message)], theirs ? [theirs, mine] : [mine]);
    }
  }
}
