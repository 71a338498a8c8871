// The three sources of a battle. Each keeps its proposal while another is in front.

import { byId } from "../../../../draw/assets/dom.js";

/** @typedef {import("./types.js").Propose} Propose */

/**
 * @param {Propose} propose
 * @param {Record<string, (propose: Propose) => void>} makers by panel; run when it is first shown
 */
export function makeTabs(propose, makers) {
  const names = Object.keys(makers);
  /** @type {Map<string, import("./types.js").Proposal | null>} */
  const proposals = new Map();
  let current = "";

  /** @param {string} name */
  function show(name) {
    current = name;
    for (const other of names) {
      const tab = byId(`tab-${other}`, HTMLElement);
      tab.ariaSelected = String(other === name);
      tab.tabIndex = other === name ? 0 : -1;
      byId(other, HTMLElement).hidden = other !== name;
    }
    const kept = proposals.get(name);
    if (kept) propose(kept);
    if (proposals.has(name)) return;
    proposals.set(name, null);
    makers[name]((proposal) => {
      proposals.set(name, proposal);
      if (current === name) propose(proposal);
    });
  }

  for (const name of names) byId(`tab-${name}`, HTMLElement).onclick = () => show(name);
  byId("tabs", HTMLElement).addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowLeft: names.length - 1 }[event.key];
    if (!step) return;
    show(names[(names.indexOf(current) + step) % names.length]);
    byId(`tab-${current}`, HTMLElement).focus();
  });
  show(names[0]);
}
