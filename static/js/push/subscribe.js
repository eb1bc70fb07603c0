// @ts-check
// The notices page: turns push on for this browser, or says what stands in the way.
/* eslint-disable no-restricted-globals, no-restricted-properties -- `hindrance` guards each use of push */

export {};

const panel = /** @type {HTMLElement} */ (document.getElementById("push"));
const form = /** @type {HTMLFormElement} */ (panel.querySelector("form"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const siteKey = panel.dataset.key ?? "";

/** @param {string | null} name */
function explain(name) {
  for (const note of panel.querySelectorAll("p")) note.hidden = note.dataset.hindrance !== name;
}

function hindrance() {
  if (!isSecureContext) return "insecure";
  if ("serviceWorker" in navigator && "PushManager" in window) return null;
  // Only Safari on iOS says whether it is installed, and there push needs an installed app.
  return "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints ? "install" : "unsupported";
}

/** @param {string} text base64url */
function bytesOf(text) {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

/** The row of the device list that is this browser, if there is one. */
async function ownRow() {
  const registration = await navigator.serviceWorker.getRegistration("/");
  const subscription = await registration?.pushManager.getSubscription();
  if (!subscription) return null;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(subscription.endpoint));
  const fingerprint = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return document.querySelector(`[data-fingerprint="${fingerprint}"]`);
}

async function subscribe() {
  await navigator.serviceWorker.register(panel.dataset.worker ?? "", { scope: "/" });
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that the site does not list may be dead, or made with another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(siteKey) });
}

async function turnOn() {
  explain(null);
  // This comes first, because Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return explain("blocked");
  const { endpoint, keys } = (await subscribe()).toJSON();
  /** @type {Record<string, string | undefined>} */
  const values = { endpoint, ...keys };
  for (const field of form.querySelectorAll("input")) field.value = values[field.name] ?? field.value;
  form.requestSubmit();
}

button.addEventListener("click", async () => {
  button.disabled = true;
  await turnOn().catch(() => explain("failed"));
  button.disabled = false;
});

async function show() {
  if (hindrance()) return explain(hindrance());
  const row = await ownRow().catch(() => null);
  row?.querySelector("[data-this-device]")?.removeAttribute("hidden");
  form.hidden = Boolean(row);
}

show();
