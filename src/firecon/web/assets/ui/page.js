// The header, footer and opening of every page but a game's.

import { element, html } from "../../../draw/assets/dom.js";
import { call, messageOf } from "./api.js";

/** A new page adds its row here, and its file to `PAGES` in app.py. */
const PAGES = [
  { path: "/", title: "Play" },
  { path: "/shipyard", title: "Shipyard" },
  { path: "/odds", title: "Odds" },
  { path: "/studies", title: "Studies" },
];

const CREDIT =
  "Firecon is unofficial. Full Thrust is by Jon Tuffley and Ground Zero Games; " +
  "Battlestar Galactica by Glen A. Larson.";

export function framePage() {
  const links = PAGES.map(({ path, title }) => {
    const link = html("a", "", title);
    link.href = path;
    if (path === location.pathname) link.setAttribute("aria-current", "page");
    return link;
  });
  const brand = html("a", "brand", "Firecon");
  brand.href = "/";
  const pages = html("nav", "pages", ...links);
  pages.ariaLabel = "Pages";
  const header = html("header", "site-header", brand, pages);
  document.body.prepend(header);
  call("GET", "/api/house-rules").then(
    (names) =>
      names.length && header.append(html("span", "dim", `House rules: ${names.join(", ")}`)),
    () => {}, // each page reports an outage in its own way
  );
  document.body.append(html("footer", "site-footer", CREDIT));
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
