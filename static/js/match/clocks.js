/** The two clocks. The server keeps the time: these count down from its last word. */

import { counted, SIDES } from "../board/words.js";
import { part } from "./page.js";

const LOW_MS = 30_000;
const LOW_OVER_DAYS_MS = 3_600_000;
const TIME_OF_DAY = new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit" });
// Every time zone is a whole number of quarter hours from UTC. Rounding to them hides a device's clock being a bit out.
const QUARTER_HOUR_MS = 900_000;

/** @param {number} instant */
const timeOfDay = (instant) => TIME_OF_DAY.format(Math.round(instant / QUARTER_HOUR_MS) * QUARTER_HOUR_MS);

/** Leaves unchanged text alone, so that it can be selected and is not read out again. */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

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

  /** @param {{running: string, blue: number, red: number, pauses?: [number, number][]} | null} clock */
  set(clock) {
    this.#clock = clock;
    this.#setAt = Date.now();
    for (const side of SIDES) {
      part(`clock-${side}`).hidden = !clock;
      if (!clock) part(`pause-${side}`).hidden = true;
    }
    if (clock) this.#draw();
  }

  #draw() {
    const elapsed = Date.now() - this.#setAt;
    const pauses = this.#clock.pauses ?? [];
    const stoodStill = pauses.reduce((sum, [begins, ends]) => sum + Math.max(0, Math.min(ends, elapsed) - begins), 0);
    const pause = pauses.find(([, ends]) => elapsed < ends);
    const paused = Boolean(pause) && pause[0] <= elapsed;
    for (const side of SIDES) {
      const toAct = side === this.#clock.running;
      const left = Math.max(0, this.#clock[side] - (toAct ? elapsed - stoodStill : 0));
      const face = part(`clock-${side}`);
      write(face, reading(left));
      face.classList.toggle("seat__clock--running", toAct && !paused);
      face.classList.toggle("seat__clock--paused", toAct && paused);
      face.classList.toggle("seat__clock--low", left < (this.#clock.kind === "live" ? LOW_MS : LOW_OVER_DAYS_MS));
      const note = part(`pause-${side}`);
      note.hidden = !(toAct && pause);
      if (!note.hidden) write(note, this.#pauseInWords(pause, paused));
    }
  }

  /** In the viewer's own time zone, which need not be the one that the quiet hours were set in. */
  #pauseInWords([begins, ends], paused) {
    const [from, until] = [begins, ends].map((offset) => timeOfDay(this.#setAt + offset));
    return paused ? `Paused until ${until} your time` : `Pauses ${from}–${until} your time`;
  }
}
