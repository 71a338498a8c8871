// The header and opening of every page but a game's.

import { element, html } from "../../../draw/assets/dom.js";
import { call, messageOf } from "./api.js";

export function framePage() {
  const header = element("site-header");
  for (const link of header.querySelectorAll("nav a")) {
    if (link.getAttribute("href") === location.pathname) link.ariaCurrent = "page";
  }
  call("GET", "/api/house-rules").then(
    (names) =>
      names.length && header.append(html("span", "dim", `House rules: ${names.join(", ")}`)),
    () => {}, // each page reports an outage in its own way
  );
}

/** @param {unknown} error "" to clear it */
export function showTrouble(error) {
  element("trouble").textContent = messageOf(error);
}

/**
 * Frames the page. A guest is shown its `#guest` note, and for the host `start` runs.
 * @param {(about: import("#api").About) => Promise<void>} start
 */
export async function openForHost(start) {
  framePage();
  try {
    const about = await call("GET", "/api/about");
    element("guest").hidden = about.host;
    if (about.host) await start(about);
  } catch (error) {
    showTrouble(error);
  }
}

/** Takes what follows the # out of the address bar and the history, and returns it. */
export function takeFragment() {
  const fragment = location.hash.slice(1);
  if (fragment) history.replaceState(null, "", location.pathname);
  return fragment;
}
