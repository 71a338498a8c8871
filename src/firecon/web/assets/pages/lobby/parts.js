// Small things that the front page's modules share.

import { html } from "../../../../draw/assets/dom.js";

/**
 * @param {string} text
 * @param {string} label what a screen reader says
 * @param {() => void} action
 */
export function button(text, label, action, className = "") {
  const element = html("button", className, text);
  element.type = "button";
  element.ariaLabel = element.title = label;
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {Record<string, string>} choices titles by value
 * @param {string} value
 * @param {(value: string) => void} changed
 */
export function menu(choices, value, changed) {
  const options = Object.entries(choices).map(([key, title]) => new Option(title, key));
  const element = html("select", "", ...options);
  element.value = value;
  element.addEventListener("change", () => changed(element.value));
  return element;
}

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const several = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Takes what follows the # out of the address bar and the history, and returns it. */
export function takeFragment() {
  const fragment = location.hash.slice(1);
  if (fragment) history.replaceState(null, "", location.pathname);
  return fragment;
}

/** @param {string} text */
const plain = (text) => text.toLowerCase().replace(/['’.-]/g, "");

/**
 * @param {string} query
 * @param {string} text
 */
export const matches = (query, text) =>
  plain(query)
    .split(/\s+/)
    .every((word) => plain(text).includes(word));

/**
 * @param {string} title
 * @param {string} facts
 */
export const titled = (title, facts) =>
  html("span", "what", html("b", "", title), html("span", "aside", facts));
