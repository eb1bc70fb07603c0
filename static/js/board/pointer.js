/** Sorts raw pointer events into taps, hovers, long presses, drags of a piece, pans and pinches. */

// A finger rolls a little as it taps.
const DRAG_AFTER_PX = { mouse: 8, touch: 12 };
const LONG_PRESS_MS = 450;

/** @typedef {import("./contract.js").Square} Square */
/** @typedef {"mouse" | "shift" | "touch"} Means */

/**
 * @param {import("./board.js").Board} board
 * @param {object} handlers
 * @param {(square: Square | null, means: Means, pixel: number[]) => void} handlers.tap
 * @param {(square: Square | null) => void} handlers.hover
 * @param {(square: Square | null) => void} handlers.look A finger rests on the square, or slides on from there.
 * @param {(square: Square | null) => string | undefined} handlers.grab The piece that a drag from here carries.
 * @param {(square: Square | null, means: Means) => void} handlers.drop The square is null if the drag was broken off.
 * @param {() => void} handlers.cancel
 */
export function watchPointer(board, { tap, hover, look, grab, drop, cancel }) {
  const { picture, camera } = board;
  const pressed = new Map();
  /** @type {"tap" | "repeat" | "look" | "carry" | "pan"} */
  let gesture = "tap";
  let origin = [0, 0];
  /** The square as it was when pressed, since the camera can move before the finger lifts. */
  let start = null;
  let pressedAt = 0;
  let longPress;
  let byTouch = false;

  picture.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    picture.setPointerCapture(event.pointerId);
    putDown(null, event);
    origin = pixel(event);
    start = board.squareUnder(origin);
    pressedAt = event.timeStamp;
    byTouch = means(event) === "touch";
    pressed.set(event.pointerId, origin);
    gesture = pressed.size > 1 ? "pan" : "tap";
    clearTimeout(longPress);
    if (byTouch && gesture === "tap") longPress = setTimeout(beginLooking, LONG_PRESS_MS);
  });

  // The second half of a double click does nothing, or it would fire the next gun at the same target.
  picture.addEventListener("mousedown", ({ detail }) => {
    if (detail > 1) gesture = "repeat";
  });

  picture.addEventListener("pointermove", (event) => {
    const here = pixel(event);
    if (!pressed.has(event.pointerId)) return event.pointerType === "mouse" && hover(board.squareUnder(here));
    const undecided = ["tap", "repeat", "look"].includes(gesture);
    if (undecided && gap(origin, here) > DRAG_AFTER_PX[byTouch ? "touch" : "mouse"]) beginDragging();
    if (gesture === "pan") return follow(event);
    if (gesture === "look") return look(board.squareUnder(here));
    if (gesture !== "carry") return;
    pressed.set(event.pointerId, here);
    board.carryTo(here);
    hover(board.squareUnder(here));
  });

  picture.addEventListener("pointerup", (event) => {
    if (!release(event)) return;
    // A busy page can run the timer of a long press before it hears of a tap that was over in time.
    if (gesture === "look" && event.timeStamp - pressedAt < LONG_PRESS_MS) gesture = "tap";
    if (gesture === "tap") tap(start, means(event), origin);
    const { left, right, top, bottom } = picture.parentElement.getBoundingClientRect();
    const [x, y] = pixel(event);
    putDown(x >= left && x <= right && y >= top && y <= bottom ? board.squareUnder([x, y]) : null, event);
  });

  picture.addEventListener("pointercancel", (event) => release(event) && putDown(null, event));
  picture.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hover(null));
  // A tap has been dealt with by now. The click that would follow could land on a card that has just opened.
  picture.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  picture.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // Android asks for a menu at a long press, which is no wish to let go.
    if (byTouch && pressed.size) return;
    putDown(null, event);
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

  function beginLooking() {
    gesture = "look";
    look(start);
  }

  /** A drag carries a piece that can act, and from anywhere else it pans. */
  function beginDragging() {
    clearTimeout(longPress);
    camera.held = true;
    const piece = grab(start);
    if (piece) {
      gesture = "carry";
      board.lift(piece);
    } else if (gesture !== "look") {
      gesture = "pan";
    }
  }

  function release(event) {
    clearTimeout(longPress);
    const known = pressed.delete(event.pointerId);
    if (!pressed.size) camera.held = false;
    return known;
  }

  function putDown(square, event) {
    if (gesture !== "carry") return;
    gesture = "pan";
    board.lift(null);
    drop(square, means(event));
  }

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
export const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
