// Numbers and words, as every page and report writes and matches them.

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en");

/** @type {(count: number, noun: string) => string} */
export const several = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(items: string[]) => string} such as "A, B and C" */
export const inWords = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {number} seconds since 1970 */
export const dateAndTime = (seconds) =>
  new Date(seconds * 1000).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @type {(names: string[]) => string} such as "Beam 2 ×3, PDS" */
export function tallied(names) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name)).join(", ");
}

/**
 * What is only nearly impossible or certain never reads as 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance < 1e-15) return "0%";
  if (chance > 1 - 1e-12) return "100%";
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

/** @param {string} text */
const plain = (text) => text.toLowerCase().replace(/['’.-]/g, "");

/** @type {(query: string, text: string) => boolean} */
export const matches = (query, text) =>
  plain(query)
    .split(/\s+/)
    .every((word) => plain(text).includes(word));
