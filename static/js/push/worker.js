// @ts-check
// The service worker. It shows pushes, opens their pages and renews the subscription.
// It caches nothing, so no page can go stale through it.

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

const RENEWAL = "/accounts/devices/renew/";

/** @param {string} endpoint */
async function fingerprintOf(endpoint) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A browser may drop or replace its subscription at any time. This gives the site one that works. */
async function renew() {
  const answer = await fetch(RENEWAL, { redirect: "manual" });
  if (!answer.ok) return;
  const { device, key, csrf } = await answer.json();
  // eslint-disable-next-line no-restricted-properties -- this worker is registered only where there is push
  const { pushManager } = worker.registration;
  let subscription = await pushManager.getSubscription();
  if (subscription && device?.fingerprint === (await fingerprintOf(subscription.endpoint))) {
    if (!device.lapsed) return;
    await subscription.unsubscribe();
    subscription = null;
  }
  if (device) subscription ??= await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  // With no `device` this may be a newer login, which must learn of the subscription so that signing out ends it.
  if (!subscription) return;
  const { endpoint, keys } = subscription.toJSON();
  await fetch(RENEWAL, { method: "POST", body: new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: csrf }) });
}

// Not every browser says when it does so, which is why pages ask too. A failure is made up for by the next to ask.
for (const type of ["pushsubscriptionchange", "message"]) {
  worker.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(renew().catch(() => {})));
}
