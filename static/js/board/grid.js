/** Where squares lie in a drawing, for a board that may be turned. */

/** @typedef {import("./contract.js").Square} Square */

export const CELL = 100;

/** @type {(a: Square | null | undefined, b: Square | null | undefined) => boolean} */
export const sameSquare = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];

/** @type {(column: number) => string} */
export const columnName = (column) =>
  (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

/** The name that the log uses: [0, 0] is A1. @type {(square: Square) => string} */
export const squareName = ([x, y]) => `${columnName(x)}${y + 1}`;

export class Grid {
  /**
   * @param {number} width In squares, before turning.
   * @param {number} height
   * @param {number} [turns] Quarter turns clockwise.
   */
  constructor(width, height, turns = 0) {
    this.width = width;
    this.height = height;
    this.turns = turns;
    this.columns = turns % 2 ? height : width;
    this.rows = turns % 2 ? width : height;
  }

  /** The column and row in which a square is seen. @param {Square} square */
  place([x, y]) {
    const [farX, farY] = [this.width - 1 - x, this.height - 1 - y];
    return [
      [x, y],
      [farY, x],
      [farX, farY],
      [y, farX],
    ][this.turns];
  }

  /** The square seen in a column and row, or null beyond the edge. @returns {Square | null} */
  squareAt(column, row) {
    if (column < 0 || row < 0 || column >= this.columns || row >= this.rows) return null;
    return new Grid(this.columns, this.rows, (4 - this.turns) % 4).place([column, row]);
  }

  /** The top left of a square as it is seen. @param {Square} square */
  corner(square) {
    return this.place(square).map((count) => count * CELL);
  }

  /** @param {Square} square */
  centre(square) {
    return this.corner(square).map((units) => units + CELL / 2);
  }

  /** A `transform` that puts the origin at a square's centre. @param {Square} square */
  translate(square) {
    return `translate(${this.centre(square).join(" ")})`;
  }

  /** Path data that covers these squares. @param {Square[]} squares */
  cover(squares) {
    return squares.map((square) => `M${this.corner(square).join(" ")}h${CELL}v${CELL}h${-CELL}z`).join("");
  }

  /** Path data for the lines between squares. */
  lines() {
    const downs = Array.from({ length: this.columns - 1 }, (_, n) => `M${(n + 1) * CELL} 0V${this.rows * CELL}`);
    const across = Array.from({ length: this.rows - 1 }, (_, n) => `M0 ${(n + 1) * CELL}H${this.columns * CELL}`);
    return [...downs, ...across].join("");
  }
}
