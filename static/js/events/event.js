// @ts-check
/** An event's page, which is fetched again whenever anything happens in the room. */

import { runCountdown } from "./countdown.js";

const SETTLING_MS = 700;

const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));
/** The sections that the reader has opened or shut. @type {Map<string, boolean>} */
const chosen = new Map(Object.entries(remembered()));
let place = currentPlace();
let heightBefore = 0;
let settling = 0;

function currentPlace() {
  return document.querySelector("[data-announce]")?.getAttribute("data-announce") ?? "";
}

/** @returns {Record<string, boolean>} */
function remembered() {
  try {
    return JSON.parse(sessionStorage.getItem(location.pathname) ?? "{}");
  } catch {
    return {};
  }
}

function restoreSections() {
  for (const [id, open] of chosen) document.getElementById(id)?.toggleAttribute("open", open);
}

/** A new table is the one change that a player must not miss. */
function announcePlace() {
  const now = currentPlace();
  if (now && now !== place) {
    announcer.textContent = now;
    document.getElementById("messages")?.replaceChildren();
    scrollTo(0, 0);
    // eslint-disable-next-line no-restricted-properties -- a phone that cannot buzz only shows the table
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
  }
  place = now;
}

document.addEventListener("click", ({ target }) => {
  const section = target instanceof Element ? target.closest("summary")?.parentElement : null;
  if (!(section instanceof HTMLDetailsElement && section.id)) return;
  chosen.set(section.id, !section.open);
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify(Object.fromEntries(chosen)));
  } catch {
    // Browsers may forbid storage. The choice then lasts until the next press.
  }
});

/** When a row comes or goes, a thumb that was already on its way would press the button of another table or team. */
function guardMovedRows() {
  if (document.body.scrollHeight === heightBefore) return;
  document.body.classList.add("rows-moved");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("rows-moved"), SETTLING_MS);
}

document.addEventListener("htmx:beforeSwap", () => {
  heightBefore = document.body.scrollHeight;
});

document.addEventListener("htmx:afterSwap", () => {
  restoreSections();
  guardMovedRows();
  announcePlace();
});

restoreSections();
runCountdown();
