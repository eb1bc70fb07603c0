/** Shows a skin's hints one at a time. */

import { announce, part } from "./page.js";
import { recall, remember } from "./storage.js";

/**
 * @param {import("./surface.js").Surface} surface
 * @param {string} game
 */
export function showHints(surface, game) {
  const key = `hints:${game}`;
  let shown;

  function draw() {
    const dismissed = recall(key, []);
    const due = dismissed === "all" ? [] : surface.skin.hints(surface.scene);
    const hint = due.find(({ id }) => !dismissed.includes(id));
    if (hint && hint.id !== shown?.id) announce(`Hint: ${hint.text}`);
    shown = hint;
    part("hint").hidden = !hint;
    part("hint-text").textContent = hint?.text ?? "";
  }

  function dismiss(dismissed) {
    remember(key, dismissed);
    draw();
    if (!shown) part("board").focus({ preventScroll: true });
  }

  surface.addEventListener("draw", draw);
  part("hint-done").addEventListener("click", () => dismiss([...recall(key, []), shown.id]));
  part("hints-off").addEventListener("click", () => dismiss("all"));
  part("hints-again").addEventListener("click", () => dismiss([]));
}
