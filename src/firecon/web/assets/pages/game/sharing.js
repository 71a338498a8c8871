// Links: for a friend's seat, for another device, and for spectators.

import { html } from "../../../../draw/assets/dom.js";
import { call } from "../../ui/api.js";
import { load, recall, remember, store } from "../../ui/storage.js";
import { button, copyable, dialog, para } from "../../ui/widgets.js";

/** @import { About, GameSummary } from "#api" */

/** @param {About} about */
function site({ public_url, network_url }) {
  const local = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  return public_url ?? (local ? network_url : null) ?? location.origin;
}

/** @param {About} about */
function reach(about) {
  const warning =
    "This server listens on this computer only. To let others reach it, " +
    "start it with --host or --public-url.";
  return about.open ? [] : [html("p", "dim", warning)];
}

/**
 * A place for a seat's link, and the button that makes one. The server keeps only a link's digest.
 * @param {string} id
 * @param {string} label
 * @param {GameSummary} summary
 * @param {number} side
 * @param {About} about
 */
function linkMaker(id, label, summary, side, about) {
  const key = `firecon ${id} ${summary.id} ${side}`;
  const place = html("div", "column");
  /** @param {string} token */
  const show = (token) => {
    maker.textContent = "Make a new link, and cancel this one";
    place.replaceChildren(copyable(id, label, `${site(about)}/join#${token}`), maker);
  };
  const maker = button(label, async () => {
    const { token } = await call("POST", `/api/games/${summary.id}/seats/${side}/invitation`);
    if (id === "invitation") store(key, token, "sessionStorage");
    show(token);
  });
  maker.id = `new-${id}`;
  place.append(maker);
  const kept = load(key, "sessionStorage");
  if (kept) show(kept);
  return { place, maker };
}

/**
 * @param {GameSummary} summary
 * @param {number} side that is empty
 * @param {About} about
 */
export function invitation(summary, side, about) {
  const { place, maker } = linkMaker("invitation", "Make an invitation link", summary, side, about);
  // A new link cancels the last, which may already be in the post: only the first comes unasked.
  const made = `invited ${summary.id} ${side}`;
  if (!recall(made)) maker.click();
  remember(made, "yes");
  const name = summary.seats[side].side;
  const advice = `Send this link to the friend who will play ${name}. It works once.`;
  return [para(advice), place, ...reach(about)];
}

/**
 * @param {GameSummary} summary
 * @param {number | null} side
 * @param {About} about
 */
export function openSharing(summary, side, about) {
  const device =
    side === null || summary.result
      ? []
      : [
          html("h3", "", "Add a device"),
          para(
            "Open this link on your other device. It works once, and gives your seat to whoever opens it.",
          ),
          linkMaker("device", "Make a link for my seat", summary, side, about).place,
        ];
  dialog("Share", [
    html("h3", "", "Spectators"),
    para("Anyone with this link can watch. They see only what both sides see."),
    copyable("spectator", "Spectator link", `${site(about)}/game/${summary.id}`),
    ...device,
    ...reach(about),
  ]);
}
