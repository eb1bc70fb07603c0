// @ts-check
/** A board that opened by itself may have nobody in front of it, and a player who is not there must not lose on time. */

const SIGNS_OF_LIFE = ["pointermove", "pointerdown", "keydown"];

/** @param {() => Promise<boolean>} report Tells the server, and resolves to whether it heard. */
export async function reportArrival(report) {
  // The page before the match has the same id in its address, and comes here by itself when the match starts.
  const sentHere = document.referrer.endsWith(location.pathname.replace("/matches/", "/play/"));
  if (sentHere || document.hidden) await signOfLife();
  while (!(await report())) {
    await new Promise((resolve) => setTimeout(resolve, 2000));
    await signOfLife();
  }
}

/** @returns {Promise<void>} */
function signOfLife() {
  const listening = new AbortController();
  return new Promise((resolve) => {
    /** @param {Event} event */
    function noticed(event) {
      // Browsers also send a "move" when a page appears under a mouse that is lying still.
      // eslint-disable-next-line no-restricted-properties -- a phone has no mouse, and a touch is a sign of its own
      if (event.type === "pointermove" && event instanceof PointerEvent && !event.movementX && !event.movementY) return;
      listening.abort();
      resolve();
    }
    for (const sign of SIGNS_OF_LIFE) addEventListener(sign, noticed, { signal: listening.signal });
  });
}
