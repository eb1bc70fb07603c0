// @ts-check
/** The game's own board, on which a line of play is acted out and leaves its trails. */

import { Board } from "../board/board.js";
import { fill, html } from "../board/dom.js";
import { sameSquare, squareName } from "../board/grid.js";
import { Stage } from "../board/stage.js";
import { part } from "../match/page.js";

/** @typedef {import("./contract.js").Line} Line */
/** @typedef {import("./contract.js").TurningPoint} TurningPoint */

/** Where the whole board's squares are smaller than the first, the view closes in until they are the second. */
const [SMALL_PX, CLOSE_PX] = [30, 40];
const upright = matchMedia("(orientation: portrait)");

export class Diagram {
  /** @type {{point: TurningPoint, line: Line} | null} */
  #wanted = null;
  #drawing = Promise.resolve();
  #whole = false;

  /**
   * @param {import("../board/contract.js").Skin} skin
   * @param {import("./contract.js").Side} near The side that sits nearest.
   */
  constructor(skin, near) {
    this.skin = skin;
    this.near = near;
    this.board = new Board(part("picture"), skin, () => {});
    this.stage = new Stage(this.board, () => {});
    const redraw = () => this.#wanted && this.show(this.#wanted.point, this.#wanted.line, false);
    upright.addEventListener("change", redraw);
    part("overview").addEventListener("click", () => {
      this.#whole = !this.#whole;
      redraw();
    });
  }

  /**
   * Whatever is being acted out finishes at once, and gives way to this.
   * @param {TurningPoint} point
   * @param {Line} line
   * @param {boolean} acted
   */
  show(point, line, acted) {
    const wanted = { point, line };
    this.#wanted = wanted;
    this.stage.hurry();
    this.#drawing = this.#drawing
      .then(async () => {
        if (this.#wanted !== wanted) return;
        this.stage.hurried = !acted;
        this.#frame(point);
        await this.#act(point.position, line);
      })
      .catch(reportError);
  }

  /** @param {any} start @param {Line} line */
  async #act(start, { frames, attempt }) {
    const { board, skin, stage } = this;
    stage.clearTrails();
    let position = start;
    board.draw(skin.pieces(position), { prompt: "" }, null);
    await stage.pause(400);
    for (const frame of frames) {
      for (const event of frame.events) await skin.animate(event, stage, position);
      position = frame.position;
      board.draw(skin.pieces(position), { prompt: "" }, null);
    }
    const pieces = skin.pieces(position);
    const [sightFrom, at] = attempt?.squares ?? [];
    const kind = pieces.some((piece) => sameSquare(piece.at, at)) ? "attack" : "move";
    /** @type {any[]} The mark needs no action, as nothing on this board can be pressed. */
    const targets = at ? [{ at, sightFrom, kind }] : [];
    board.draw(pieces, { prompt: "", targets }, null);
    fill(
      part("pieces"),
      pieces.map((piece) => html("li", {}, `${squareName(piece.at)}: ${piece.name}. ${piece.description}`)),
    );
  }

  /** Both lines get the same view, so that they can be compared. @param {TurningPoint} point */
  #frame(point) {
    this.board.turn(this.skin.turns(this.near, upright.matches));
    const { camera, grid } = this.board;
    if (!grid) return;
    part("frame").style.setProperty("--shape", String((grid.columns + 1) / (grid.rows + 1)));
    const squares = [point.played, point.expert].flatMap((line) => this.#touched(point.position, line));
    const centres = squares.map((square) => grid.centre(square));
    const [fitted, pixels] = [camera.fittedSquarePixels, squares.length && camera.largestSquares(centres, CLOSE_PX)];
    const helps = fitted < SMALL_PX && pixels > fitted * 1.2;
    part("overview").hidden = !helps;
    part("overview").textContent = this.#whole ? "Closer" : "Whole board";
    if (helps && !this.#whole) camera.frame(centres, pixels);
    else camera.fit();
  }

  /** The squares on which a line changes or aims at something. @param {any} start @param {Line} line */
  #touched(start, { frames, attempt }) {
    const [before, after] = [start, frames.at(-1)?.position ?? start].map((position) => this.skin.pieces(position));
    const looks = (/** @type {(typeof before)[number]} */ piece) => `${piece.id} ${piece.at} ${piece.description}`;
    const [was, is] = [before, after].map((pieces) => new Set(pieces.map(looks)));
    const changed = [...before, ...after].filter((piece) => !(was.has(looks(piece)) && is.has(looks(piece))));
    return [...changed.map(({ at }) => at), ...(attempt?.squares ?? [])];
  }
}
