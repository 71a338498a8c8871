// Choosing what to leave to the captain.

import { html } from "../../../../draw/assets/dom.js";
import { tick } from "../../ui/forms.js";
import { button, closeDialogs, dialog, para } from "../../ui/widgets.js";
import { GAMES } from "./games.js";

/** @import { GameState, Handover } from "#api" */

/** @param {HTMLElement} list */
const ticked = (list) =>
  [...list.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);

/**
 * @param {GameState} state
 * @param {Handover} handover
 * @param {(handover: Handover) => Promise<void>} save
 * @param {{name: string, takeBack: () => Promise<void>}} [neighbour] the other side at this screen,
 *   if it has handed anything over: the curtain may never fall for it again
 */
export function openHandover({ decisions, summary }, handover, save, neighbour) {
  const phases = html("div", "ticks");
  for (const [name, title] of Object.entries(decisions)) {
    phases.append(tick(name, title, handover.decisions.includes(name)));
  }
  const units = html("div", "ticks", ...handover.units.map((tag) => tick(tag, tag, true)));
  const idle = html("div", "");
  if ("dash" in decisions) {
    const label = "Ask me for secondary moves even when no enemy is near";
    idle.append(tick("dash", label, handover.always_ask.includes("dash")));
  }
  /** @param {string[]} chosen */
  const apply = (chosen, tags = ticked(units)) => {
    closeDialogs();
    return save({ decisions: chosen, units: tags, always_ask: ticked(idle) });
  };
  const { byPost, postNote } = GAMES[summary.game];
  const routine = Object.keys(decisions).filter((name) => !byPost.includes(name));
  const kept = byPost.flatMap((name) => decisions[name] ?? []).join(", ");
  const preset = html(
    "div",
    "column",
    button("Play by post", () => apply(routine), { id: "by-post" }),
    html("p", "dim", `For a game over days, with about two visits a turn. You keep: ${kept}.`),
    ...(postNote ? [html("p", "dim", postNote)] : []),
  );
  const giveBack = () => {
    closeDialogs();
    return neighbour?.takeBack();
  };
  const others = neighbour && [
    html("h3", "", `${neighbour.name}, at this screen`),
    button(`Give ${neighbour.name} back all its orders`, giveBack, { id: "take-back-other" }),
  ];
  dialog(
    "Leave it to the captain",
    [
      para("The captain gives your orders in the phases that you tick, until you take them back."),
      phases,
      ...(idle.hasChildNodes() ? [idle] : []),
      ...(handover.units.length ? [html("h3", "", "Units that the captain commands"), units] : []),
      ...(routine.length ? [preset] : []),
      ...(others ?? []),
    ],
    [
      button("Take everything back", () => apply([], []), { id: "take-everything-back" }),
      button("Save", () => apply(ticked(phases)), { id: "save-handover", className: "primary" }),
    ],
    "Cancel",
  );
}
