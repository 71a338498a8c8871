// The list of studies, which follows those that are under way.

import { element, html } from "../../../../draw/assets/dom.js";
import { figure } from "../../../../draw/assets/format.js";
import { ApiError, call } from "../../ui/api.js";
import { showTrouble } from "../../ui/page.js";
import { button } from "../../ui/widgets.js";
import { resultsOf } from "./results.js";

/** @import { Entry } from "#api" */

const POLL = 600; // milliseconds
const RETRY = 3000;

/** @param {Entry} entry */
const underWay = ({ state }) => state === "waiting" || state === "running";

/** @param {Entry} entry */
function progress({ state, fought, battles }) {
  const count = figure(fought);
  return {
    waiting: "Waiting its turn",
    running: `${count} of ${figure(battles)} battles`,
    done: `${count} battles`,
    stopped: fought ? `Stopped after ${count} battles` : "Stopped",
    failed: "Failed",
  }[state];
}

/** @param {Entry | undefined} entry */
async function contents(entry) {
  const note = (/** @type {string} */ text) => [html("p", "dim", text)];
  if (!entry) return note("Start a study, and its results and charts will be shown here.");
  if (underWay(entry)) return note("The results will be shown here. You can leave meanwhile.");
  if (entry.error) return [html("p", "fault", entry.error)];
  try {
    if (entry.fought) return await resultsOf(entry.id);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 404)) throw error;
  }
  return note("This study was stopped before it had an answer.");
}

/** @returns {(id: string) => void} shows a study */
export function makeList() {
  const list = element("studies");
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
    const status = html("span", "dim");
    const open = button(html("b", "", scenario), () => choose(id), { className: "open" });
    open.append(html("span", "", question), status);
    const resume = button("Resume", () =>
      call("POST", `/api/studies/${id}/resume`).then(() => choose(id), showTrouble),
    );
    const cancel = button("Cancel", () =>
      call("POST", `/api/studies/${id}/cancel`).then(refresh, showTrouble),
    );
    const remove = button("Delete", () => {
      if (!confirm(`Delete this study of ${scenario}?`)) return;
      call("DELETE", `/api/studies/${id}`).then(refresh, showTrouble);
    });
    const bar = Object.assign(html("progress", ""), { ariaLabel: "Battles fought" });
    const item = html("li", "", open, html("div", "row actions", cancel, resume, remove), bar);
    /** @param {Entry} entry */
    function update(entry) {
      item.dataset.state = entry.state;
      status.textContent = progress(entry);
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
    element("none").hidden = entries.length > 0;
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
      const entries = await call("GET", "/api/studies");
      if (asked !== latest) return;
      const entry = entries.find(({ id }) => id === chosen) ?? entries[0];
      chosen = entry?.id ?? "";
      showList(entries);
      const wanted = `${chosen} ${entry?.state} ${entry && !underWay(entry) && entry.fought}`;
      const parts = wanted === shown ? null : await contents(entry);
      if (asked !== latest) return;
      if (parts) element("results").replaceChildren(...parts);
      shown = wanted;
      showTrouble("");
      if (entries.some(underWay)) timer = setTimeout(refresh, POLL);
    } catch (error) {
      showTrouble(error);
      if (asked === latest) timer = setTimeout(refresh, RETRY);
    }
  }

  refresh();
  return choose;
}
