// @ts-check
/** A board that opened by itself may have nobody in front of it, and a player who is not there must not lose on time. */

const SIGNS_OF_LIFE = ["pointermove", "pointerdown", "keydown"];

/** @param {() => Promise<boolean>} report Tells the server, and resolves to whether it heard. */
export function reportArrival(report) {
  const listening = new AbortController();

  /** @param {Event} event */
  async function noticed(event) {
    // Browsers also send a "move" when a page appears under a mouse that is lying still.
    if (event.type === "pointermove" && event instanceof PointerEvent && !event.movementX && !event.movementY) return;
    listening.abort();
    if (!(await report())) setTimeout(() => reportArrival(report), 1000);
  }

  for (const sign of SIGNS_OF_LIFE) addEventListener(sign, noticed, { signal: listening.signal });
}
