// @ts-check
/** Keeps a finger that is already on its way from pressing a button that was not there when it set off. */

import { part } from "./page.js";

let until = 0;
let timer = 0;

/** @param {number} milliseconds */
export function shieldButtons(milliseconds) {
  until = Math.max(until, performance.now() + milliseconds);
  part("match").classList.add("match--shielded");
  clearTimeout(timer);
  timer = window.setTimeout(() => part("match").classList.remove("match--shielded"), until - performance.now());
}
