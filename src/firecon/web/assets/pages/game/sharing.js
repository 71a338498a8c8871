// Links: for a friend's seat, for another device, and for spectators.

import { html } from "../../../../draw/assets/dom.js";
import { call } from "../../ui/api.js";
import { nameField } from "../../ui/names.js";
import { networkSwitch, siteLink } from "../../ui/network.js";
import { whoLink } from "../../ui/page.js";
import { heldSeats, seatName, seatsWhere } from "../../ui/seats.js";
import { recall, remember } from "../../ui/storage.js";
import { button, dialog, para } from "../../ui/widgets.js";
import { notifyTick } from "../../ui/your-move.js";

/** @import { About, GameSummary } from "#api" */

/**
 * A place for a seat's link, and the button that makes one. The server keeps only a link's digest,
 * and a new link cancels the last, which may already be in the post.
 * @param {"invitation" | "device"} id
 * @param {string} label
 * @param {GameSummary} summary
 * @param {number} number
 * @param {About} about
 */
function linkMaker(id, label, summary, number, about) {
  const path = /** @type {const} */ (`/api/games/${summary.id}/seats/${number}/invitation`);
  const key = `${id} ${summary.id} ${number}`;
  const place = html("div", "column");
  const named = id === "invitation" && summary.seats.length > 2 ? `${id}-${number}` : id;
  let token = recall(key);

  function show() {
    maker.textContent = token ? "Make a new link…" : label;
    const link = token ? [siteLink(named, label, `/join#${token}`, about)] : [];
    place.replaceChildren(...link, maker);
  }

  async function make() {
    ({ token } = await call("POST", path));
    if (id === "invitation") remember(key, token); // for the creator's other tabs
    show();
  }

  async function makeIfFirst() {
    if (!(await call("GET", path)).outstanding) return make();
    const warning = "A link has been made already, and may have been sent. A new one cancels it.";
    const keep = button("Keep the old link", show, { id: `keep-${named}` });
    const replace = button("Make a new link", make, {
      id: `replace-${named}`,
      className: "danger",
    });
    place.replaceChildren(para(warning), html("div", "row", keep, replace));
    keep.focus();
  }

  const maker = button(label, makeIfFirst, { id: `new-${named}` });
  show();
  if (id === "device") return place;
  if (!token) maker.click();
  addEventListener("storage", () => {
    if (recall(key) === token) return;
    token = recall(key);
    show();
  });
  return place;
}

/**
 * @param {GameSummary} summary
 * @param {number} number that is empty
 * @param {About} about
 */
export function invitation(summary, number, about) {
  const place = linkMaker("invitation", "Make an invitation link", summary, number, about);
  const { units } = summary.seats[number];
  const name = `${seatName(summary, number)}${units.length ? ` (${units.join(", ")})` : ""}`;
  const advice = `Send this link to the friend who will play ${name}. It works once.`;
  const empty = seatsWhere(summary, (seat) => !seat.taken);
  const last = number === empty.at(-1) && heldSeats(summary).length === 1;
  const own = last ? [nameField("inviter-name"), notifyTick()] : [];
  return [number === empty[0] ? networkSwitch(about) : "", para(advice), place, ...own];
}

/**
 * @param {GameSummary} summary
 * @param {number | null} number
 * @param {About} about
 */
export function openSharing(summary, number, about) {
  const device =
    number === null || summary.result
      ? []
      : [
          html("h3", "", "Add a device"),
          para(
            "Open this link on your other device. It works once, and gives your seat to whoever opens it.",
          ),
          linkMaker("device", "Make a link for my seat", summary, number, about),
        ];
  dialog("Share", [
    html("h3", "", "Spectators"),
    para("Anyone with this link can watch. They see only what both sides see."),
    siteLink("spectator", "Spectator link", `/game/${summary.id}`, about),
    ...(about.name ? [para(whoLink(about), ". All your devices hold your seats.")] : device),
    networkSwitch(about),
  ]);
}
