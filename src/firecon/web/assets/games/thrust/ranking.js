// Ranking targets with the plot, for the captain to fire at: one list for the fleet, one for each ship.

import { html } from "../../../../draw/assets/dom.js";
import { button } from "../../ui/widgets.js";
import { filler } from "./controls.js";

/** @import { Draft } from "./draft.js" */

export const FLEET = "fleet";

/**
 * A list as the order leaves it, less the enemies that have gone.
 * @type {(draft: Draft, who: string) => string[]}
 */
export function rankedFor({ lines, choices }, who) {
  const written = lines.get(`${who} targets`)?.split(" ")[2].split(",");
  const tags = written ?? choices.ranked?.[who] ?? [];
  return tags.filter((tag) => choices.enemies?.some((enemy) => enemy.tag === tag));
}

/** @type {(draft: Draft, who: string, tags: string[]) => void} */
function rank({ lines, choices }, who, tags) {
  const key = `${who} targets`;
  if (`${tags}` === `${choices.ranked?.[who] ?? []}`) lines.delete(key);
  else lines.set(key, `${key} ${tags.join(",") || "none"}`);
}

/** @type {(lists: [who: string, tags: string[]][]) => string} */
export const listsText = (lists) =>
  lists
    .filter(([, tags]) => tags.length)
    .map(([who, tags]) => `${who === FLEET ? "" : `for ${who}, `}${tags.join(", ")}`)
    .join("; ");

/** @type {(draft: Draft, who: string, changed: () => void) => HTMLElement[]} */
function chips(draft, who, changed) {
  const ranked = rankedFor(draft, who);
  /** @param {string[]} tags */
  const set = (tags) => {
    rank(draft, who, tags);
    changed();
  };
  const enemies = (draft.choices.enemies ?? []).map(({ tag, name }) => {
    const place = ranked.indexOf(tag) + 1;
    const face = html(
      "span",
      "name",
      html("b", "", `${place ? `${place}. ` : ""}${tag}`),
      ` ${name}`,
    );
    const toggle = () => set(place ? ranked.filter((each) => each !== tag) : [...ranked, tag]);
    return button(face, toggle, { key: `rank ${tag}`, pressed: place > 0 });
  });
  const ariaDisabled = `${!ranked.length}`;
  return [...enemies, button("Clear the list", () => set([]), { key: "rank none", ariaDisabled })];
}

/**
 * @param {Draft} draft
 * @param {() => void} changed
 * @returns {{element: HTMLElement, update: () => void}}
 */
export function rankingPanel(draft, changed) {
  const [summary, body] = [html("summary", ""), html("div", "ft-body")];
  const element = html("details", "ft-ranking", summary, body);
  const fill = filler(body);
  let [forShip, opened] = [false, false];

  /** @type {(label: string, ship: boolean) => HTMLElement} */
  const scope = (label, ship) => {
    const choose = () => {
      forShip = ship;
      changed();
    };
    const pressed = forShip === ship;
    return button(`${pressed ? "✓ " : ""}${label}`, choose, { key: `scope ${ship}`, pressed });
  };

  function update() {
    const { unit, own, captainFires } = draft;
    const owners = [FLEET, ...own.map(({ tag }) => tag)];
    const lists = listsText(owners.map((who) => [who, rankedFor(draft, who)]));
    if (captainFires && !opened) [element.open, opened] = [element.open || !lists, true];
    summary.replaceChildren(html("b", "", "Targets"), `: ${lists || "not ranked"}`);
    const hint = [
      "Press enemies in order, best first.",
      forShip ? "A ship's own list comes before the fleet's." : "",
      "The lists are secret, and stay until you change them.",
      captainFires ? "" : "The captain follows them when it fires for you.",
    ];
    const scopes = unit ? [scope("Whole fleet", false), scope(`${unit.tag} only`, true)] : [];
    fill([
      html("div", "ft-buttons wide", ...scopes),
      html("div", "ft-ranks", ...chips(draft, forShip && unit ? unit.tag : FLEET, changed)),
      html("p", "ft-dim", hint.filter(Boolean).join(" ")),
    ]);
  }
  return { element, update };
}
