// @ts-check
/** The More menu. It does by hand what a popover would, because Safari 16 has none. */

import { part } from "./page.js";

export const menuIsOpen = () => part("more").getAttribute("aria-expanded") === "true";

/** @param {boolean} open */
function setOpen(open) {
  if (!open && part("menu").contains(document.activeElement)) part("more").focus({ preventScroll: true });
  part("more").setAttribute("aria-expanded", String(open));
}

/** @param {Event} event */
function closeIfOutside({ target }) {
  if (target instanceof Element && !target.closest('[data-part="menu"], [data-part="more"]')) setOpen(false);
}

export function wireMenu() {
  part("more").addEventListener("click", () => setOpen(!menuIsOpen()));
  // It closes before the button acts, so that a dialog which the button opens gives the focus back to More.
  part("menu").addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("button:not([aria-pressed])") && setOpen(false),
    { capture: true },
  );
  document.addEventListener("pointerdown", closeIfOutside, { capture: true });
  document.addEventListener("focusin", closeIfOutside);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menuIsOpen()) return;
    event.preventDefault();
    setOpen(false);
  });
}
