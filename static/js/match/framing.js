// @ts-check
/** Where squares are too small for a finger, closes in on what the player can do, and draws back for the other side. */

import { part } from "./page.js";

const FINGER_PX = 44;
/** Squares within this share of the size that framing would give are left as they are. */
const NEAR_ENOUGH = 0.85;
export const fingers = matchMedia("(pointer: coarse)");

export class Framing {
  #closedIn = false;

  /** @param {import("./surface.js").Surface} surface */
  constructor(surface) {
    this.surface = surface;
    const { camera } = surface.board;
    part("overview").addEventListener("click", () => (camera.zoom > 1 ? camera.fit() : this.#closeIn()));
    for (const name of ["camera", "draw"]) surface.addEventListener(name, () => this.#drawButton());
    // A hint or a banner can take some of the board's height after the choices were framed.
    new ResizeObserver(() => this.#closedIn && camera.zoom > 1 && this.follow()).observe(part("board"));
  }

  /** Call when the choices have changed. */
  follow() {
    const { board, scene } = this.surface;
    if (board.camera.held) return;
    if (this.#wanted) return this.#closeIn();
    const ownTurn = scene.you.includes(scene.position.turn);
    // Between two of a player's own moves there is a moment with nothing on offer, and the view stays through it.
    if (!ownTurn || (scene.legal.length && !this.#chosenSquare)) this.drawBack();
    if (this.#chosenSquare && scene.legal.length) board.reveal(this.#chosenSquare);
  }

  /** Undoes its own closing in, but never a zoom that the player chose. */
  drawBack() {
    const { camera } = this.surface.board;
    if (this.#closedIn && !camera.zoomedByHand) camera.fit();
    this.#closedIn = false;
  }

  /** Brings a piece that was chosen to be looked at into view. */
  reveal() {
    if (this.#chosenSquare) this.surface.board.reveal(this.#chosenSquare);
  }

  get #wanted() {
    const small = this.surface.board.camera.fittedSquarePixels < FINGER_PX * 0.8;
    return fingers.matches && small && this.#choices.length > 0;
  }

  get #chosenSquare() {
    const { board, scene } = this.surface;
    return scene.selected ? board.pieces.find(scene.selected)?.piece.at : undefined;
  }

  /** The squares that the next tap could be meant for. */
  get #choices() {
    const { board, offers } = this.surface;
    const chosen = this.#chosenSquare;
    const targets = (offers.targets ?? []).map(({ at }) => at);
    if (targets.length) return chosen ? [chosen, ...targets] : targets;
    return chosen ? [] : (offers.ready ?? []).flatMap((id) => [board.pieces.find(id)?.piece.at].filter((at) => !!at));
  }

  #closeIn() {
    const { camera, grid } = this.surface.board;
    const points = this.#choices.map((square) => grid?.centre(square));
    if (!points.length) return;
    this.#closedIn = true;
    const pixels = camera.zoomedByHand ? camera.squarePixels : camera.largestSquares(points, FINGER_PX);
    if (camera.shows(points) && camera.squarePixels >= pixels * NEAR_ENOUGH) return;
    camera.frame(points, pixels);
    // At the player's own zoom the choices may not all fit, and the piece matters most.
    if (camera.zoomedByHand) this.reveal();
  }

  #drawButton() {
    const zoomed = this.surface.board.camera.zoom > 1;
    const button = part("overview");
    button.hidden = !fingers.matches || !(zoomed || this.#wanted);
    button.setAttribute("aria-pressed", String(!zoomed));
  }
}
