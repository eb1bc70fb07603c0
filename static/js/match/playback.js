/**
 * Plays a match's frames onto the surface, a step at a time. Following a live match, catching up on one and replaying one differ
 * only in where it starts and stops.
 */

import { Animator } from "./animate.js";
import { publish } from "./page.js";

const END = Number.POSITIVE_INFINITY;
const LONGEST_BACKLOG = 60;
const READING_MS = 900;

/** Sends "change" whenever it moves or is told to. */
export class Playback extends EventTarget {
  /** True while the viewer is looking back through the match. */
  reviewing = false;
  /** True while it plays what happened in the viewer's absence. */
  recapping = false;
  #until = END;
  #cutTo = null;
  #running = false;

  /**
   * @param {import("./surface.js").Surface} surface
   * @param {import("./frames.js").Frames} frames
   * @param {() => void} onCaughtUp Called with the latest step on show.
   */
  constructor(surface, frames, onCaughtUp) {
    super();
    this.surface = surface;
    this.frames = frames;
    this.onCaughtUp = onCaughtUp;
    this.animator = new Animator(surface);
    this.shown = frames.last;
    surface.show(this.shown.position);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && !this.reviewing && this.#backlog > 1) this.recap(this.index);
      else this.run();
    });
  }

  get index() {
    return this.frames.indexAt(this.shown.seq);
  }

  /** Where it will stop, which may be ahead of what is on show. */
  get goal() {
    return this.playing ? this.index : this.frames.indexAt(this.#until);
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
    this.#direct({ reviewing: true }, this.#frame(this.index + Number(this.surface.acting)).seq);
  }

  /** Plays from this frame up to the present. @param {number} index */
  recap(index) {
    this.#direct({ recapping: true }, END, this.#frame(Math.max(index, this.frames.list.length - LONGEST_BACKLOG)));
  }

  present() {
    this.#direct({}, END, this.frames.last);
  }

  /** Call when earlier frames have been added. */
  recount() {
    this.#changed();
  }

  /** Shows whatever is due. A hidden tab waits, so that its viewer misses nothing. */
  async run() {
    if (this.#running) return;
    this.#running = true;
    try {
      while (!document.hidden && (this.#cutTo || this.#due())) await this.#advance();
    } finally {
      this.#running = false;
      this.surface.stage.hurried = false;
    }
    if (this.playing && !this.#backlog && !document.hidden) {
      this.reviewing = this.recapping = false;
      this.onCaughtUp();
    }
    this.#changed();
  }

  get #backlog() {
    return this.frames.list.length - 1 - this.index;
  }

  #frame(index) {
    return this.frames.list[Math.min(Math.max(index, 0), this.frames.list.length - 1)];
  }

  #direct({ reviewing = false, recapping = false }, until, cutTo = null) {
    Object.assign(this, { reviewing, recapping });
    this.#until = until;
    this.#cutTo = cutTo;
    if (reviewing || recapping) this.surface.framing.drawBack();
    if (this.#running) this.surface.stage.hurry();
    this.#changed();
    this.run();
  }

  #due() {
    const takenBack = this.#frame(this.index).seq !== this.shown.seq;
    return takenBack || (this.#backlog > 0 && this.#frame(this.index + 1).seq <= this.#until);
  }

  async #advance() {
    const { stage } = this.surface;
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
    await this.animator.tell(next).catch(reportError);
    this.#show(next);
  }

  #show(frame) {
    this.shown = frame;
    this.surface.show(frame.position);
    publish("step", { frame, reviewing: this.reviewing });
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
