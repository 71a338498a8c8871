// The header and footer of every page but a game's.

import { html } from "../../../draw/assets/dom.js";
import { call } from "./api.js";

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
  const masthead = html("header", "masthead", brand, pages);
  document.body.prepend(masthead);
  call("GET", "/api/house-rules").then(
    (names) =>
      names.length && masthead.append(html("span", "aside", `House rules: ${names.join(", ")}`)),
    () => {}, // each page reports an outage in its own way
  );
  document.body.append(html("footer", "colophon", CREDIT));
}
