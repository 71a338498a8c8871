// The companion's page: which seat is at the screen, and the curtain between sides that share it.

import { element, html } from "../../../../draw/assets/dom.js";
import { PATH } from "../../ui/address.js";
import { ApiError, messageOf } from "../../ui/api.js";
import { retry } from "../../ui/connection.js";
import { load, store } from "../../ui/storage.js";
import { anchor, button, closeDialogs, para } from "../../ui/widgets.js";
import { ignoreDoubleClicks } from "../game/double_click.js";
import { loadScreens } from "./games.js";
import { invitation } from "./join.js";
import { wirePanes } from "./panes.js";
import { Viewer } from "./viewer.js";

/** @import { CompanionSummary } from "#api" */

const id = PATH.split("/")[2];
const SEAT = `seat in ${id}`; // for this tab, across a reload

/** @type {Viewer | undefined} */
let viewer;
/** @type {Promise<import("./contract.js").MakeScreens> | undefined} */
let loading;

/** @param {HTMLElement[]} parts none to lift it */
function curtain(...parts) {
  viewer?.close();
  viewer = undefined;
  closeDialogs();
  element("panes").hidden = parts.length > 0;
  element("curtain").hidden = parts.length === 0;
  element("curtain").replaceChildren(...parts);
}

/** @param {unknown} error */
function failed(error) {
  if (viewer && error instanceof ApiError && error.status === 403) {
    const leave = button("Go on", arrive, { className: "primary" });
    const advice = para("The host has freed it. Scan its new code to take it again.");
    return curtain(html("h2", "", "This device has lost its seat"), advice, leave);
  }
  if (!(error instanceof ApiError)) console.error(error);
  const title = html("h2", "", "This battle cannot be shown");
  curtain(title, para(messageOf(error)), anchor("home", "Back to the list", "/companion"));
}

/** @param {number | null} seat */
function sit(seat, faceUp = false) {
  curtain();
  store(SEAT, `${seat}`, "sessionStorage");
  viewer = new Viewer(seat, {
    id,
    faceUp,
    screens: (game) => (loading ??= loadScreens(game)),
    sit,
    passTo,
    reseat,
    failed,
  });
}

/** @type {(summary: CompanionSummary, seat: number | null) => void} null to offer every seat */
function passTo({ seats, sides, name, when }, seat) {
  const lifts = seats.flatMap((each, number) => {
    if (!each.yours || (seat ?? number) !== number) return [];
    return button(`I am ${each.name}`, () => sit(number), { className: "primary" });
  });
  const to = seat === null ? null : seats[seat];
  const title = html("h2", to ? `side-${to.side}` : "", to ? `Pass the phone to ${to.name}` : name);
  const advice = to ? `${sides[1 - to.side]}, look away.` : "Who has the phone?";
  curtain(title, para(advice), ...lifts);
  element("when").textContent = when;
  lifts[0].focus();
}

/** @param {CompanionSummary} summary */
function reseat(summary) {
  const held = summary.seats.flatMap((seat, number) => (seat.yours ? [number] : []));
  const bothSides = new Set(held.map((number) => summary.seats[number].side)).size > 1;
  if (!summary.when) return sit(null);
  if (bothSides && !summary.over) return passTo(summary, null);
  const last = held.find((number) => `${number}` === load(SEAT, "sessionStorage"));
  sit(last ?? held[0] ?? null);
}

async function arrive() {
  try {
    const summary = await retry("GET", `/api/companions/${id}/summary`);
    document.title = `${summary.name} · Firecon`;
    const offer = invitation(summary, arrive);
    if (offer) curtain(...offer);
    else reseat(summary);
  } catch (error) {
    failed(error);
  }
}

wirePanes();
ignoreDoubleClicks();
addEventListener("hashchange", arrive); // a second code, scanned with this page open
arrive();
