/** The card beside a square. It follows a mouse or the keyboard's cursor, or is pinned open with buttons. */

import { fill, html } from "../board/dom.js";
import { capital } from "../board/words.js";
import { button, part } from "./page.js";
import { shieldButtons } from "./shield.js";

const SHIELD_MS = 1200;

/** @typedef {{heading: string, lines?: string[], press?: () => void, primary?: boolean}} Entry */

/** @type {(target: import("../board/contract.js").Target) => Entry} */
export const targetEntry = ({ label, details }) => ({ heading: label, lines: details });

/**
 * What to say about a square that is only being pointed at.
 * @param {import("../board/contract.js").Target[]} targets
 * @param {import("../board/contract.js").Piece[]} pieces
 * @param {boolean} yields Whether a plain click would choose the piece there, rather than act.
 * @returns {Entry[]}
 */
export function glance(targets, pieces, yields) {
  const about = pieces.map(({ name, description, details = [] }) => ({
    heading: name,
    lines: [capital(description), ...(pieces.length > 2 || yields ? [] : details)],
  }));
  if (yields) return [...about, ...targets.map(({ label }) => ({ heading: `Shift-click: ${label}` }))];
  // The path says all there is to say about a quiet move, and a card would only hide the board.
  const notable = targets.filter(({ kind, details = [] }) => kind !== "move" || details.length > 1);
  return targets.length ? notable.map(targetEntry) : about;
}

export class Card {
  element = part("card");
  /** The square it is pinned to. @type {import("../board/contract.js").Square | null} */
  pinned = null;

  /**
   * @param {import("../board/board.js").Board} board
   * @param {() => void} onCancel
   */
  constructor(board, onCancel) {
    this.board = board;
    this.onCancel = onCancel;
    // On a phone it lies over the buttons, so a tap must put it away rather than fall through.
    this.element.addEventListener("click", ({ target }) => this.pinned || target.closest("button") || onCancel());
    // A second tap that was meant for the card must not press the button that the card was covering.
    this.element.addEventListener(
      "pointerup",
      ({ pointerType }) => pointerType === "touch" && shieldButtons(SHIELD_MS),
    );
  }

  /**
   * @param {import("../board/contract.js").Square} square
   * @param {Entry[]} entries If any can be pressed, the card is pinned.
   * @param {import("../board/contract.js").Square} [avoid] It opens on the side away from this square.
   */
  open(square, entries, avoid) {
    const pinned = entries.some(({ press }) => press);
    const cancel = pinned && button({ class: "quiet small", "data-key": "cancel" }, this.onCancel, "Cancel");
    this.pinned = pinned ? square : null;
    this.element.hidden = !entries.length;
    this.element.classList.toggle("square-card--pinned", pinned);
    fill(this.element, entries.map(drawEntry), cancel);
    this.#place(square, avoid);
  }

  close() {
    if (this.element.contains(document.activeElement)) part("board").focus({ preventScroll: true });
    this.pinned = null;
    this.element.hidden = true;
  }

  focus() {
    this.element.querySelector("button")?.focus({ preventScroll: true });
  }

  #place(square, avoid) {
    const [x, y] = this.board.pixelOf(square);
    const gap = this.board.camera.squarePixels * 0.5 + 14;
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const [fromX, fromY] = avoid ? this.board.pixelOf(avoid) : [x, y];
    const beside = [fromX > x ? x - gap - width : x + gap, y - height / 2];
    const upright = [y - gap - height, y + gap].map((top) => [x - width / 2, top]);
    const fits = ([, top]) => top >= 0 && top + height <= innerHeight;
    const roomBeside = beside[0] >= 0 && beside[0] + width <= innerWidth;
    const [left, top] = (!roomBeside && (fromY < y ? upright.reverse() : upright).find(fits)) || beside;
    this.element.style.setProperty("--left", `${Math.max(4, Math.min(left, innerWidth - width - 4))}px`);
    this.element.style.setProperty("--top", `${Math.max(4, Math.min(top, innerHeight - height - 4))}px`);
  }
}

function drawEntry({ heading, lines = [], press, primary }, index) {
  const id = `card-lines-${index}`;
  const attributes = { class: primary ? "primary" : "", "aria-describedby": id, "data-key": id };
  return html(
    "div",
    { class: "square-card__entry" },
    press ? button(attributes, press, heading) : html("strong", {}, heading),
    html(
      "div",
      { id },
      lines.map((line) => html("p", {}, line)),
    ),
  );
}
