/** The two clocks. The server keeps the time: these count down from its last word. */

import { counted, SIDES } from "../board/words.js";
import { part } from "./page.js";

const LOW_MS = 30_000;

/** @param {number} milliseconds */
function reading(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [days, hours, minutes] = [seconds / 86_400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return `${counted(days, "day")}${hours ? ` ${hours} h` : ""}`;
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Clocks {
  #clock = null;
  #setAt = 0;

  constructor() {
    setInterval(() => this.#clock && this.#draw(), 250);
  }

  /** @param {{running: string, blue: number, red: number} | null} clock */
  set(clock) {
    this.#clock = clock;
    this.#setAt = Date.now();
    for (const side of SIDES) part(`clock-${side}`).hidden = !clock;
    if (clock) this.#draw();
  }

  #draw() {
    for (const side of SIDES) {
      const running = side === this.#clock.running;
      const left = Math.max(0, this.#clock[side] - (running ? Date.now() - this.#setAt : 0));
      const face = part(`clock-${side}`);
      if (face.textContent !== reading(left)) face.textContent = reading(left);
      face.classList.toggle("seat__clock--running", running);
      face.classList.toggle("seat__clock--low", left < LOW_MS);
    }
  }
}
