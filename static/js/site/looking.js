// @ts-check
/** Tells the site which page the player has in front of them, so that no notice says what they can see. */

const REPEAT_MS = 15_000;
// A page that is left showing on an empty desk must not keep notices from its player's phone.
const IDLE_MS = 90_000;

/** @param {{send: (message: object) => boolean}} connection */
export function reportLooking(connection) {
  let stirredAt = Date.now();
  const report = () => {
    const isLooking = !document.hidden && Date.now() - stirredAt < IDLE_MS;
    connection.send({ type: "looking", path: isLooking ? location.pathname : null });
  };
  const stir = () => {
    stirredAt = Date.now();
  };
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    addEventListener(type, stir, { capture: true, passive: true });
  }
  document.addEventListener("visibilitychange", stir);
  document.addEventListener("visibilitychange", report);
  document.addEventListener("personal:signed_in", report);
  setInterval(report, REPEAT_MS);
}
