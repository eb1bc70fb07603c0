/** What is drawn over the ground to show choices. Each kind of mark has a shape of its own as well as a colour. */

import { svg } from "./dom.js";
import { squareName } from "./grid.js";

/** @typedef {import("./contract.js").Target} Target */
/** @typedef {import("./grid.js").Grid} Grid */

const SHAPES = {
  move: "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0",
  fight: "M-19-11l8-8 11 11 11-11 8 8-11 11 11 11-8 8-11-11-11 11-8-8 11-11z",
  goal: "M0-30l8 19 21 2-16 14 5 20-18-11-18 11 5-20-16-14 21-2z",
  build: "M-6-20h12v14h14v12h-14v14h-12v-14h-14v-12h14z",
  attack: "M-46 0a46 46 0 1 0 92 0a46 46 0 1 0-92 0M0-52v18M0 52v-18M-52 0h18M52 0h-18",
  give: "M0-62 62 0 0 62-62 0z",
};
export const BLAST = "M0-50 12-22 40-36 26-8 52 6 22 16 30 46 3 26-18 50-20 20-50 18-27-3-44-30-13-23z";
const AROUND_A_PIECE = ["attack", "give"];

export function hatching() {
  const tile = { id: "hatching", width: 25, height: 25, patternUnits: "userSpaceOnUse" };
  return svg("pattern", tile, svg("path", { class: "board__hatching", d: "M-5 5l10-10M0 25 25 0M20 30l10-10" }));
}

/** @type {(grid: Grid, shade: import("./contract.js").Shade) => SVGElement} */
export const drawShade = (grid, { kind, squares }) => svg("path", { class: `shade--${kind}`, d: grid.cover(squares) });

/** The part of a target that lies under the pieces. @type {(grid: Grid, target: Target) => SVGElement} */
export function drawTile(grid, { at, kind, exposed }) {
  return svg(
    "g",
    { class: `mark mark--${kind}`, transform: grid.translate(at), "data-square": squareName(at) },
    svg("rect", { class: "mark__tile", x: -46, y: -46, width: 92, height: 92, rx: 12 }),
    exposed && svg("path", { class: "mark__exposed", d: "M16-46h18a12 12 0 0 1 12 12v18z" }),
    !AROUND_A_PIECE.includes(kind) && svg("path", { class: "mark__shape", d: SHAPES[kind] }),
  );
}

/** The part that lies over them. @type {(grid: Grid, target: Target) => SVGElement} */
export function drawCrest(grid, { at, kind, badge }) {
  return svg(
    "g",
    { class: `mark--${kind}`, transform: grid.translate(at) },
    AROUND_A_PIECE.includes(kind) && svg("path", { class: "mark__ring", d: SHAPES[kind] }),
    badge && drawBadge(badge, AROUND_A_PIECE.includes(kind) ? -36 : 30),
  );
}

/** @type {(grid: Grid, target: Target) => SVGElement | undefined} */
export function drawSight(grid, { at, kind, sightFrom }) {
  return sightFrom && drawLine(grid, [sightFrom, at], `mark--${kind} board__sight`);
}

/** What would happen, for the target being considered. @type {(grid: Grid, target: Target) => SVGElement} */
export function drawPreview(grid, { at, kind, path, sightFrom, caught = [] }) {
  return svg(
    "g",
    { class: `mark--${kind}` },
    path && drawLine(grid, path, "board__path"),
    path && svg("circle", { class: "board__path-end", r: 17, transform: grid.translate(at) }),
    sightFrom && drawLine(grid, [sightFrom, at], "board__sight board__sight--aimed"),
    caught.map((square) =>
      svg("path", {
        class: "board__caught",
        d: BLAST,
        transform: `${grid.translate(square)} translate(24 16) scale(0.55)`,
      }),
    ),
  );
}

/** @type {(grid: Grid, squares: import("./contract.js").Square[], className: string) => SVGElement} */
export function drawLine(grid, squares, className) {
  return svg("polyline", { class: className, points: squares.map((square) => grid.centre(square)).join(" ") });
}

function drawBadge(text, y) {
  const width = 16 + text.length * 19;
  return svg(
    "g",
    { class: "mark__badge", transform: `translate(0 ${y})` },
    svg("rect", { x: -width / 2, y: -17, width, height: 34, rx: 17 }),
    svg("text", { y: 10 }, text),
  );
}
