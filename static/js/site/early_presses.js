// @ts-check
// A page shows its buttons before its modules have arrived. A press in that time would do nothing, or would send a
// form without asking its question, so it waits here. This is a classic script in the head, to run before any button.
{
  const root = document.documentElement;
  /** Only the last press counts: whoever presses again has given up on the first. @type {HTMLElement | undefined} */
  let pressed;

  /** @param {Event} event */
  const hold = (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed = button;
  };

  root.dataset.starting = "";
  addEventListener("click", hold, true);

  document.addEventListener("DOMContentLoaded", async () => {
    const modules = /** @type {NodeListOf<HTMLScriptElement>} */ (document.querySelectorAll("script[type=module]"));
    // A module with a top-level await is still running. Importing it again waits for it, and does not repeat it.
    await Promise.allSettled([...modules].map(({ src }) => import(src)));
    removeEventListener("click", hold, true);
    delete root.dataset.starting;
    pressed?.click();
  });
}
