/** Shows a drawing, with a cursor and its mirror image. */

import { fill, svg } from "../board/dom.js";
import { CELL, columnName, Grid } from "../board/grid.js";

/**
 * @typedef {object} Palette
 * @property {import("./drawing.js").Tile[]} tiles
 * @property {Record<string, string>} art The address of each stamp's picture.
 * @property {string} tileWord
 * @property {number} squaresPerTile
 * @property {string} groundColour
 * @property {string[][]} blank
 */

/** A tile, `CELL` units each way. @type {(tile: import("./drawing.js").Tile, palette: Palette) => SVGElement[]} */
function drawTile(tile, { art, squaresPerTile }) {
  const square = CELL / squaresPerTile;
  return tile.stamps.map(({ art: name, x, y, size }) =>
    svg("image", { href: art[name], x: x * square, y: y * square, width: size * square, height: size * square }),
  );
}

/** @type {(tile: import("./drawing.js").Tile, palette: Palette) => SVGElement} */
export const swatch = (tile, palette) =>
  svg(
    "svg",
    { viewBox: `0 0 ${CELL} ${CELL}`, "aria-hidden": true },
    svg("rect", { width: CELL, height: CELL, fill: palette.groundColour }),
    drawTile(tile, palette),
  );

export class Easel {
  #grid = new Grid(0, 0);
  /** @type {SVGElement[][]} */
  #cells = [];
  #cursor = svg("path", { class: "easel-cursor" });
  #echo = svg("path", { class: "easel-cursor easel-echo" });
  #ground = svg("rect");

  /**
   * @param {HTMLElement} element
   * @param {Palette} palette
   */
  constructor(element, palette) {
    this.element = element;
    this.palette = palette;
  }

  /** @param {import("./drawing.js").Drawing} drawing */
  show(drawing) {
    if (drawing.width !== this.#grid.width || drawing.height !== this.#grid.height) this.#rule(drawing);
    this.#cells.forEach((row, y) => {
      row.forEach((cell, x) => {
        const tile = drawing.tileAt([x, y]);
        if (cell.dataset.tile === tile.key) return;
        cell.dataset.tile = tile.key;
        fill(cell, drawTile(tile, this.palette));
      });
    });
  }

  point(place, opposite) {
    this.#cursor.setAttribute("d", this.#grid.cover([place]));
    this.#echo.setAttribute("d", this.#grid.cover(opposite ? [opposite] : []));
  }

  revealCursor() {
    this.#cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {MouseEvent} event */
  placeOf(event) {
    const box = this.#ground.getBoundingClientRect();
    const size = box.width / this.#grid.width;
    return this.#grid.squareAt(Math.floor((event.clientX - box.x) / size), Math.floor((event.clientY - box.y) / size));
  }

  /** The name that the server's reasons use for a place. */
  nameOf([x, y]) {
    return this.palette.squaresPerTile > 1 ? `Row ${y + 1}, column ${x + 1}` : `${columnName(x)}${y + 1}`;
  }

  #rule({ width, height, rows }) {
    const grid = new Grid(width, height);
    const many = this.palette.squaresPerTile;
    const margin = 30 + 30 / many;
    const label = (text, x, y) => svg("text", { x, y, "font-size": 10 + 26 / many }, text);
    this.#grid = grid;
    this.#cells = rows.map((row, y) => row.map((_, x) => svg("g", { transform: `translate(${grid.corner([x, y])})` })));
    this.#ground = svg("rect", {
      class: "easel-ground",
      width: width * CELL,
      height: height * CELL,
      fill: this.palette.groundColour,
    });
    const picture = svg(
      "svg",
      {
        viewBox: `${-margin} ${-margin} ${width * CELL + 2 * margin} ${height * CELL + 2 * margin}`,
        "aria-hidden": true,
      },
      this.#ground,
      this.#cells,
      many > 1 &&
        svg("path", {
          class: "easel-lines easel-lines--fine",
          d: new Grid(width * many, height * many).lines(),
          transform: `scale(${1 / many})`,
        }),
      svg("path", { class: "easel-lines", d: `M0 0H${width * CELL}V${height * CELL}H0z${grid.lines()}` }),
      rows[0].map((_, x) => label(many > 1 ? x + 1 : columnName(x), (x + 0.5) * CELL, -margin / 2)),
      rows.map((_, y) => label(y + 1, -margin / 2, (y + 0.5) * CELL)),
      this.#echo,
      this.#cursor,
    );
    picture.style.setProperty("--zoomed-width", `${(width + 1) * (28 + 16 * many)}px`);
    picture.style.setProperty("--ratio", width / height);
    fill(this.element, picture);
  }
}
