// @ts-check
/** The sheet's parts and buttons. */

import { fill, html } from "../board/dom.js";

/** @typedef {import("./contract.js").Child} Child */

/** @type {readonly import("./contract.js").Side[]} */
export const SIDES = ["blue", "red"];

/** @type {(name: string) => HTMLElement} */
export const part = (name) => /** @type {HTMLElement} */ (document.querySelector(`[data-part="${name}"]`));

/**
 * A button that keeps the focus when it is drawn again.
 * @param {string} key
 * @param {object} attributes
 * @param {() => void} press
 * @param {...Child} children
 */
export function button(key, attributes, press, ...children) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  return html("button", { type: "button", "data-key": key, ...attributes, onclick: press, onkeydown }, children);
}

/** Words that only a screen reader gives. @type {(...words: (string | false | undefined)[]) => HTMLElement} */
export const unseen = (...words) => html("span", { class: "visually-hidden" }, ` ${words.filter(Boolean).join(", ")} `);

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Fills a part only if `subject` has changed, so that dice do not tumble and alerts are not read out again.
 * @param {string} name
 * @param {unknown} subject
 * @param {() => Child} draw
 */
export function fillOnChange(name, subject, draw) {
  const summary = JSON.stringify(subject ?? null);
  if (drawn.get(name) === summary) return;
  drawn.set(name, summary);
  fill(part(name), draw());
}
