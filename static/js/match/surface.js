/** The board and the panels around it, showing one position and whatever the viewer has chosen in it. */

import { Board } from "../board/board.js";
import { fill } from "../board/dom.js";
import { sameSquare } from "../board/grid.js";
import { Stage } from "../board/stage.js";
import { otherSide, SIDES } from "../board/words.js";
import { Framing } from "./framing.js";
import { part } from "./page.js";
import { playSound } from "./sound.js";

const upright = matchMedia("(orientation: portrait)");

/**
 * Sends "draw" after each drawing, "position" when a new one is shown, "suggestion" when it has chosen a piece for the
 * player, and "camera" when the view moves.
 */
export class Surface extends EventTarget {
  /** @type {import("../board/contract.js").Scene} */
  scene = { position: null, legal: [], advice: null, selected: null, tool: null, threats: false, you: [], history: [] };
  /** @type {import("../board/contract.js").Offers} */
  offers = { prompt: "" };
  /** True while a step is being acted out. The pieces are then the stage's to move. */
  acting = false;
  /** Whether the player picked the chosen piece, and has not yet acted with it. */
  chosenByHand = false;

  /**
   * @param {import("../board/contract.js").Skin} skin
   * @param {import("../board/contract.js").Side[]} you
   */
  constructor(skin, you) {
    super();
    this.skin = skin;
    this.scene.you = you;
    this.board = new Board(part("picture"), skin, () => this.dispatchEvent(new Event("camera")));
    this.stage = new Stage(this.board, playSound);
    this.framing = new Framing(this);
    this.face(you[0] ?? "blue");
    upright.addEventListener("change", () => this.face(this.near));
  }

  /** Turns the surface so that this side sits nearest. */
  face(side) {
    this.near = side;
    this.board.turn(this.skin.turns(side, upright.matches));
    const { columns, rows } = this.board.grid;
    part("match").classList.toggle("match--tall", columns / rows < 1.2);
    part(`seat-${side}`).dataset.place = "near";
    part(`seat-${otherSide(side)}`).dataset.place = "far";
    this.#draw();
    if (this.scene.position) this.framing.follow();
  }

  /**
   * @param {any} position
   * @param {import("../board/contract.js").Action[]} [legal]
   * @param {import("../board/contract.js").GameEvent[]} [history]
   */
  show(position, legal = [], history = []) {
    Object.assign(this.scene, { position, legal, history, advice: null, tool: null });
    this.acting = false;
    const { ready = [], suggested = null, movesOn = false } = this.skin.offers(this.scene);
    const keeps = ready.includes(this.scene.selected) && (this.chosenByHand || !movesOn);
    const chooses = legal.length > 0 && !keeps;
    if (chooses) {
      this.scene.selected = suggested;
      this.chosenByHand = false;
    }
    this.#draw();
    this.framing.follow();
    this.dispatchEvent(new Event("position"));
    if (chooses && suggested) this.dispatchEvent(new Event("suggestion"));
  }

  /** Clears the marks away, and leaves the pieces to the stage until the next `show`. */
  beginActing() {
    this.acting = true;
    this.board.draw(this.skin.pieces(this.scene.position), {}, null);
    this.dispatchEvent(new Event("draw"));
  }

  /** @param {Partial<import("../board/contract.js").Scene>} changes */
  change(changes) {
    Object.assign(this.scene, changes);
    this.#draw();
    if ("selected" in changes || "tool" in changes) this.framing.follow();
    if (changes.selected) this.framing.reveal();
  }

  /** @param {import("../board/contract.js").Square | null} square */
  targetsOn(square) {
    return this.acting ? [] : (this.offers.targets ?? []).filter(({ at }) => sameSquare(at, square));
  }

  /** @param {string} id */
  isReady(id) {
    return this.offers.ready?.includes(id) ?? false;
  }

  #draw() {
    const { skin, scene } = this;
    if (!scene.position || this.acting) return;
    this.offers = skin.offers(scene);
    this.board.draw(skin.pieces(scene.position), this.offers, scene.selected);
    fill(part("status"), skin.status(scene));
    for (const side of SIDES) {
      fill(part(`roster-${side}`), skin.roster(side, scene));
      part(`seat-${side}`).classList.toggle("seat--to-act", scene.position.turn === side);
    }
    this.dispatchEvent(new Event("draw"));
  }
}
