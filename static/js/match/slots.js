// @ts-check
/**
 * The parts of the page that other apps fill, from templates/matches/slots/.
 *
 * Anything in the result's slot may carry `data-replaces`, naming the page's own `data-replaceable` parts that should
 * give way to it. Its `data-heading` is shown in place of "You win!", and its `data-text` in place of how the game
 * ended. Its `data-mood` of "won", "lost" or "level" decides whether the screen celebrates.
 */

import { part } from "./page.js";

/** The result waits for its slots, but not for a connection that has stalled. */
const LONGEST_WAIT_MS = 2500;

/** @param {ParentNode} root @param {string} selector */
const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** Draws the slots afresh, as they are now that the match has ended. @returns {Promise<void>} */
export function refreshSlots() {
  const patience = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
  return Promise.race([fetchSlots(), patience]);
}

async function fetchSlots(pause = 1000) {
  const answer = await fetch(`${location.pathname}?slots`).catch(() => null);
  const text = answer?.ok ? await answer.text().catch(() => null) : null;
  if (text === null) {
    if (!answer || answer.ok || answer.status >= 500) setTimeout(() => fetchSlots(pause * 2), pause);
    return;
  }
  for (const slot of all(new DOMParser().parseFromString(text, "text/html"), "[data-slot]")) {
    document.querySelector(`[data-slot="${slot.dataset.slot}"]`)?.replaceChildren(...slot.childNodes);
  }
  applyReplacements();
}

export function applyReplacements() {
  const result = part("result");
  const replaced = all(result, "[data-replaces]").flatMap(({ dataset }) => dataset.replaces?.split(" "));
  for (const own of all(result, "[data-replaceable]")) {
    own.classList.toggle("result__replaced", replaced.includes(own.dataset.replaceable));
  }
  const offered = (/** @type {string} */ name) => all(result, `[data-slot] [data-${name}]`)[0]?.dataset[name];
  for (const name of ["heading", "text"]) {
    const words = offered(name);
    if (words !== undefined) part(`result-${name}`).textContent = words;
  }
  if (offered("mood")) result.dataset.mood = offered("mood");
}

/** On a phone the board gives up the banner's height, so that the buttons stay on the screen. */
export function makeRoomForBanner() {
  const [banner] = all(document, '[data-slot="banner"]');
  const measure = () => part("match").style.setProperty("--banner-height", `${banner.offsetHeight}px`);
  measure();
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(banner);
}
