// @ts-check
/**
 * Keeps the screen on. Over plain HTTP there is no wake lock, so a clear, silent video plays instead: a phone stays
 * awake for a video that fills its screen.
 */

import { html } from "../board/dom.js";

const FRAME_MS = 1000;

export class Awake {
  #wanted = false;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  #lock = null;
  /** @type {HTMLVideoElement | null} */
  #video = null;

  constructor() {
    // Either way is lost while the page is hidden, and some browsers grant it only after a tap.
    document.addEventListener("visibilitychange", () => this.#apply());
    document.addEventListener("click", () => this.#apply());
  }

  /** @param {boolean} wanted */
  want(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#apply();
  }

  async #apply() {
    const held = await this.#lock;
    if (!this.#wanted || document.hidden) {
      this.#video?.pause();
      await held?.release();
      return;
    }
    if (held && !held.released) return;
    // eslint-disable-next-line no-restricted-properties, compat/compat -- the video serves where it is missing
    this.#lock = "wakeLock" in navigator ? navigator.wakeLock.request("screen").catch(() => null) : null;
    if (await this.#lock) return;
    this.#video ??= clearVideo();
    await this.#video.play().catch(() => undefined);
  }
}

function clearVideo() {
  const canvas = /** @type {HTMLCanvasElement} */ (html("canvas", { width: 16, height: 16 }));
  const attributes = { class: "keep-awake", playsinline: true, "aria-hidden": true, disablepictureinpicture: true };
  const video = /** @type {HTMLVideoElement} */ (html("video", attributes));
  const paint = () => canvas.getContext("2d")?.fillRect(0, 0, 16, 16);
  paint();
  video.muted = true;
  video.srcObject = canvas.captureStream();
  setInterval(paint, FRAME_MS);
  document.body.prepend(video);
  return video;
}
