/** The page's parts, and its three ways of speaking to the player. */

import { html } from "../board/dom.js";

/** The element marked `data-part="<name>"`. @type {(name: string) => HTMLElement} */
export const part = (name) => document.querySelector(`[data-part="${name}"]`);

/**
 * A button that takes a double click as one press. By the second click it may stand for something else.
 * @param {object} attributes
 * @param {() => void} press
 * @param {...import("../board/dom.js").Child} children
 */
export function button(attributes, press, ...children) {
  const onclick = (event) => event.detail > 1 || press();
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  return html("button", { type: "button", ...attributes, onclick, onkeydown }, children);
}

/** Has a screen reader say this, after whatever it is saying. @param {string} text */
export function announce(text) {
  const voice = part("voice");
  voice.append(html("p", {}, text));
  while (voice.childElementCount > 40) voice.firstElementChild.remove();
}

/**
 * Tells other apps' scripts, which listen on the document for `match:<name>`.
 *
 * - `step`, with the `frame` that has just been shown, live or in a replay.
 * - `offer`, with the `match`, when the board has caught up with it.
 * - `end`, with the `match`, as its result is drawn, and again if that is corrected.
 *
 * @param {string} name
 * @param {object} detail
 */
export function publish(name, detail) {
  document.dispatchEvent(new CustomEvent(`match:${name}`, { detail }));
}

let toastTimer;

/** Says why something did not happen. @param {string} text */
export function complain(text) {
  part("toast").replaceChildren(html("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => part("toast").replaceChildren(), 3000 + 40 * text.length);
}

/**
 * @param {string} question
 * @param {string} yes The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function ask(question, yes) {
  const dialog = part("question");
  part("question-text").textContent = question;
  part("question-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
