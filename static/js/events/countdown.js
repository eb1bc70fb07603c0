// @ts-check
/**
 * Counts a round down from the seconds that the server says are left. A phone whose own time is wrong, as on a network
 * with no internet, still agrees with the rest of the room.
 */

const LAST_MINUTES = 5 * 60;
/** When each countdown reaches zero, by this device's clock. @type {WeakMap<Element, number>} */
const endings = new WeakMap();

/** @param {number} seconds */
function inWords(seconds) {
  return seconds > 0 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "Time";
}

function tick() {
  const face = document.querySelector("[data-seconds]");
  if (!(face instanceof HTMLElement)) return;
  const given = Number(face.dataset.seconds);
  const ending = endings.get(face) ?? Date.now() + given * 1000;
  endings.set(face, ending);
  const left = "paused" in face.dataset ? given : Math.ceil((ending - Date.now()) / 1000);
  if (face.textContent !== inWords(left)) face.textContent = inWords(left);
  face.classList.toggle("soon", left <= LAST_MINUTES);
  face.classList.toggle("over", left <= 0);
}

export function runCountdown() {
  tick();
  setInterval(tick, 250);
  document.addEventListener("htmx:afterSwap", tick);
}
