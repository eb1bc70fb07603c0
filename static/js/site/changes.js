// @ts-check
/**
 * Keeps each element with `data-topics` up to date: when the server says that one of its topics has changed, htmx
 * fetches it again. `parts/live.html` writes the attributes.
 */

import { Connection } from "../match/connection.js";

// While there is no socket, or after a fetch has failed, the page asks this often instead.
const RETRY_MS = 10000;
// The player's own list is watched by the socket that every page has.
const OWN_TOPIC = "todo";

/** The ids of the elements that are out of date. @type {Set<string>} */
const stale = new Set();
let fetching = false;
/** @type {Connection | undefined} */
let connection;
let connected = true;

function liveElements() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-topics]")]);
}

/** @param {HTMLElement} element */
function topicsOf(element) {
  return (element.dataset.topics ?? "").split(" ").filter(Boolean);
}

/**
 * @param {string} topic
 * @param {string} version
 */
function changed(topic, version) {
  for (const element of liveElements()) {
    if (topicsOf(element).includes(topic) && element.dataset.version !== version) stale.add(element.id);
  }
  refresh();
}

/** One fetch at a time, and none while nobody is looking. */
async function refresh() {
  if (fetching || document.hidden) return;
  fetching = true;
  const failed = [];
  // An id that is added meanwhile is reached too, even the one that is being fetched.
  for (const id of stale) {
    stale.delete(id);
    const element = document.getElementById(id);
    if (element && !(await fetchAgain(element))) failed.push(id);
  }
  for (const id of failed) stale.add(id);
  fetching = false;
  watch();
}

/**
 * Whether the server gave its answer. A refusal is an answer too, and asking again would not change it.
 * @param {HTMLElement} element
 */
async function fetchAgain(element) {
  let answered = true;
  /** @param {any} event */
  const note = (event) => {
    answered = event.detail.xhr.status < 500;
  };
  element.addEventListener("htmx:responseError", note);
  try {
    await /** @type {any} */ (window).htmx.ajax("GET", element.getAttribute("hx-get"), { source: element });
  } catch {
    answered = false;
  }
  element.removeEventListener("htmx:responseError", note);
  return answered;
}

/** What is fetched may name other topics, as when a league's page moves on to the next season. */
function watch() {
  const topics = new Set(liveElements().flatMap(topicsOf));
  topics.delete(OWN_TOPIC);
  const path = `/ws/changes/?${new URLSearchParams([...topics].map((topic) => ["topic", topic]))}`;
  if (!topics.size || connection?.address.endsWith(path)) return;
  if (connection) {
    connection.address = new URL(path, connection.address).href;
    return connection.reopen();
  }
  connection = new Connection(
    path,
    (message) => message.type === "changed" && changed(message.topic, message.version),
    (now) => {
      connected = now;
    },
  );
}

function retry() {
  if (!connected) for (const element of liveElements()) stale.add(element.id);
  refresh();
}

if (liveElements().length) {
  watch();
  setInterval(retry, RETRY_MS);
  document.addEventListener("visibilitychange", refresh);
  document.addEventListener("account-changed", () => connection?.reopen());
  document.addEventListener("personal:changed", (event) => {
    changed(OWN_TOPIC, /** @type {CustomEvent} */ (event).detail.version);
  });
}
