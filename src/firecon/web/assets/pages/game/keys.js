// The keyboard, and the buttons that do the same.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { dialog, para } from "../../ui/widgets.js";

/** @import { OrderPanel } from "./order.js" */
/** @import { Playback } from "./playback.js" */

const PAN = 80; // pixels
const KEYS = [
  ["Ctrl+Enter", "Commit the order"],
  ["S", "Suggest an order"],
  ["A", "Ask the admiral"],
  ["O", "Type the order"],
  ["Arrows", "Steer the chosen unit. With Shift, or with none chosen, move the table"],
  ["+ −", "Zoom"],
  ["F T", "Follow the action; show the whole table"],
  ["[ ]", "Step back and forward"],
  ["Space End", "Skip to the present"],
  ["Tab", "Go through the order's controls"],
  ["Esc", "Deselect"],
];

function openHelp() {
  const tips = element("order").hidden ? [] : element("tips-text").children;
  const keys = KEYS.flatMap(([key, use]) => [html("kbd", "", key), html("span", "", use)]);
  dialog("Help", [
    ...[...tips].map((tip) => tip.cloneNode(true)),
    para(
      "Nothing happens until you commit. Suggest fills in what the captain would do, and you can " +
        "change it. The admiral thinks for longer, and says why. Drag the table to move it, and " +
        "scroll or pinch to zoom. Click a step in the log to look back at it.",
    ),
    html("div", "keys-list", ...keys),
  ]);
}

/**
 * @param {Playback} playback
 * @param {OrderPanel} order
 */
export function wireControls(playback, order) {
  const { viewport } = playback;
  const escapeKey = () => (playback.time === "present" ? playback.tap(null) : playback.toPresent());
  const actionOf = playback.wire([
    ["back", ["[", "PageUp"], () => playback.go(playback.index - 1)],
    ["forward", ["]", "PageDown"], () => playback.go(playback.index + 1)],
    ["now", ["End", " "], () => playback.toPresent()],
    ["open-help", ["?"], openHelp],
    ["", ["ArrowLeft"], () => viewport.pan(PAN, 0)],
    ["", ["ArrowRight"], () => viewport.pan(-PAN, 0)],
    ["", ["ArrowUp"], () => viewport.pan(0, PAN)],
    ["", ["ArrowDown"], () => viewport.pan(0, -PAN)],
    ["", ["s", "S"], () => order.suggest()],
    ["", ["a", "A"], () => order.advise()],
    ["", ["o", "O"], () => order.type(true)],
    ["", ["Escape"], escapeKey],
  ]);
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!playback.board || document.querySelector("dialog") || !(target instanceof Element)) return;
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      order.commit();
      return;
    }
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (target.matches("input, textarea, select")) {
      if (key === "Escape") byId("table", SVGSVGElement).focus();
      return;
    }
    if ((key === " " || key === "Enter") && target.matches("button, summary, a")) return;
    if (document.querySelector(":popover-open")) return;
    if (target.id === "log" && /^(Arrow|Page)/.test(key)) return;
    const panning = event.shiftKey && key.startsWith("Arrow");
    const used = !panning && playback.time === "present" && playback.board.key(event);
    const action = used ? undefined : actionOf(key);
    action?.();
    if (used || action) event.preventDefault();
  });
}
