/** The SVG board. It draws what it is handed, in layers, and knows nothing of either game. */

import { Camera } from "./camera.js";
import { fill, svg } from "./dom.js";
import { CELL, columnName, Grid } from "./grid.js";
import { drawCrest, drawPreview, drawShade, drawSight, drawTile, hatching } from "./marks.js";
import { PieceLayer } from "./pieces.js";

/** @typedef {import("./contract.js").Square} Square */

export class Board {
  pieces = new PieceLayer();
  trails = svg("g");
  effects = svg("g");
  #ground = svg("g");
  #tiles = svg("g");
  #crests = svg("g");
  #preview = svg("g");
  #carried = svg("g", { opacity: 0.85 });

  /**
   * @param {HTMLElement} holder
   * @param {import("./contract.js").Skin} skin
   * @param {() => void} onCameraChange
   */
  constructor(holder, skin, onCameraChange) {
    this.skin = skin;
    const layers = [this.#ground, this.trails, this.#tiles, this.pieces.element, this.#preview, this.#crests];
    const above = [this.effects, this.#carried];
    this.picture = svg("svg", { class: "board__picture", "aria-hidden": true }, hatching(), layers, above);
    fill(holder, this.picture);
    this.camera = new Camera(this.picture, onCameraChange);
  }

  /** Lays the ground down, turned by this many quarters. */
  turn(turns) {
    if (this.grid?.turns === turns) return;
    this.grid = new Grid(this.skin.width, this.skin.height, turns);
    fill(this.#ground, this.skin.ground(this.grid), drawCoordinates(this.grid));
    fill(this.trails);
    this.camera.cover(this.grid);
  }

  /**
   * @param {import("./contract.js").Piece[]} pieces
   * @param {import("./contract.js").Offers} offers
   * @param {string | null} selected
   */
  draw(pieces, { ready = [], targets = [], shades = [] }, selected) {
    const marked = [...new Map(targets.map((target) => [String(target.at), target])).values()];
    this.pieces.draw(this.grid, pieces, { selected, ready });
    fill(
      this.#tiles,
      shades.map((shade) => drawShade(this.grid, shade)),
      marked.map((target) => drawTile(this.grid, target)),
      marked.map((target) => drawSight(this.grid, target)),
    );
    fill(
      this.#crests,
      marked.map((target) => drawCrest(this.grid, target)),
    );
  }

  /**
   * Outlines a square, and shows what acting on it would do.
   * @param {Square | null} square
   * @param {import("./contract.js").Target} [target]
   */
  point(square, target) {
    fill(
      this.#preview,
      target && drawPreview(this.grid, target),
      square && svg("path", { class: "board__cursor", d: this.grid.cover([square]) }),
    );
  }

  /** Takes up a copy of a piece, to follow a drag. Null puts it down. @param {string | null} id */
  lift(id) {
    fill(this.#carried, this.pieces.find(id)?.piece.draw());
  }

  /** @param {number[]} pixel */
  carryTo(pixel) {
    this.#carried.setAttribute("transform", `translate(${this.camera.toBoard(pixel).join(" ")}) scale(1.25)`);
  }

  /** @param {number[]} pixel On the screen. */
  squareUnder(pixel) {
    return this.grid.squareAt(...this.camera.toBoard(pixel).map((units) => Math.floor(units / CELL)));
  }

  /** A square's centre on the screen. @param {Square} square */
  pixelOf(square) {
    return this.camera.toScreen(this.grid.centre(square));
  }

  /** @param {Square} square */
  reveal(square) {
    this.camera.reveal(this.grid.centre(square));
  }
}

function drawCoordinates(grid) {
  const letter = ([x]) => columnName(x);
  const number = ([, y]) => y + 1;
  const [along, down] = grid.turns % 2 ? [number, letter] : [letter, number];
  return svg(
    "g",
    { class: "board__coordinates" },
    Array.from({ length: grid.columns }, (_, column) =>
      svg("text", { x: (column + 0.5) * CELL, y: -16 }, along(grid.squareAt(column, 0))),
    ),
    Array.from({ length: grid.rows }, (_, row) =>
      svg("text", { x: -27, y: (row + 0.5) * CELL + 9 }, down(grid.squareAt(0, row))),
    ),
  );
}
