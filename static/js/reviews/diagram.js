// @ts-check
/** The game's own board, on which a line of play is acted out and leaves its trails. */

import { Board } from "../board/board.js";
import { fill, html } from "../board/dom.js";
import { squareName } from "../board/grid.js";
import { Stage } from "../board/stage.js";
import { part } from "../match/page.js";

/** @typedef {import("./contract.js").Line} Line */

const upright = matchMedia("(orientation: portrait)");

export class Diagram {
  /** @type {{position: any, line: Line} | null} */
  #wanted = null;
  #drawing = Promise.resolve();

  /**
   * @param {import("../board/contract.js").Skin} skin
   * @param {import("./contract.js").Side} near The side that sits nearest.
   */
  constructor(skin, near) {
    this.skin = skin;
    this.near = near;
    this.board = new Board(part("picture"), skin, () => {});
    this.stage = new Stage(this.board, () => {});
    upright.addEventListener(
      "change",
      () => this.#wanted && this.show(this.#wanted.position, this.#wanted.line, false),
    );
  }

  /**
   * Whatever is being acted out finishes at once, and gives way to this.
   * @param {any} position
   * @param {Line} line
   * @param {boolean} acted
   */
  show(position, line, acted) {
    const wanted = { position, line };
    this.#wanted = wanted;
    this.stage.hurry();
    this.#drawing = this.#drawing.then(async () => {
      if (this.#wanted !== wanted) return;
      this.stage.hurried = !acted;
      await this.#act(position, line).catch(reportError);
    });
  }

  /** @param {any} start @param {Line} line */
  async #act(start, { frames, attempt }) {
    const { board, skin, stage } = this;
    this.#turn();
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
    /** @type {any[]} The mark needs no action, as nothing on this board can be pressed. */
    const targets = at ? [{ at, sightFrom, kind: "attack" }] : [];
    board.draw(pieces, { prompt: "", targets }, null);
    fill(
      part("pieces"),
      pieces.map((piece) => html("li", {}, `${squareName(piece.at)}: ${piece.name}. ${piece.description}`)),
    );
  }

  #turn() {
    this.board.turn(this.skin.turns(this.near, upright.matches));
    const { columns = 1, rows = 1 } = this.board.grid ?? {};
    part("frame").style.setProperty("--shape", String((columns + 1) / (rows + 1)));
  }
}
