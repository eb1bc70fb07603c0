// @ts-check
// The service worker. It shows pushes and opens their pages. It caches nothing, so no page can go stale through it.

// TypeScript cannot load a worker's types together with a page's.
const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

/** @param {string} path */
function addressOf(path) {
  return new URL(path, worker.location.origin).href;
}

/** @param {string} path */
async function pageAt(path) {
  /** @type {{url: string, focused: boolean, focus: () => Promise<unknown>}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find((each) => each.url === addressOf(path));
}

/** @param {{kind: string, title: string, body: string, url: string}} notice */
async function show({ kind, title, body, url }) {
  const isAtTheBoard = kind === "turn" && Boolean((await pageAt(url))?.focused);
  // Every push must be shown, or the browser ends the subscription. One about the same page replaces the last.
  await worker.registration.showNotification(title, {
    body,
    tag: url,
    renotify: !isAtTheBoard,
    silent: isAtTheBoard,
    data: { url },
    icon: "/static/img/app/icon-192.png",
    badge: "/static/img/app/badge.png",
  });
  if (!isAtTheBoard) return;
  for (const shown of await worker.registration.getNotifications({ tag: url })) shown.close();
}

/** @param {string} path */
async function openPage(path) {
  const page = await pageAt(path);
  return page ? page.focus() : worker.clients.openWindow(addressOf(path));
}

worker.addEventListener("push", (/** @type {any} */ event) => event.waitUntil(show(event.data.json())));

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});
