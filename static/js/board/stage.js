/** The animations that a skin acts events out with. See `Stage` in contract.js. */

import { fill, html, svg } from "./dom.js";
import { CELL, sameSquare } from "./grid.js";
import { BLAST, drawLine } from "./marks.js";
import { confetti, drawRays, drawRemains, scraps } from "./moments.js";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// How long something that would have moved stands still instead, for those who want less motion.
const STILL_MS = 2000;
const MOST_STILL_WORDS = 3;
const CHEER_MS = 1400;

export class Stage {
  /** Above 1 while steps are queueing up. */
  speed = 1;
  /** While true, everything finishes at once. */
  hurried = false;
  #running = new Set();
  #hush;

  /**
   * @param {import("./board.js").Board} board
   * @param {(sound: string) => void} sound
   */
  constructor(board, sound) {
    this.board = board;
    this.sound = (name) => this.#unseen || sound(name);
    // A hidden tab stops its animations, which would stall every step behind them.
    document.addEventListener("visibilitychange", () => this.#finishAll());
  }

  get still() {
    return this.#unseen || reducedMotion.matches;
  }

  get #unseen() {
    return this.hurried || document.hidden;
  }

  hurry() {
    this.hurried = true;
    this.#finishAll();
  }

  clearTrails() {
    fill(this.board.trails);
  }

  where(id) {
    return this.board.pieces.find(id)?.piece.at ?? null;
  }

  async walk(id, path) {
    const { pieces, grid, trails } = this.board;
    const drawn = pieces.find(id);
    if (!drawn || !path.length) return;
    const squares = sameSquare(path[0], drawn.piece.at) ? path : [drawn.piece.at, ...path];
    const frames = squares.map((square) => ({ transform: pieces.transform(square) }));
    drawn.piece = { ...drawn.piece, at: squares.at(-1) };
    drawn.element.style.transform = frames.at(-1).transform;
    pieces.element.append(drawn.element);
    trails.append(drawLine(grid, squares, `trail trail--${drawn.piece.side}`));
    this.board.reveal(drawn.piece.at);
    await this.animate(drawn.element, frames, 100 + 65 * squares.length, "ease-in-out");
    this.sound("step");
  }

  async shoot(from, to, hit) {
    const { grid, trails } = this.board;
    const [start, aim] = [grid.centre(from), grid.centre(to)];
    const length = Math.hypot(aim[0] - start[0], aim[1] - start[1]) || 1;
    const [alongX, alongY] = aim.map((units, axis) => (units - start[axis]) / length);
    const end = hit ? aim : [aim[0] + 70 * alongX - 55 * alongY, aim[1] + 70 * alongY + 55 * alongX];
    trails.append(drawLine(grid, [from, to], "trail trail--shot"));
    this.board.reveal(to);
    this.sound("shot");
    const tracer = svg("path", { class: "effect__tracer", d: `M${start}L${end}`, pathLength: 100 });
    await this.#flash(tracer, [{ strokeDashoffset: 35 }, { strokeDashoffset: -100 }], 340, "linear");
  }

  async lunge(id, towards) {
    const drawn = this.board.pieces.find(id);
    if (!drawn) return;
    const [from, to] = [drawn.piece.at, towards].map((square) => this.board.grid.centre(square));
    const thrust = `translate(${(to[0] - from[0]) * 0.45}px, ${(to[1] - from[1]) * 0.45}px)`;
    this.board.reveal(towards);
    await this.animate(drawn.art, [{ transform: "none" }, { transform: thrust }, { transform: "none" }], 280);
  }

  async burst(at, radius = 0) {
    const size = 1.3 + 2 * radius;
    const frames = { transform: ["scale(0.2)", `scale(${size})`, `scale(${size * 1.1})`], opacity: [1, 0.85, 0] };
    this.sound("hit");
    if (this.still) return this.#stand(svg("path", { class: "effect__blast effect__blast--still", d: BLAST }), at);
    await this.#flash(svg("path", { class: "effect__blast", d: BLAST }), frames, 320 + 90 * radius, "ease-out", at);
  }

  async float(at, text, tone = "plain") {
    const rise = [-0.2, -0.55, -0.65, -0.8].map((squares) => `translateY(${squares * CELL}px)`);
    const words = svg("text", { class: `effect__words effect__words--${tone}` }, text);
    this.board.reveal(at);
    if (this.still) return this.#standWords(words, at);
    // The words linger while the next thing happens.
    this.#flash(words, { transform: rise, opacity: [0.4, 1, 1, 0] }, 1300, "linear", at);
    await this.pause(260);
  }

  async vanish(id) {
    const drawn = this.board.pieces.find(id);
    if (!drawn) return;
    await this.animate(drawn.art, { transform: ["none", "rotate(80deg) scale(0.2)"], opacity: [1, 0] }, 380, "ease-in");
    drawn.element.remove();
  }

  recoil(id, from) {
    const drawn = this.board.pieces.find(id);
    if (!drawn) return;
    const [x, y] = this.board.grid.centre(drawn.piece.at);
    const [fromX, fromY] = from ? this.board.grid.centre(from) : [x, y - 1];
    const push = 26 / (Math.hypot(x - fromX, y - fromY) || 1);
    const knocked = `translate(${(x - fromX) * push}px, ${(y - fromY) * push}px) rotate(${x < fromX ? -16 : 16}deg)`;
    const frames = [{ transform: "none" }, { transform: knocked, offset: 0.2 }, { transform: "none" }];
    this.animate(drawn.art, frames, 380, "ease-out");
  }

  async destroy(id) {
    const drawn = this.board.pieces.find(id);
    if (!drawn) return;
    const { at, side = "card" } = drawn.piece;
    this.board.trails.append(svg("g", { transform: this.board.grid.translate(at) }, drawRemains(side)));
    this.sound("kill");
    this.#cheer();
    this.#scatter(scraps(side), 750, at);
    this.animate(this.board.picture, { translate: ["0", "-4px 2px", "4px -2px", "-2px 1px", "0"] }, 240, "linear");
    await this.animate(drawn.art, { transform: ["scale(1.2)", "rotate(50deg) scale(0.3)"], opacity: [1, 0] }, 300);
    drawn.element.remove();
  }

  celebrate(at, side, great = false) {
    const frames = { transform: ["scale(0.4)", `rotate(40deg) scale(${great ? 2.4 : 1.3})`], opacity: [1, 1, 0] };
    this.sound("capture");
    this.#cheer();
    if (this.still) return this.#stand(drawRays(side), at);
    this.#flash(drawRays(side), frames, 700, "ease-out", at);
    this.#scatter(confetti(side, great ? 32 : 10), great ? 1300 : 850, at);
  }

  async banner(text) {
    const banner = html("p", { class: "effect__banner", "aria-hidden": true }, text);
    this.board.picture.after(banner);
    const frames = { opacity: [0, 1, 1, 1, 1, 0], scale: [0.85, 1, 1, 1, 1, 1.05] };
    this.animate(banner, frames, 1100, "linear").then(() => banner.remove());
    await this.pause(500);
  }

  /** @param {number} milliseconds */
  pause(milliseconds) {
    return this.animate(this.board.effects, [], milliseconds);
  }

  /** A pause for reading, which those who want less motion get too. @param {number} milliseconds */
  async rest(milliseconds) {
    if (!this.hurried) await this.#play(this.board.effects, [], milliseconds);
  }

  async animate(element, frames, milliseconds, easing = "ease") {
    if (!this.still) await this.#play(element, frames, milliseconds, easing);
  }

  async #play(element, frames, milliseconds, easing) {
    const animation = element.animate(frames, { duration: milliseconds / this.speed, easing });
    this.#running.add(animation);
    await animation.finished;
    this.#running.delete(animation);
  }

  async #flash(element, frames, milliseconds, easing, at) {
    const holder = svg("g", { transform: at && this.board.grid.translate(at) }, element);
    this.board.effects.append(holder);
    await this.animate(element, frames, milliseconds, easing);
    holder.remove();
  }

  #scatter(flights, milliseconds, at) {
    if (this.still) return;
    for (const { element, frames } of flights) this.#flash(element, frames, milliseconds, "ease-out", at);
  }

  /** Leaves a drawing on a square for a while. Nothing waits for it. */
  #stand(element, at) {
    if (this.#unseen || !at) return;
    const holder = svg("g", { transform: this.board.grid.translate(at), "data-still": at }, element);
    // Words go on top, and drawings beneath them.
    this.board.effects[element.tagName === "text" ? "append" : "prepend"](holder);
    setTimeout(() => holder.remove(), STILL_MS);
  }

  /** With no motion a whole step arrives at once, so the words on one square pile up, with the latest lowest. */
  #standWords(words, at) {
    this.#stand(words, at);
    const pile = [...this.board.effects.querySelectorAll(`[data-still="${at}"] > text`)].reverse();
    pile.forEach((each, height) => {
      if (height < MOST_STILL_WORDS) each.setAttribute("y", (-0.4 - 0.55 * height) * CELL);
      else each.remove();
    });
  }

  /** A skin with a crowd shows this in its CSS. */
  #cheer() {
    if (this.#unseen) return;
    const { classList } = this.board.picture;
    classList.add("board__picture--cheering");
    clearTimeout(this.#hush);
    this.#hush = setTimeout(() => classList.remove("board__picture--cheering"), CHEER_MS);
  }

  #finishAll() {
    for (const animation of this.#running) animation.finish();
  }
}
