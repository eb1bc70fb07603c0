// @ts-check
/** The room's screen. It turns the pages of any panel that has several, and needs nobody to look after it. */

import { Awake } from "../tabletop/awake.js";
import { runCountdown } from "./countdown.js";

const PAGE_MS = 8000;
const IDLE_MS = 4000;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [controls, hold, offline] = ["controls", "hold", "offline"].map(part);
// Kept here and not in the page, so that a result coming in does not send every panel back to its first page.
let turns = 0;
let idleTimer = 0;

function showPages() {
  for (const panel of document.querySelectorAll(".panel")) {
    const pages = [...panel.querySelectorAll(".page")];
    for (const [place, page] of pages.entries()) page.classList.toggle("away", place !== turns % pages.length);
  }
}

function turn() {
  turns += 1;
  showPages();
}

function showControls() {
  controls.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => controls.classList.add("idle"), IDLE_MS);
}

setInterval(() => hold.getAttribute("aria-pressed") === "true" || turn(), PAGE_MS);
hold.onclick = () => hold.setAttribute("aria-pressed", String(hold.getAttribute("aria-pressed") !== "true"));
part("turn").onclick = turn;
/* eslint-disable compat/compat, no-restricted-properties -- a browser with no full screen has no button for it */
part("full-screen").hidden = !document.fullscreenEnabled;
part("full-screen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
/* eslint-enable compat/compat, no-restricted-properties */

document.addEventListener("htmx:afterSwap", showPages);
document.addEventListener("htmx:afterRequest", (event) => {
  offline.hidden = /** @type {CustomEvent} */ (event).detail.successful === true;
});
for (const sign of ["pointermove", "pointerdown", "keydown"]) document.addEventListener(sign, showControls);

showPages();
showControls();
new Awake().want(true);
runCountdown();
