/**
 * Plays a film onto the table, a step at a time. Following a live match, catching up on one and replaying one differ
 * only in where it starts and stops.
 */

import { Narrator } from "./narrator.js";

const END = Number.POSITIVE_INFINITY;
const LONGEST_BACKLOG = 60;
const READING_MS = 900;

/** Sends "change" whenever it moves or is told to. */
export class Projector extends EventTarget {
  /** True while the viewer is looking back through the match. */
  reviewing = false;
  /** True while it plays what happened in the viewer's absence. */
  recapping = false;
  #until = END;
  #cutTo = null;
  #running = false;

  /**
   * @param {import("./table.js").Table} table
   * @param {import("./film.js").Film} film
   * @param {() => void} onCaughtUp Called with the latest step on show.
   */
  constructor(table, film, onCaughtUp) {
    super();
    this.table = table;
    this.film = film;
    this.onCaughtUp = onCaughtUp;
    this.narrator = new Narrator(table);
    this.shown = film.last;
    table.show(this.shown.position);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && !this.reviewing && this.#backlog > 1) this.recap(this.index);
      else this.run();
    });
  }

  get index() {
    return this.film.indexAt(this.shown.seq);
  }

  /** Where it will stop, which may be ahead of what is on show. */
  get goal() {
    return this.playing ? this.index : this.film.indexAt(this.#until);
  }

  get playing() {
    return this.#until === END;
  }

  /** @param {number} index */
  jump(index) {
    const frame = this.#frame(index);
    this.#direct({ reviewing: true }, frame.seq, frame);
  }

  forward() {
    this.#direct({ reviewing: true }, this.#frame(this.goal + 1).seq);
  }

  play() {
    this.#direct({ reviewing: true }, END, this.#backlog ? null : this.#frame(0));
  }

  pause() {
    this.#direct({ reviewing: true }, this.#frame(this.index + Number(this.table.acting)).seq);
  }

  /** Plays from this frame up to the present. @param {number} index */
  recap(index) {
    this.#direct({ recapping: true }, END, this.#frame(Math.max(index, this.film.frames.length - LONGEST_BACKLOG)));
  }

  present() {
    this.#direct({}, END, this.film.last);
  }

  /** Shows whatever is due. A hidden tab waits, so that its viewer misses nothing. */
  async run() {
    if (this.#running) return;
    this.#running = true;
    try {
      while (!document.hidden && (this.#cutTo || this.#due())) await this.#advance();
    } finally {
      this.#running = false;
      this.table.stage.hurried = false;
    }
    if (this.playing && !this.#backlog && !document.hidden) {
      this.reviewing = this.recapping = false;
      this.onCaughtUp();
    }
    this.#changed();
  }

  get #backlog() {
    return this.film.frames.length - 1 - this.index;
  }

  #frame(index) {
    return this.film.frames[Math.min(Math.max(index, 0), this.film.frames.length - 1)];
  }

  #direct({ reviewing = false, recapping = false }, until, cutTo = null) {
    Object.assign(this, { reviewing, recapping });
    this.#until = until;
    this.#cutTo = cutTo;
    if (this.#running) this.table.stage.hurry();
    this.#changed();
    this.run();
  }

  #due() {
    const takenBack = this.#frame(this.index).seq !== this.shown.seq;
    return takenBack || (this.#backlog > 0 && this.#frame(this.index + 1).seq <= this.#until);
  }

  async #advance() {
    const { stage } = this.table;
    const standing = this.#frame(this.index);
    const cut = this.#cutTo ?? (standing.seq === this.shown.seq ? null : standing);
    this.#cutTo = null;
    if (cut || this.reviewing) stage.hurried = false;
    if (cut) {
      stage.clearTrails();
      return this.#show(cut);
    }
    const next = this.#frame(this.index + 1);
    stage.speed = this.reviewing ? 1 : Math.min(1 + this.#backlog / 8, 2.5);
    if (this.playing && (this.reviewing || this.recapping)) await stage.rest(stage.still ? READING_MS : 200);
    // A fault in an animation must not stop the game.
    await this.narrator.tell(next).catch(reportError);
    this.#show(next);
  }

  #show(frame) {
    this.shown = frame;
    this.table.show(frame.position);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
