// Taking a design or a fleet to another page of this tab, without saving it.

import { goTo } from "./address.js";
import { load, store } from "./storage.js";

/** @typedef {import("#api").Document & {id?: string}} Sent with its id, if it is in the library */

/** @type {(page: string, item: Sent, hash: string) => void} */
export function sendTo(page, item, hash) {
  store(`sent to ${page}`, JSON.stringify(item), "sessionStorage");
  goTo(`/${page}#${hash}`);
}

/**
 * @param {string} page
 * @returns {Sent | null}
 */
export function takeFor(page) {
  const sent = load(`sent to ${page}`, "sessionStorage");
  store(`sent to ${page}`, null, "sessionStorage");
  return JSON.parse(sent ?? "null");
}
