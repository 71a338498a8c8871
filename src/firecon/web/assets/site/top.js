// The static site's top page. It keeps Python running while the pages in its frame come and go.

import { element } from "../../../draw/assets/dom.js";
import { recall, remember } from "../ui/storage.js";
import { APP, onFrontPage, SITE, showFrame } from "./frame.js";
import { download, forever, keepAwake, offerUpdates, startServiceWorker } from "./versions.js";

const LOCK = `firecon ${SITE.pathname}`;
const LOCK_PATIENCE = 1000; // milliseconds. After a reload, the last page may hold it for a moment

const progress = element("progress");

/** @type {(text: string, label?: string, action?: () => void) => void} in place of the frame */
function cover(text, label = "", action = () => location.reload()) {
  element("frame").hidden = true;
  element("cover").hidden = false;
  element("cover-text").textContent = text;
  Object.assign(element("cover-button"), { textContent: label, hidden: !label, onclick: action });
  progress.textContent = "";
}

/** @param {unknown} error */
function failed(error) {
  const cause = error instanceof Error ? error.message : error;
  cover(`Firecon cannot run. ${cause}`, "Try again");
}

/** Resolves once this is the only tab that may use the store. It reloads if another takes over. */
function becomeOwner() {
  return new Promise((owned) => {
    const queued = new AbortController();
    const hold = () => {
      clearTimeout(timer);
      return forever(owned);
    };
    const takeOver = () => {
      queued.abort();
      cover("Starting…");
      navigator.locks.request(LOCK, { steal: true }, hold).catch(() => location.reload());
    };
    const offer = () => cover("Firecon is open in another tab.", "Use it here", takeOver);
    const timer = setTimeout(offer, LOCK_PATIENCE);
    navigator.locks
      .request(LOCK, { signal: queued.signal }, hold)
      .catch(() => queued.signal.aborted || location.reload());
  });
}

let protecting = false;

/** Firefox asks the player, so this waits until there is something to keep. */
async function protectStorage() {
  protecting = true;
  const promised = await navigator.storage.persist();
  if (promised || !recall("storage")) remember("storage", promised ? "" : "refused");
}

/** Only on the front page, where they take no room from a game. */
function showNotices() {
  element("unprotected").hidden = !onFrontPage() || recall("storage") !== "refused";
  const { engine, offline } = document.body.dataset;
  const due = engine && onFrontPage() && !recall("works offline");
  // It takes the place of `progress`, and stays, so that no button moves under a finger.
  const news = offline ? "Firecon now works with no signal." : "Storing the rest on this device…";
  element("offline").textContent = due ? news : "";
  if (due && offline) remember("works offline", "yes");
}

async function prepareForOffline() {
  await download("later", () => {});
  document.body.dataset.offline = "ready";
  if (!recall("works offline")) showNotices();
}

/** @param {import("./workers/messages.js").News} news */
function hear(news) {
  if (news.kind === "failed") failed(news.text);
  if (news.kind === "unstored") element("unstored").textContent = news.text;
  if (news.kind === "stored" && !protecting) protectStorage();
  if (news.kind === "ready") {
    progress.textContent = "";
    document.body.dataset.engine = "ready";
    showNotices();
    const prepare = () => prepareForOffline().catch(() => {}); // the next visit goes on with it
    addEventListener("online", prepare);
    prepare();
  }
}

async function start() {
  if (!isSecureContext) return cover("Firecon needs an https:// address.");
  if (!navigator.serviceWorker || !navigator.locks) {
    return cover("Firecon needs a recent browser, and a window that may store data.");
  }
  const [registration] = await Promise.all([startServiceWorker(), becomeOwner()]);
  await offerUpdates(registration);
  keepAwake();
  const script = new URL("static/web/assets/site/workers/engine.js", APP);
  const engine = new Worker(script, { type: "module" });
  engine.onmessage = ({ data }) => hear(data);
  engine.onerror = ({ message }) => failed(message ?? "Part of it could not be loaded.");
  navigator.serviceWorker.onmessage = ({ data, ports }) => engine.postMessage(data, [...ports]);
  element("cover").hidden = true;
  showFrame(showNotices);
  const starting = "Starting the referee…";
  progress.textContent = starting;
  await download("first", (share) => {
    progress.textContent = `Fetching the referee… ${Math.round(100 * share)}%`;
  });
  if (progress.textContent && !document.body.dataset.engine) progress.textContent = starting;
}

element("understood").addEventListener("click", () => {
  remember("storage", "dismissed");
  showNotices();
});
start().catch(failed);
