/** Parts from which a skin makes its dice. A face is drawn from -50 to 50. */

import { svg } from "./dom.js";

// Places on a three by three grid, in reading order.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

// A side's dice differ in shape as well as in colour. Safari 16 cannot round a corner from CSS.
const CORNERS = new Map([
  ["die--blue", 34],
  ["die--red", 6],
]);

/** @param {number} count From 0 to 6. */
export function pips(count) {
  return PIPS[count].map((place) =>
    svg("circle", { class: "die__pip", cx: ((place % 3) - 1) * 23, cy: (Math.floor(place / 3) - 1) * 23, r: 9 }),
  );
}

/**
 * A die. Its class may set `--die-body` and `--die-ink`.
 * @param {string} label What a screen reader says: "Blue rolls 4".
 * @param {string} className
 * @param {...import("./dom.js").Child} face
 */
export function drawDie(label, className, ...face) {
  return svg(
    "svg",
    { class: `die ${className}`, viewBox: "-50 -50 100 100", role: "img", "aria-label": label },
    svg("rect", { class: "die__body", x: -46, y: -46, width: 92, height: 92, rx: CORNERS.get(className) ?? 18 }),
    face,
  );
}
