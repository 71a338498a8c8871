// A service worker that only opens the game whose notification was pressed.

const notifier = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {string} url */
async function openGame(url) {
  const tabs = await notifier.clients.matchAll({ type: "window", includeUncontrolled: true });
  const showing = tabs.find((tab) => tab.url.split(/[?#]/)[0] === url);
  await (showing ? showing.focus() : notifier.clients.openWindow(url));
}

notifier.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.data));
});
