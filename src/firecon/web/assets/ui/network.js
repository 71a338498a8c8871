// Links for other devices, and the host's switch that lets those devices reach the server.

import { html } from "../../../draw/assets/dom.js";
import { call } from "./api.js";
import { button, complain, copyable, para } from "./widgets.js";

/** @import { About } from "#api" */

const EXPOSED =
  "If you let them in, anyone on this network can open Firecon, take lessons and use the links " +
  "that you give them. Nothing is encrypted, so do this only on a network that you trust.";

/** @type {WeakMap<Element, () => void>} */
const redraws = new WeakMap();

/** @type {(element: HTMLElement, draw: () => void) => HTMLElement} now, and at each switch */
export function followNetwork(element, draw) {
  element.dataset.network = "";
  redraws.set(element, draw);
  draw();
  return element;
}

/** @type {(label: string, path: string) => HTMLElement} it is fetched when it is opened */
function qrCode(label, path) {
  const image = Object.assign(html("img", "qr"), { alt: `${label}, as a QR code` });
  const fold = html("details", "qr-fold", html("summary", "", "Show as a QR code"));
  async function show() {
    image.src = (await call("POST", "/api/qr", { path })).qr ?? "";
    fold.append(image);
    image.scrollIntoView({ block: "nearest" });
  }
  fold.addEventListener("toggle", () => fold.open && show().catch(complain));
  return fold;
}

/** @type {(id: string, label: string, path: string, about: About) => HTMLElement} */
export function siteLink(id, label, path, about) {
  const place = html("div", "column");
  const local = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  return followNetwork(place, () => {
    const site = about.public_url ?? (local ? about.network_url : location.origin);
    const link = copyable(id, label, (site ?? location.origin) + path);
    place.replaceChildren(link, site ? qrCode(label, path) : "");
  });
}

/**
 * Says if other devices cannot reach the server, and gives the host the switch.
 * @param {About} about it is kept up to date
 * @param {() => unknown} [changed]
 */
export function networkSwitch(about, changed) {
  const place = html("div", "column network");
  place.hidden = about.serverless || (about.open && !(about.host && about.switchable));
  if (place.hidden) return place;
  async function flip() {
    await call(about.open ? "DELETE" : "PUT", "/api/network");
    Object.assign(about, await call("GET", "/api/about"));
    for (const each of document.querySelectorAll("[data-network]")) redraws.get(each)?.();
    place.querySelector("button")?.focus();
    await changed?.();
  }
  return followNetwork(place, () => {
    const closed = html("b", "", "Other devices cannot reach Firecon yet. ");
    if (!about.host) place.replaceChildren(para(closed, "The host can let them in."));
    else if (!about.open) {
      place.replaceChildren(para(closed, EXPOSED), button("Let other devices in", flip));
    } else {
      const where = [
        "Devices on this network can reach Firecon at ",
        html("b", "", `${about.network_url}`),
      ];
      const rest =
        " until you stop it. If one cannot, let Python through this computer's firewall.";
      place.replaceChildren(para(...where, rest), button("Shut other devices out", flip));
    }
  });
}
