/** Playing by keys. A cursor stands in for the mouse, and each square it lands on is read out. */

import { sameSquare } from "../board/grid.js";
import { menuIsOpen } from "./menu.js";
import { announce, part } from "./page.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {import("./surface.js").Surface} surface
 * @param {import("./picker.js").Picker} picker
 */
export function watchKeys(surface, picker) {
  const { board } = surface;
  const boardElement = part("board");
  let cursor = board.grid.squareAt(board.grid.columns >> 1, board.grid.rows >> 1);

  function moveTo(square, aloud = true) {
    cursor = square;
    boardElement.focus({ preventScroll: true });
    board.reveal(square);
    picker.point(square, true);
    if (aloud) part("cursor-voice").textContent = picker.describe(square);
  }

  function stepThrough(squares, backwards, none) {
    const distinct = [...new Map(squares.map((square) => [String(square), square])).values()];
    const index = distinct.findIndex((square) => sameSquare(square, cursor));
    if (distinct.length) moveTo(following(distinct, index, backwards));
    else announce(none);
  }

  function nextPiece(backwards) {
    const ready = surface.offers.ready ?? [];
    if (!ready.length) return announce("None of your pieces can act now.");
    const id = following(ready, ready.indexOf(surface.scene.selected), backwards);
    if (id === surface.scene.selected) picker.announceChoice();
    else picker.choose(id);
    moveTo(board.pieces.find(id)?.piece.at ?? cursor, false);
  }

  const squaresOf = (things = []) => things.map(({ at }) => at);
  const letters = {
    n: nextPiece,
    t: (backwards) => stepThrough(squaresOf(surface.offers.targets), backwards, "No targets. Choose a piece first."),
    l: (backwards) =>
      stepThrough(squaresOf(surface.skin.pieces(surface.scene.position)), backwards, "The board is empty."),
    escape: () => picker.cancel(),
  };

  boardElement.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) {
      const [column, row] = board.grid.place(cursor).map((count, axis) => count + ARROWS[event.key][axis]);
      moveTo(board.grid.squareAt(column, row) ?? cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) picker.pick(cursor, "key");
    } else {
      return;
    }
    event.preventDefault();
  });

  // The arrows then start from the piece that the page has chosen.
  surface.addEventListener("suggestion", () => {
    cursor = board.pieces.find(surface.scene.selected)?.piece.at ?? cursor;
    if (boardElement.matches(":focus-visible")) picker.point(cursor, true);
  });

  boardElement.addEventListener("keyup", ({ key }) => key === "Tab" && moveTo(cursor));

  document.addEventListener("keydown", (event) => {
    if (!isShortcut(event)) return;
    const key = event.key.toLowerCase();
    const control = document.querySelector(`[data-shortcut~="${CSS.escape(key)}"]:not([hidden] *, [hidden])`);
    if (!Object.hasOwn(letters, key) && !control) return;
    event.preventDefault();
    if (surface.acting) surface.stage.hurry();
    if (Object.hasOwn(letters, key)) letters[key](event.shiftKey);
    else if (!event.repeat || key.startsWith("arrow")) control.click();
  });
}

function isShortcut(event) {
  const elsewhere = event.target.closest?.("input, textarea, select, dialog") || menuIsOpen();
  return Boolean(event.key) && !(elsewhere || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey);
}

/** The item after `index`, round and round. An index of -1 stands before the first and after the last. */
function following(items, index, backwards) {
  return items.at(backwards ? Math.max(index, 0) - 1 : (index + 1) % items.length);
}
