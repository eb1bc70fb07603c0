/** Shows a skin's hints one at a time. */

import { announce, part } from "./page.js";
import { recall, remember } from "./storage.js";

/** A hint takes room from a phone's board, so one that has stood this long makes way by itself. */
const STEPS_TO_READ = 8;

/**
 * @param {import("./surface.js").Surface} surface
 * @param {string} game
 */
export function showHints(surface, game) {
  const key = `hints:${game}`;
  let shown;
  /** For how many of the player's steps each hint has been on show. */
  const steps = new Map();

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
  surface.addEventListener("position", () => {
    if (!shown || !surface.scene.legal.length) return;
    steps.set(shown.id, (steps.get(shown.id) ?? 0) + 1);
    if (steps.get(shown.id) <= STEPS_TO_READ) return;
    steps.delete(shown.id);
    remember(key, [...recall(key, []), shown.id]);
    draw();
  });
  part("hint-done").addEventListener("click", () => dismiss([...recall(key, []), shown.id]));
  part("hints-off").addEventListener("click", () => dismiss("all"));
  part("hints-again").addEventListener("click", () => dismiss([]));
}
