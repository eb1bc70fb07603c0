// @ts-check
/** A double tap counts once. Its second half would otherwise land on whatever has been drawn in the button's place. */

const TOO_SOON_MS = 400;
const SAME_SPOT_PX = 24;

export function ignoreDoubleTaps() {
  let last = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY };
  /** @param {MouseEvent} event */
  const sift = (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("button, a");
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT_PX;
    // A key's press has no `detail`, and no place.
    const repeated = event.detail > 0 && near && event.timeStamp - last.at < TOO_SOON_MS;
    if (repeated || pressed?.getAttribute("aria-disabled") === "true") {
      event.stopPropagation();
      event.preventDefault();
    } else if (pressed) {
      last = { x: event.clientX, y: event.clientY, at: event.timeStamp };
    }
  };
  document.addEventListener("click", sift, { capture: true });
}
