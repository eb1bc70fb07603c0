// @ts-check
/** The place that a map is set in: what its floor and walls are made of, and the crowd in its stands. */

import { svg } from "../../js/board/dom.js";
import { CELL } from "../../js/board/grid.js";

/** @typedef {import("../../js/board/grid.js").Grid} Grid */

// The size of each drawing in `art/places/<place>/`, which repeats.
const TILES = { floor: [400, 400], wall: [200, 200], crowd: [400, 200], cheering: [400, 200] };
const SEAT = 50;
// The stands lie outside what the camera fits, so they take only room that the board could not use.
const STANDS_DEPTH = 7 * SEAT;

/** The fill for one of the place's drawings. @param {keyof typeof TILES} tile */
export const madeOf = (tile) => `url(#place-${tile})`;

/** @type {(art: import("../../js/board/contract.js").Art, place?: string) => SVGElement[]} */
export function drawPatterns(art, place = "colosseum") {
  return Object.entries(TILES).map(([tile, [width, height]]) =>
    svg(
      "pattern",
      { id: `place-${tile}`, width, height, patternUnits: "userSpaceOnUse" },
      svg("image", { href: art(`places/${place}/${tile}`), width, height }),
    ),
  );
}

/** The stands, with a bare rail along the top and the left for the coordinates. @param {Grid} grid */
export function drawStands({ columns, rows }) {
  const [width, height] = [columns * CELL, rows * CELL];
  /** @type {(x: number, y: number) => string} */
  const corner = (x, y) => `a${STANDS_DEPTH} ${STANDS_DEPTH} 0 0 1 ${x * STANDS_DEPTH} ${y * STANDS_DEPTH}`;
  const top = `M0 ${-STANDS_DEPTH}h${width}${corner(1, 1)}v${height}${corner(-1, 1)}`;
  // The hole saves painting a crowd under the whole floor.
  const d = `${top}h${-width}${corner(-1, -1)}v${-height}${corner(1, -1)}zM0 0v${height}h${width}V0z`;
  return svg(
    "g",
    { class: "stands" },
    svg("path", { d, fill: madeOf("crowd") }),
    svg("path", { d, fill: madeOf("cheering"), class: "stands__cheering" }),
    svg("path", { d, class: "stands__haze" }),
    svg("rect", { class: "stands__rail", x: -SEAT, y: -SEAT, width: width + SEAT, height: height + SEAT, rx: 6 }),
  );
}
