// @ts-check
// The service worker. It shows pushes and opens their pages. It caches nothing, so no page can go stale through it.

// TypeScript cannot load a worker's types together with a page's.
const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

/** @param {{title: string, body: string, url: string}} notice */
function show({ title, body, url }) {
  // Every push must be shown, or the browser ends the subscription. One about the same page replaces the last.
  return worker.registration.showNotification(title, {
    body,
    tag: url,
    renotify: true,
    data: { url },
    icon: "/static/img/app/icon-192.png",
    badge: "/static/img/app/badge.png",
  });
}

/** @param {string} path */
async function openPage(path) {
  const url = new URL(path, worker.location.origin).href;
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find((each) => each.url === url);
  return page ? page.focus() : worker.clients.openWindow(url);
}

worker.addEventListener("push", (/** @type {any} */ event) => event.waitUntil(show(event.data.json())));

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});
