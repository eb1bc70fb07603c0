/** Turns pointing at squares into choosing pieces and sending actions, alike for a mouse, a finger and the keys. */

import { sameSquare, squareName } from "../board/grid.js";
import { gap, watchPointer } from "../board/pointer.js";
import { capital } from "../board/words.js";
import { Card, glance, targetEntry } from "./card.js";
import { announce, complain, part } from "./page.js";

/** @typedef {import("../board/contract.js").Square} Square */
/** @typedef {"mouse" | "shift" | "touch" | "key"} Means "shift" is a click that insists on the target. */

// A second tap this soon and this near to one that acted is a bounce, and would otherwise move the next piece.
const BOUNCE_MS = 400;
const BOUNCE_PX = 16;

export class Picker {
  /** The square under the mouse, finger or cursor. @type {Square | null} */
  pointed = null;
  #byTouch = false;
  /** A piece picked while a step was still being acted out. */
  #waiting = null;
  /** Redraws the pinned card from the surface as it now is. */
  #offerAgain = null;
  /** The latest tap of a finger, and whether it sent an action. */
  #lastTap = { pixel: [0, 0], time: 0, acted: false };

  /**
   * @param {import("./surface.js").Surface} surface
   * @param {(action: import("../board/contract.js").Action) => void} send
   */
  constructor(surface, send) {
    this.surface = surface;
    this.send = send;
    this.card = new Card(surface.board, () => this.point(null, true));
    watchPointer(surface.board, {
      tap: (square, means, pixel) => (means === "touch" && this.#bounces(pixel)) || this.pick(square, means),
      hover: (square) => sameSquare(square, this.pointed) || this.point(square),
      look: (square) => this.#look(square),
      grab: (square) => this.#grab(square),
      drop: (square, means) => this.#drop(square, means),
      cancel: () => this.cancel(),
    });
    part("match").addEventListener("click", ({ target }) => {
      const id = target.closest("[data-piece]")?.dataset.piece;
      if (id) this.choose(id);
    });
    surface.addEventListener("draw", () => this.#refresh());
    surface.addEventListener("position", () => this.#afterStep());
    surface.addEventListener("suggestion", () => this.announceChoice());
    surface.addEventListener("camera", () => this.card.pinned || this.card.close());
  }

  /** Shows what is on a square and what acting on it would do. A pinned card stays, unless `unpin`. */
  point(square, unpin = false) {
    if (this.card.pinned && !unpin) return;
    const { surface } = this;
    const targets = surface.targetsOn(square);
    const pieces = surface.acting ? [] : surface.board.pieces.on(square);
    const yields = this.#readyAllies(square, targets).length > 0;
    this.pointed = square;
    this.#offerAgain = null;
    this.card.close();
    surface.board.point(square, targets[0]);
    part("board").classList.toggle("board--live", targets.length > 0 || pieces.some(({ id }) => surface.isReady(id)));
    if (square) this.card.open(square, glance(targets, pieces, yields), this.#chosen?.at);
  }

  /** A square in words, for a screen reader. @param {Square} square */
  describe(square) {
    const { skin, scene, offers, board } = this.surface;
    const shades = (offers.shades ?? []).filter(({ squares }) => squares.some((at) => sameSquare(at, square)));
    const phrases = [
      squareName(square),
      ...board.pieces.on(square).map(({ name, description }) => `${name}, ${description}`),
      skin.describe(square, scene.position),
      ...this.surface.targetsOn(square).flatMap(({ label, details = [] }) => [label, ...details]),
      ...shades.map(({ label }) => label),
    ];
    return sentences(phrases);
  }

  /**
   * @param {Square | null} square
   * @param {Means} means
   */
  pick(square, means) {
    const { surface } = this;
    this.#byTouch = means === "touch";
    const pieces = this.#piecesOn(square);
    if (surface.acting) return this.choose(pieces[0]?.id ?? null);
    const targets = surface.targetsOn(square);
    const again = sameSquare(square, this.card.pinned);
    const allies = means === "mouse" || means === "touch" ? this.#readyAllies(square, targets) : [];
    this.point(square, true);

    // A player who turns from a piece that the page chose did not mean to stack it on this one.
    const mightStack = means === "touch" && surface.chosenByHand;
    if (allies.length === 1 && pieces.length === 1) return this.#switchTo(allies[0], mightStack ? targets : []);
    const rivals =
      means === "shift" ? [] : pieces.filter(({ id }) => surface.isReady(id) && id !== surface.scene.selected);
    if (targets.length === 1 && !rivals.length && (again || !needsConfirming(targets[0], means)))
      return this.#commit(targets[0]);
    if (targets.length) return this.#offer(square, rivals, means);
    const reason = square && !rivals.length && surface.offers.whyNot?.(square);
    if (reason && !sameSquare(square, this.#chosen?.at)) return complain(reason);
    if (pieces.length > 1) return this.#offer(square, pieces, means);
    const meant = pieces[0]?.id ?? (means === "touch" ? this.#nearMiss(square) : null);
    // A finger that only missed the marks keeps its piece.
    if (!meant && means === "touch" && surface.isReady(surface.scene.selected)) return;
    this.choose(meant);
    if (means === "touch" && !surface.isReady(surface.scene.selected)) this.point(square);
  }

  /** Chooses a piece, or lets go of it if the player had already chosen it. @param {string | null} id */
  choose(id) {
    const { surface } = this;
    if (surface.acting) {
      this.#waiting = id;
      return surface.stage.hurry();
    }
    this.point(null, true);
    const letsGo = id === surface.scene.selected && surface.chosenByHand && id !== surface.offers.suggested;
    surface.chosenByHand = !letsGo;
    surface.change({ selected: letsGo ? null : id });
    this.announceChoice();
  }

  announceChoice() {
    const { surface } = this;
    const piece = this.#chosen;
    if (!piece) return;
    const { description, details = [] } = piece;
    const prompt = surface.scene.legal.length ? surface.offers.prompt : "";
    announce(sentences([`${piece.name} on ${squareName(piece.at)}`, description, ...details, prompt]));
  }

  cancel() {
    if (this.card.pinned) this.point(this.pointed, true);
    else this.surface.change({ selected: null, tool: null });
  }

  get #chosen() {
    return this.surface.board.pieces.find(this.surface.scene.selected)?.piece;
  }

  #piecesOn(square) {
    return this.surface.board.pieces.on(square).filter(({ fixture }) => !fixture);
  }

  /** A click on another ready piece chooses it. Stacking on it is the rarer wish, so that takes a little more. */
  #readyAllies(square, targets) {
    if (!targets.length || targets.some(({ kind }) => kind === "give" || kind === "attack")) return [];
    return this.#piecesOn(square).filter(({ id }) => this.surface.isReady(id) && id !== this.surface.scene.selected);
  }

  #switchTo(ally, alternatives) {
    const mover = this.#chosen?.name;
    this.choose(ally.id);
    const entries = alternatives.map((target) => ({
      heading: `Instead, ${mover}: ${target.label}`,
      lines: target.details,
      press: () => this.#commit(target),
    }));
    if (entries.length)
      this.card.open(ally.at, [{ heading: `${ally.name} is chosen. Tap a marked square.` }, ...entries]);
  }

  #offer(square, pieces, means) {
    const targets = this.surface.targetsOn(square);
    const entries = [
      ...targets.map((target) => ({ ...targetEntry(target), primary: true, press: () => this.#commit(target) })),
      ...pieces.map(({ id, name, description }) => ({
        heading: `Choose ${name}`,
        lines: [capital(description)],
        press: () => (id === this.surface.scene.selected ? this.point(null, true) : this.choose(id)),
      })),
    ];
    this.#offerAgain = () => this.#offer(square, pieces, null);
    this.card.open(square, entries, this.#chosen?.at);
    if (means === "key") this.card.focus();
  }

  #commit(target) {
    this.point(null, true);
    this.#lastTap.acted = true;
    this.send(target.action);
  }

  #bounces(pixel) {
    const { pixel: last, time, acted } = this.#lastTap;
    if (acted && performance.now() - time < BOUNCE_MS && gap(pixel, last) < BOUNCE_PX) return true;
    this.#lastTap = { pixel, time: performance.now(), acted: false };
    return false;
  }

  /** A finger's way to hover. */
  #look(square) {
    if (sameSquare(square, this.pointed) && !this.card.element.hidden) return;
    const targets = this.surface.targetsOn(square);
    this.#byTouch = true;
    this.point(square, true);
    if (targets.length) this.card.open(square, targets.map(targetEntry), this.#chosen?.at);
  }

  #drop(square, means) {
    const targets = this.surface.targetsOn(square);
    this.#byTouch = means === "touch";
    if (targets.length === 1 && !needsConfirming(targets[0], means)) return this.#commit(targets[0]);
    this.point(targets.length ? square : null, true);
    if (targets.length) this.#offer(square, [], means);
    else this.surface.framing.follow();
  }

  /** Fingers are wider than small squares, so a tap beside a ready piece counts. */
  #nearMiss(square) {
    if (!square || this.surface.scene.selected) return null;
    const near = ({ at }) => Math.abs(at[0] - square[0]) + Math.abs(at[1] - square[1]) === 1;
    const ready = (this.surface.offers.ready ?? []).map((id) => this.surface.board.pieces.find(id)?.piece);
    return ready.find((piece) => piece && near(piece))?.id ?? null;
  }

  #grab(square) {
    const piece = this.#piecesOn(square).find(({ id }) => this.surface.isReady(id));
    if (!piece || this.surface.acting) return undefined;
    this.point(null, true);
    if (piece.id !== this.surface.scene.selected) this.choose(piece.id);
    return piece.id;
  }

  /** Advice arrives a moment after the position, so a card that is already open gains its odds. */
  #refresh() {
    const { pinned } = this.card;
    if (this.#offerAgain && this.surface.targetsOn(pinned).length) {
      this.surface.board.point(pinned, this.surface.targetsOn(pinned)[0]);
      this.#offerAgain();
    } else if (!pinned || this.surface.acting) {
      this.point(this.pointed, true);
    }
  }

  #afterStep() {
    const waiting = this.#waiting;
    this.#waiting = null;
    // A mouse still rests on its square, but a finger has gone.
    if (this.card.pinned || this.#byTouch) this.point(null, true);
    if (waiting && waiting !== this.surface.scene.selected) this.choose(waiting);
  }
}

/** The keys have already read the square out, and a mouse has shown its card. @param {Means} means */
function needsConfirming({ undoable }, means) {
  return means === "touch" ? !undoable : means !== "key" && undoable === false;
}

const sentences = (phrases) =>
  phrases
    .filter(Boolean)
    .map((phrase) => capital(/[.!?]$/.test(phrase) ? phrase : `${phrase}.`))
    .join(" ");
