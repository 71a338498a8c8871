// The list of studies, which follows those that are under way.

import { byId, html } from "../../../../draw/assets/dom.js";
import { ApiError, call } from "../../ui/api.js";
import { resultsOf } from "./results.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} scenario
 * @property {string} question
 * @property {"waiting" | "running" | "done" | "stopped" | "failed"} state
 * @property {number} fought
 * @property {number} battles
 * @property {string | null} error
 * @property {boolean} resumable
 */

const POLL = 600; // milliseconds
const RETRY = 3000;

/** @param {Entry} entry */
const underWay = ({ state }) => state === "waiting" || state === "running";

/** @param {Entry} entry */
function standing({ state, fought, battles }) {
  const count = fought.toLocaleString("en");
  return {
    waiting: "Waiting its turn",
    running: `${count} of ${battles.toLocaleString("en")} battles`,
    done: `${count} battles`,
    stopped: fought ? `Stopped after ${count} battles` : "Stopped",
    failed: "Failed",
  }[state];
}

/** @param {Entry | undefined} entry */
async function contents(entry) {
  const aside = (/** @type {string} */ text) => [html("p", "aside", text)];
  if (!entry) return aside("Start a study, and its results and charts will be shown here.");
  if (underWay(entry)) return aside("The results will be shown here. You can leave meanwhile.");
  if (entry.error) return [html("p", "fault", entry.error)];
  try {
    if (entry.fought) return resultsOf(await call("GET", `/api/studies/${entry.id}`));
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 404)) throw error;
  }
  return aside("This study was stopped before it had an answer.");
}

/**
 * @param {(error: unknown) => void} complain
 * @returns {(id: string) => void} shows a study
 */
export function makeList(complain) {
  const list = byId("studies", HTMLElement);
  /** @type {Map<string, ReturnType<typeof makeRow>>} kept, so that no button goes in mid-click */
  const rows = new Map();
  let chosen = location.hash.slice(1);
  let shown = "";
  let latest = 0;
  let timer = 0;

  /** @param {string} id */
  function choose(id) {
    chosen = id;
    history.replaceState(null, "", `#${id}`);
    refresh();
  }

  /** @param {Entry} entry */
  function makeRow({ id, scenario, question }) {
    const status = html("span", "aside");
    const open = html(
      "button",
      "open",
      html("b", "", scenario),
      html("span", "", question),
      status,
    );
    const [cancel, remove] = [html("button", "", "Cancel"), html("button", "", "Delete")];
    const resume = html("button", "", "Resume");
    resume.onclick = () =>
      call("POST", `/api/studies/${id}/resume`).then(() => choose(id), complain);
    const bar = html("progress", "");
    bar.ariaLabel = "Battles fought";
    open.onclick = () => choose(id);
    cancel.onclick = () => call("POST", `/api/studies/${id}/cancel`).then(refresh, complain);
    remove.onclick = () => {
      if (confirm(`Delete this study of ${scenario}?`)) {
        call("DELETE", `/api/studies/${id}`).then(refresh, complain);
      }
    };
    const item = html("li", "", open, html("div", "actions", cancel, resume, remove), bar);
    /** @param {Entry} entry */
    function update(entry) {
      item.dataset.state = entry.state;
      status.textContent = standing(entry);
      open.ariaPressed = `${id === chosen}`;
      remove.hidden = underWay(entry);
      resume.hidden = !entry.resumable;
      cancel.hidden = bar.hidden = !underWay(entry);
      bar.value = entry.fought / entry.battles;
    }
    return { item, update };
  }

  /** @param {Entry[]} entries */
  function showList(entries) {
    byId("none", HTMLElement).hidden = entries.length > 0;
    for (const [id, { item }] of rows) {
      if (!entries.some((entry) => entry.id === id)) item.remove();
    }
    entries.forEach((entry, place) => {
      const row = rows.get(entry.id) ?? makeRow(entry);
      rows.set(entry.id, row);
      row.update(entry);
      if (list.children[place] !== row.item)
        list.insertBefore(row.item, list.children[place] ?? null);
    });
  }

  async function refresh() {
    const asked = ++latest;
    clearTimeout(timer);
    try {
      /** @type {Entry[]} */
      const entries = await call("GET", "/api/studies");
      if (asked !== latest) return;
      const entry = entries.find(({ id }) => id === chosen) ?? entries[0];
      chosen = entry?.id ?? "";
      showList(entries);
      const wanted = `${chosen} ${entry?.state} ${entry && !underWay(entry) && entry.fought}`;
      const parts = wanted === shown ? null : await contents(entry);
      if (asked !== latest) return;
      if (parts) byId("results", HTMLElement).replaceChildren(...parts);
      shown = wanted;
      complain("");
      if (entries.some(underWay)) timer = setTimeout(refresh, POLL);
    } catch (error) {
      complain(error);
      if (asked === latest) timer = setTimeout(refresh, RETRY);
    }
  }

  refresh();
  return choose;
}
