// @ts-check

const KEY = "paperworlds:push-checked";
const EVERY_MS = 3_600_000;

/**
 * Has the service worker check this browser's subscription, if push was ever turned on here.
 * @param {string} user
 */
export async function renewPush(user) {
  const registration = await navigator.serviceWorker?.getRegistration("/");
  const stamp = `${user} ${Math.floor(Date.now() / EVERY_MS)}`;
  if (!registration?.active || sessionStorage.getItem(KEY) === stamp) return;
  sessionStorage.setItem(KEY, stamp);
  registration.active.postMessage("renew");
}
