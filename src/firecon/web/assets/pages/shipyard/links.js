// A ship or a fleet as a link. It is all after the #, so no server or file host is sent it.

import { html } from "../../../../draw/assets/dom.js";
import { address, SERVERLESS } from "../../ui/address.js";
import { call } from "../../ui/api.js";
import { networkSwitch, siteLink } from "../../ui/network.js";
import { copyable, dialog, para } from "../../ui/widgets.js";

/** @import { About, Document } from "#api" */

/** @type {(code: string, about: About) => HTMLElement} */
function linkTo(code, about) {
  if (!SERVERLESS) return siteLink("ship-link", "The link", `/shipyard#ship=${code}`, about);
  // The site's top page has its frame's address after a #, and a link can have only one.
  const url = `${new URL(address("/.."), location.href)}#/shipyard?ship=${code}`;
  return copyable("ship-link", "The link", url);
}

/** @type {(item: Document, about: About) => Promise<void>} */
export async function offerLink({ kind, keys }, about) {
  const { code } = await call("POST", "/api/shipyard/link", { kind, keys });
  const who = SERVERLESS ? "Anyone can open it" : "This server's members can open it";
  dialog(`Share ${keys.name}`, [
    para(`The link holds a copy. ${who}, and Import reads it in any Firecon.`),
    html("div", "column", linkTo(code, about)),
    networkSwitch(about),
  ]);
}

/** The code that this page was opened with, or null. */
export const linkedCode = () =>
  new URLSearchParams(location.hash.slice(1)).get("ship") ??
  new URLSearchParams(location.search).get("ship");
