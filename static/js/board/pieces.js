/** The layer of pieces. Each keeps its element from one position to the next, so that it can be animated. */

import { svg } from "./dom.js";
import { sameSquare, squareName } from "./grid.js";

/** @typedef {import("./contract.js").Piece} Piece */
/** @typedef {import("./contract.js").Square} Square */

export class PieceLayer {
  element = svg("g", { class: "board__pieces" });
  /** @type {Map<string, {piece: Piece, element: SVGElement, art: SVGElement}>} */
  #drawn = new Map();

  /**
   * @param {import("./grid.js").Grid} grid
   * @param {Piece[]} pieces
   * @param {{selected: string | null, ready: string[]}} choice
   */
  draw(grid, pieces, { selected, ready }) {
    this.grid = grid;
    const rank = (piece) => (piece.fixture ? 0 : piece.id === selected ? 2 : 1);
    const ordered = [...pieces].sort((a, b) => rank(a) - rank(b));
    this.#drawn = new Map(ordered.map((piece) => [piece.id, this.#update(piece)]));
    for (const { piece, element } of this.#drawn.values()) {
      const stack = piece.fixture ? [piece] : pieces.filter((each) => !each.fixture && sameSquare(each.at, piece.at));
      element.style.transform = this.transform(piece.at) + fanOut(stack.indexOf(piece), stack.length);
      element.dataset.square = squareName(piece.at);
      element.classList.toggle("piece--ready", ready.includes(piece.id));
      element.classList.toggle("piece--selected", piece.id === selected);
    }
    this.element.replaceChildren(...[...this.#drawn.values()].map(({ element }) => element));
  }

  /** @param {string} id */
  find(id) {
    return this.#drawn.get(id);
  }

  /** What stands on a square, topmost first. @param {Square | null} square */
  on(square) {
    const pieces = [...this.#drawn.values()].map(({ piece }) => piece);
    return pieces.filter((piece) => sameSquare(piece.at, square)).reverse();
  }

  /** @param {Square} square */
  transform(square) {
    const [x, y] = this.grid.centre(square);
    return `translate(${x}px, ${y}px)`;
  }

  #update(piece) {
    const known = this.#drawn.get(piece.id);
    if (known?.piece.description === piece.description && known.piece.name === piece.name) return { ...known, piece };
    const art = svg("g", {}, piece.draw());
    const rx = piece.side === "blue" ? 54 : 10;
    const ring = svg("rect", { class: "piece__ring", x: -54, y: -53, width: 108, height: 108, rx });
    return { piece, art, element: svg("g", { class: "piece", "data-id": piece.id }, !piece.fixture && ring, art) };
  }
}

/** Pieces that share a square shrink and spread round it, so that every one can be seen. */
function fanOut(index, count) {
  if (count === 1) return "";
  const angle = (2 * Math.PI * index) / count - (3 * Math.PI) / 4;
  const [radius, scale] = count === 2 ? [22, 0.72] : [27, count > 4 ? 0.5 : 0.6];
  return ` translate(${radius * Math.cos(angle)}px, ${radius * Math.sin(angle)}px) scale(${scale})`;
}
