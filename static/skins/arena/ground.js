/** The Arena's floor, walls and landmarks, drawn from a map's rows. Their colours are in ground.css. */

import { drawTeamCrest } from "../../js/board/badges.js";
import { svg } from "../../js/board/dom.js";
import { CELL } from "../../js/board/grid.js";
import { drawPatterns, drawStands, madeOf } from "./place.js";

const GROUND_WORDS = {
  "#": "wall",
  o: "gold square",
  b: "Blue respawn point",
  r: "Red respawn point",
  B: "Blue flag square",
  R: "Red flag square",
};

/** @type {(layout: {rows: string[]}, square: import("../../js/board/contract.js").Square) => string} */
export const describeGround = ({ rows }, [x, y]) => GROUND_WORDS[rows[y][x]] ?? "";

/**
 * Blue's things are round and Red's are square, here as everywhere.
 * @param {string} side
 * @param {number} radius
 * @param {object} attributes
 */
export function sideShape(side, radius, attributes) {
  if (side === "blue") return svg("circle", { r: radius, ...attributes });
  const half = radius * 0.95;
  return svg("rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 5, ...attributes });
}

/**
 * @param {{rows: string[], mode: string, place?: string, crests?: Record<string, string>}} scenery
 * @param {import("../../js/board/grid.js").Grid} grid
 * @param {import("../../js/board/contract.js").Art} art
 */
export function drawGround({ rows, mode, place, crests = {} }, grid, art) {
  const squares = rows.flatMap((row, y) => [...row].map((_, x) => [x, y]));
  const marked = (mark) => squares.filter(([x, y]) => rows[y][x] === mark);
  const each = (mark, draw) => marked(mark).map((square) => svg("g", { transform: grid.translate(square) }, draw()));
  const sheet = { width: grid.columns * CELL, height: grid.rows * CELL, rx: 6 };
  // A flag would hide a crest, and the crest would blur the flag.
  const base = (side) => drawBase(side, mode === "flag" ? undefined : crests[side]);
  const walls = grid.cover(marked("#"));
  return svg(
    "g",
    { class: "arena" },
    drawPatterns(art, place),
    drawStands(grid),
    svg("rect", { ...sheet, class: "arena__paper" }),
    svg("rect", { ...sheet, class: "arena__floor", fill: madeOf("floor") }),
    svg("rect", { ...sheet, class: "arena__dusk" }),
    svg("path", { class: "arena__lines", d: grid.lines() }),
    each("o", drawGold),
    each("b", () => drawRespawn("blue")),
    each("r", () => drawRespawn("red")),
    each("B", () => base("blue")),
    each("R", () => base("red")),
    svg("path", { class: "arena__wall-shadow", d: walls, transform: "translate(0 12)" }),
    svg("path", { class: "arena__wall-edge", d: walls }),
    svg("path", { class: "arena__wall", d: walls, fill: madeOf("wall") }),
    svg("path", { class: "arena__dusk", d: walls }),
    svg("rect", { ...sheet, class: "arena__border" }),
  );
}

function drawGold() {
  return [
    svg("rect", { class: "arena__gold", x: -44, y: -44, width: 88, height: 88, rx: 8 }),
    svg("path", { class: "arena__sparkle", d: "M0-24Q4-4 24 0 4 4 0 24-4 4-24 0-4-4 0-24z" }),
  ];
}

function drawRespawn(side) {
  return svg(
    "g",
    { class: `arena__respawn arena__${side}` },
    sideShape(side, 39, { "stroke-dasharray": "13 9" }),
    svg("path", { d: "M-15 2 0-14 15 2M-15 18 0 2 15 18" }),
  );
}

function drawBase(side, crest) {
  return svg(
    "g",
    { class: `arena__base arena__${side}` },
    sideShape(side, 48, { class: "arena__plinth" }),
    sideShape(side, 32, { class: "arena__socket" }),
    drawTeamCrest(crest, 64),
  );
}
