/** Sorts raw pointer events into taps, hovers, drags of a piece, pans and pinches. */

const DRAG_AFTER_PX = 8;

/** @typedef {import("./contract.js").Square} Square */

/**
 * @param {import("./board.js").Board} board
 * @param {object} handlers
 * @param {(square: Square | null, means: "mouse" | "shift" | "touch") => void} handlers.tap
 * @param {(square: Square | null) => void} handlers.hover
 * @param {(square: Square | null) => boolean} handlers.grab Whether a drag from here carries a piece.
 * @param {(square: Square | null) => void} handlers.drop
 * @param {() => void} handlers.cancel
 */
export function watchPointer(board, { tap, hover, grab, drop, cancel }) {
  const { picture, camera } = board;
  const pressed = new Map();
  /** @type {"tap" | "repeat" | "carry" | "pan"} */
  let gesture = "tap";
  let origin = [0, 0];

  picture.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    picture.setPointerCapture(event.pointerId);
    origin = pixel(event);
    pressed.set(event.pointerId, origin);
    gesture = pressed.size > 1 ? "pan" : "tap";
  });

  // The second half of a double click does nothing, or it would fire the next gun at the same target.
  picture.addEventListener("mousedown", ({ detail }) => {
    if (detail > 1) gesture = "repeat";
  });

  picture.addEventListener("pointermove", (event) => {
    const mouse = event.pointerType === "mouse";
    const held = pressed.has(event.pointerId);
    if (held && ["tap", "repeat"].includes(gesture) && gap(origin, pixel(event)) > DRAG_AFTER_PX) {
      gesture = mouse && grab(board.squareUnder(origin)) ? "carry" : "pan";
    }
    if (held && gesture === "pan") follow(event);
    else if (mouse) hover(board.squareUnder(pixel(event)));
  });

  picture.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId)) return;
    if (gesture === "tap") tap(board.squareUnder(origin), means(event));
    if (gesture === "carry") drop(board.squareUnder(pixel(event)));
  });

  picture.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  picture.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hover(null));
  // A tap has been dealt with by now. The click that would follow could land on a card that has just opened.
  picture.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  picture.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    cancel();
  });

  picture.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
      camera.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pixel(event));
    },
    { passive: false },
  );

  function follow(event) {
    const [was, now] = [pressed.get(event.pointerId), pixel(event)];
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    pressed.set(event.pointerId, now);
    // A pinch is a zoom about the finger that did not move, which also carries the board along with both.
    if (other) camera.zoomBy(gap(now, other) / Math.max(1, gap(was, other)), other);
    else camera.panBy([now[0] - was[0], now[1] - was[1]]);
  }
}

const pixel = (event) => [event.clientX, event.clientY];
const means = (event) => (event.pointerType !== "mouse" ? "touch" : event.shiftKey ? "shift" : "mouse");
const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
