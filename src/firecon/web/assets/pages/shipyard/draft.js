// What is being edited, with its history. It outlives a reload.

/** @typedef {import("./types.js").Keys} Keys */
/**
 * @typedef {object} Step
 * @property {string} text the keys, as JSON
 * @property {number} lineage shared by the steps made since one opening
 * @property {{id: string, revision: number, text: string}} [saved]
 */

const MOST_STEPS = 200;
const STEPS_STORED = 30;

export class Draft {
  /** @type {((typed: boolean) => void)[]} */
  listeners = [];
  /** The field being typed in: its keystrokes are one step. */
  field = "";

  /**
   * @param {import("./types.js").Kind} kind
   * @param {Keys} blank
   */
  constructor(kind, blank) {
    this.kind = kind;
    /** @type {Step[]} */
    this.steps = [{ text: JSON.stringify(blank), lineage: 0 }];
    this.at = 0;
    try {
      // A tab keeps to its own draft; a new tab takes up the latest.
      const name = `firecon-${kind}`;
      const stored = JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "");
      JSON.parse(stored.steps[stored.at].text);
      this.steps = stored.steps;
      this.at = stored.at;
    } catch {
      // There is none, or storage is off.
    }
  }

  get step() {
    return this.steps[this.at];
  }

  /** @returns {Keys} a copy */
  get keys() {
    return JSON.parse(this.step.text);
  }

  get isSaved() {
    return this.step.saved?.text === this.step.text;
  }

  /**
   * @param {(keys: Keys) => void} edit
   * @param {string} [field] the one typed in, which must then not be redrawn
   */
  change(edit, field = "") {
    const keys = this.keys;
    edit(keys);
    const text = JSON.stringify(keys);
    if (text === this.step.text) return;
    const step = { ...this.step, text };
    if (field && field === this.field) this.at -= 1;
    this.push(step, field);
  }

  /**
   * Undo goes back past this, so opening something loses nothing.
   * @param {Keys} keys
   * @param {{id: string, revision: number}} [entry]
   */
  open(keys, entry) {
    const text = JSON.stringify(keys);
    const saved = entry && { id: entry.id, revision: entry.revision, text };
    this.push({ text, lineage: Math.random(), saved }, "");
  }

  /**
   * @param {Step} sent
   * @param {{id: string, revision: number}} entry
   */
  markSaved(sent, { id, revision }) {
    for (const step of this.steps) {
      if (step.lineage === sent.lineage) step.saved = { id, revision, text: sent.text };
    }
    this.tell("", true);
  }

  /** @param {string} id of an entry that is no longer in the library */
  forget(id) {
    for (const step of this.steps) if (step.saved?.id === id) step.saved = undefined;
    this.tell("");
  }

  /** @param {number} by -1 to undo, 1 to redo */
  move(by) {
    if (!this.steps[this.at + by]) return;
    this.at += by;
    this.tell("");
  }

  /**
   * @param {Step} step
   * @param {string} field
   */
  push(step, field) {
    this.steps = [...this.steps.slice(0, this.at + 1), step].slice(-MOST_STEPS);
    this.at = this.steps.length - 1;
    this.tell(field);
  }

  /** @param {string} field */
  tell(field, typed = Boolean(field)) {
    this.field = field;
    const first = Math.max(0, this.at - STEPS_STORED);
    const steps = this.steps.slice(first, this.at + STEPS_STORED);
    const stored = JSON.stringify({ steps, at: this.at - first });
    try {
      sessionStorage.setItem(`firecon-${this.kind}`, stored);
      localStorage.setItem(`firecon-${this.kind}`, stored);
    } catch {
      // Storage is off or full; the library still works.
    }
    for (const listener of this.listeners) listener(typed);
  }
}
