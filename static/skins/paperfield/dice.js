/** The four dice. Each has its own outline as well as its colour. */

import { svg } from "../../js/board/dom.js";
import { picture } from "./ground.js";

/** @type {(face: number | string) => string} */
export const faceName = (face) =>
  ({ blank: "a blank", build: "a hammer", tool: "the tool", gear: "the gear" })[face] ?? String(face);

/**
 * @param {import("./skin.js").Kit} kit
 * @param {string} die
 * @param {number | string | null} face Null for a die that has not been rolled.
 * @param {string} [label] With none, screen readers pass over it.
 */
export function drawFace(kit, die, face, label) {
  const spoken = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return svg(
    "svg",
    { class: `die field-die field-die--${die}`, viewBox: "-50 -50 100 100", ...spoken },
    picture(kit, `dice/${die}`),
    typeof face === "number" && svg("text", { y: 19 }, face),
    typeof face === "string" && face !== "blank" && picture(kit, `dice/${face}`),
  );
}
