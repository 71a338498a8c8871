// Making elements. Strings become text nodes, so no name is ever read as markup.

/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function html(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`The page has no #${id}`);
  return node;
}

/** @param {string} id */
export const element = (id) => byId(id, HTMLElement);

export function motionWanted() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Scroll a panel, and never the page, to show an element in it: its top, if not all.
 * @param {HTMLElement} panel
 * @param {Element} node
 */
export function reveal(panel, node) {
  const margin = 44;
  const outer = panel.getBoundingClientRect();
  const inner = node.getBoundingClientRect();
  const above = inner.top - outer.top - margin;
  const below = inner.bottom - outer.bottom + margin;
  panel.scrollTop += Math.min(above, Math.max(0, below));
}
