// Choosing a club format, and saying whether a fleet that is being built keeps to it.

import { html } from "../../../draw/assets/dom.js";
import { figure, several } from "../../../draw/assets/format.js";
import { call, messageOf, readFiles } from "./api.js";
import { load, store } from "./storage.js";
import { button, complain } from "./widgets.js";

/** @import { FormatFileOutput, FormatVerdict, TextFileOutput } from "#api" */
/** @import { Draft, Keys } from "./draft.js" */
/** @typedef {{name: string, format: string | FormatFileOutput}} Choice */

const KEPT = `club format of ${location.pathname}`; // by this tab, across a reload
const NO_SHIPS = { name: "Fleet", ships: [] };

const href = new URL("club-format.css", import.meta.url).href;
document.head.append(Object.assign(html("link", ""), { rel: "stylesheet", href }));

/** @type {(format: Choice["format"], keys: Keys) => Promise<FormatVerdict>} */
const check = (format, keys) => call("POST", "/api/formats/check", { format, keys });

export class ClubFormat {
  /** @type {Choice | null} */
  chosen = JSON.parse(load(KEPT, "sessionStorage") ?? "null");
  /** @type {Choice[]} */
  choices = this.chosen ? [this.chosen] : [];
  /** @type {(() => void)[]} */
  listeners = [];
  /** @type {Set<Draft>} the fleets that break it */
  broken = new Set();
  menu = html("select", "");
  /** @type {TextFileOutput[]} the last format opened, so that its rules can follow */
  files = [];

  /** @param {(terms: {points: string, limit: number | null}) => void} adopt told of a new choice */
  constructor(adopt) {
    this.adopt = adopt;
    const picker = Object.assign(html("input", ""), { type: "file", hidden: true });
    Object.assign(picker, { accept: ".toml,text/plain", multiple: true });
    picker.addEventListener("change", async () => {
      await this.open(picker).catch(complain);
      picker.value = ""; // so that the same file can be opened again, once it is mended
    });
    this.menu.addEventListener("change", () => {
      this.choose(this.choices[this.menu.selectedIndex - 1]?.format).catch(complain);
    });
    const open = button("Open…", () => picker.click(), {
      label: "Open a club format and its house rules",
    });
    this.menu.ariaLabel = "Club format";
    const label = html("label", "row", html("span", "dim", "Club format"), this.menu);
    this.element = html("div", "row club-format", label, open, picker);
    this.list();
    // A guest is refused, and has no builder either.
    call("GET", "/api/formats").then(
      (examples) => {
        const files = this.choices.filter(({ format }) => typeof format !== "string");
        this.choices = [...examples.map(({ id, name }) => ({ name, format: id })), ...files];
        this.list();
      },
      () => {},
    );
  }

  /** @returns {TextFileOutput[]} the house rules that came with the chosen format */
  rules() {
    const format = this.chosen?.format;
    return (typeof format === "object" && format.rules) || [];
  }

  /** @param {HTMLInputElement} picker */
  async open(picker) {
    const files = [...this.files, ...(await readFiles(picker))];
    if (!picker.files?.length) return;
    const format = await call("POST", "/api/formats/open", { files });
    this.files = [...format.rules, { name: format.name, text: format.text }];
    await this.choose(format);
  }

  list() {
    const { choices, chosen } = this;
    this.menu.replaceChildren(...["None", ...choices.map((c) => c.name)].map((n) => new Option(n)));
    this.menu.selectedIndex = 1 + choices.findIndex(({ format }) => format === chosen?.format);
  }

  /** @param {Choice["format"]} [format] one that cannot be read leaves the choice as it was */
  async choose(format) {
    try {
      const terms = format ? await check(format, NO_SHIPS) : null;
      this.chosen = format && terms ? { name: terms.format, format } : null;
      if (this.chosen && typeof format !== "string") {
        this.choices = [...this.choices.filter((c) => typeof c.format === "string"), this.chosen];
      }
      store(KEPT, JSON.stringify(this.chosen), "sessionStorage");
      if (terms) this.adopt(terms);
      for (const listener of this.listeners) listener();
    } finally {
      this.list();
    }
  }

  /** @param {{draft: Draft, name: () => string}[]} sides */
  obstacleTo(sides) {
    const side = sides.find(({ draft }) => this.broken.has(draft));
    return side ? `${side.name()} breaks the club format.` : "";
  }

  /**
   * A panel that follows a fleet as it changes.
   * @param {Draft} draft
   * @param {() => void} [judged] called when `broken` is up to date
   */
  verdict(draft, judged) {
    const headline = Object.assign(html("b", ""), { role: "status" });
    const [breaches, terms] = [html("ul", ""), html("p", "dim")];
    const body = Object.assign(html("div", "", breaches, terms), { tabIndex: 0 });
    const panel = html("details", "club-verdict", html("summary", "", headline), body);
    panel.open = matchMedia("(min-width: 961px)").matches;
    /** @type {(title: string, found: string[]) => void} */
    const show = (title, found) => {
      panel.hidden = !title;
      if (headline.textContent !== title) headline.textContent = title;
      breaches.replaceChildren(...found.map((sentence) => html("li", "", sentence)));
      panel.classList.toggle("broken", found.length > 0);
      this.broken[found.length ? "add" : "delete"](draft);
      judged?.();
    };
    let latest = 0;
    const update = async () => {
      const [asked, chosen, keys] = [++latest, this.chosen, draft.keys];
      if (!chosen) return panel.hidden || show("", []);
      const answer = await check(chosen.format, keys).catch(messageOf);
      if (asked !== latest) return;
      if (typeof answer === "string") return show("✕ Not checked against the format", [answer]);
      // The builder's own prices do not follow the rules that came with a format.
      const cost = `${figure(answer.total)} ${answer.points.toUpperCase()}`;
      const priced = this.rules().length ? `By its house rules, this fleet costs ${cost}. ` : "";
      terms.textContent = `${priced}${answer.terms.join("; ")}.`;
      if (!keys.ships.length) return show("What the format allows", []);
      const faults = `✕ Breaks the format in ${several(answer.breaches.length, "way")}`;
      show(answer.valid ? "✓ Keeps to the format" : faults, answer.breaches);
    };
    panel.hidden = true;
    draft.listeners.push(update);
    this.listeners.push(update);
    update();
    return panel;
  }
}
