/** The lands, houses and rivers. Bases and bridges come and go, so they are pieces. */

import { svg } from "../../js/board/dom.js";
import { CELL } from "../../js/board/grid.js";

/** @typedef {import("./skin.js").Kit} Kit */

const STANDING = { H: "house", C: "church", "~": "river", "=": "river" };

/** One of the game's drawings, centred on the origin. @type {(kit: Kit, name: string, size?: number, more?: object) => SVGElement} */
export const picture = ({ art }, name, size = CELL, more = {}) =>
  svg("image", { href: art(name), x: -size / 2, y: -size / 2, width: size, height: size, ...more });

/** @type {(kit: Kit, square: import("../../js/board/contract.js").Square, position: any) => string} */
export function describeGround({ scenery }, [x, y], position) {
  const size = scenery.land_size;
  const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
  const centre = [column, row].map((count) => count * size + Math.floor(size / 2));
  const base = position.structures[centre] === "base" && `in a ${position.owners[centre]} base land`;
  const land = { town: "in the town", hamlet: "in a hamlet" }[scenery.lands[row][column]];
  return [STANDING[scenery.rows[y][x]], base || land].filter(Boolean).join(", ");
}

/** @type {(kit: Kit, grid: import("../../js/board/grid.js").Grid) => SVGElement} */
export function drawGround(kit, grid) {
  const { lands, rows, land_size: size } = kit.scenery;
  const sheet = { width: grid.columns * CELL, height: grid.rows * CELL };
  const centreOf = (count) => count * size + Math.floor(size / 2);
  const eachLand = (draw) =>
    lands.map((row, y) => row.map((land, x) => draw(land, { transform: grid.translate([centreOf(x), centreOf(y)]) })));
  const span = size * CELL;
  const standing = (mark, square) =>
    mark in STANDING &&
    svg(
      "g",
      { transform: grid.translate(square) },
      picture(kit, STANDING[mark], CELL + 1, { class: `field__${STANDING[mark]}` }),
    );
  return svg(
    "g",
    { class: `field-ground ${grid.turns % 2 ? "field-ground--sideways" : ""}` },
    svg("rect", { ...sheet, y: 14, class: "field__card" }),
    eachLand((land, place) => picture(kit, `lands/${["town", "hamlet"].includes(land) ? land : "plain"}`, span, place)),
    rows.map((row, y) => [...row].map((mark, x) => standing(mark, [x, y]))),
    svg("path", { class: "field__lines", d: grid.lines() }),
    eachLand((_, place) =>
      svg("rect", { class: "field__land", x: -span / 2, y: -span / 2, width: span, height: span, ...place }),
    ),
    svg("rect", { ...sheet, class: "field__border" }),
  );
}
