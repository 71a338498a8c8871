// Saying that it is the player's move, in the page's icon and in a notification.

import { html } from "../../../draw/assets/dom.js";
import { address, SERVERLESS } from "./address.js";
import { tick } from "./forms.js";
import { awaitsConsent, called, sharesScreen } from "./seats.js";
import { recall, remember } from "./storage.js";

/** @import { GameSummary } from "#api" */

// Browsers offer none to a page that is served by plain HTTP over a network. With no server,
// there is nobody to wait for.
const offered = () => !SERVERLESS && "serviceWorker" in navigator && "Notification" in window;
const wanted = () =>
  offered() && Notification.permission === "granted" && recall("notify") === "yes";

/** @param {boolean} yours */
export function showIcon(yours) {
  const link = document.querySelector("link[rel=icon]");
  const href = address(`/static/web/assets/ui/${yours ? "icon-move" : "icon"}.svg`);
  if (link?.getAttribute("href") !== href) link?.setAttribute("href", href);
}

/**
 * Chrome on Android shows a notification only through a service worker.
 * @type {(game: GameSummary, title: string) => Promise<void>}
 */
async function notify(game, title) {
  const script = address("/static/web/assets/ui/workers/notifications.js");
  const registration = await navigator.serviceWorker.register(script);
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active) {
    await new Promise((go) => starting.addEventListener("statechange", go, { once: true }));
  }
  const enemy = called(game, 1 - (game.seats.find(({ yours }) => yours)?.side_number ?? 0));
  const body = `${game.name} against ${enemy}${game.turn ? `, turn ${game.turn}` : ""}`;
  const data = location.origin + address(`/game/${game.id}`);
  await registration.showNotification(title, { body, data });
}

/**
 * Once for each move or request, whichever tab hears of it first. One seen on the screen needs none.
 * @param {GameSummary} game
 */
export function notifyOfMove(game) {
  if (sharesScreen(game)) return;
  /** @type {(key: string, ticket: number, title: string) => void} */
  function once(key, ticket, title) {
    if (recall(key) === `${ticket}`) return;
    remember(key, `${ticket}`);
    // If it fails, the icon and the title still show the move.
    if (document.hidden && wanted()) notify(game, title).catch(() => {});
  }
  const { id, seats, request } = game;
  const move = seats.find((seat) => seat.move !== null)?.move;
  if (typeof move === "number") once(`notified ${id}`, move, "Your move");
  if (request && awaitsConsent(game)) {
    once(`asked ${id}`, request.ticket, "A take-back needs your answer");
  }
}

/** The browser's permission is asked for only when this is ticked. */
export function notifyTick() {
  const refused = Object.assign(html("p", "dim"), { role: "status", hidden: true });
  refused.textContent = "This browser blocks notifications here. Its site settings can allow them.";
  const control = tick("notify", "Notify me when it is my move", wanted(), async (on) => {
    remember("notify", on ? "yes" : "no");
    refused.hidden = !on || (await Notification.requestPermission()) === "granted";
    /** @type {HTMLInputElement} */ (control.firstChild).checked = wanted();
  });
  return Object.assign(html("div", "column", control, refused), { hidden: !offered() });
}
