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
    mark !== "C" &&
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
    drawChurches(kit, grid),
    svg("rect", { ...sheet, class: "field__border" }),
  );
}

/** A church stands on two boxes, which lie side by side once the field is turned. */
function drawChurches({ art, scenery: { rows } }, grid) {
  const [name, width, height] = grid.turns % 2 ? ["church-sideways", 2 * CELL, CELL] : ["church", CELL, 2 * CELL];
  const church = (boxes) => {
    const [x, y] = [0, 1].map((axis) => Math.min(...boxes.map((box) => grid.corner(box)[axis])));
    return [
      svg("rect", { class: "field__church", x: x + 3, y: y + 3, width: width - 6, height: height - 6, rx: 10 }),
      // Each drawing is a square, of which the church fills the left or the top half.
      svg("image", { href: art(name), x, y, width: 2 * CELL, height: 2 * CELL }),
    ];
  };
  const begins = (x, y) => rows[y][x] === "C" && rows[y + 1]?.[x] === "C";
  return rows.map((row, y) => [...row].map((_, x) => begins(x, y) && church([y, y + 1].map((down) => [x, down]))));
}
