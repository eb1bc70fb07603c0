/** Acts a step out: for each event its dice, then the skin's animation, with its words read aloud. */

import { fill, html } from "../board/dom.js";
import { CELL } from "../board/grid.js";
import { announce, part } from "./page.js";

const TRAY_PX = 120;
const TUMBLE = { transform: ["translateY(-14px) rotate(-260deg) scale(0.5)", "none"], opacity: [0.2, 1] };

export class Animator {
  #actor = null;
  #fade;

  /** @param {import("./surface.js").Surface} surface */
  constructor(surface) {
    this.surface = surface;
  }

  /**
   * Leaves the surface for the caller to show the new position on.
   * @param {import("./frames.js").Frame} frame
   */
  async tell({ events }) {
    const { skin, stage, scene } = this.surface;
    const before = scene.position;
    if (before.turn !== this.#actor) stage.clearTrails();
    this.#actor = before.turn;
    this.surface.beginActing();
    for (const event of events) {
      announce(event.text);
      if (event.rolls?.length) await this.#roll(event);
      await skin.animate(event, stage, before);
      if (event.rolls?.length) await stage.pause(300);
    }
  }

  async #roll({ rolls, text }) {
    const { skin, stage } = this.surface;
    const tray = part("tray");
    const dice = rolls.map((roll) => skin.die(roll));
    fill(tray, html("span", { class: "dice" }, dice), html("p", {}, text));
    tray.hidden = false;
    this.#place(tray);
    clearTimeout(this.#fade);
    this.#fade = setTimeout(() => {
      tray.hidden = true;
    }, 2600);
    stage.sound("dice");
    await Promise.all(dice.map((die, index) => stage.animate(die, TUMBLE, 340 + 70 * index, "ease-out")));
  }

  /** The dice land beside the board if there is room, or else on the status, so that they never hide a square. */
  #place(tray) {
    const { camera, grid } = this.surface.board;
    const room = part("board").getBoundingClientRect().right - camera.toScreen([grid.columns * CELL, 0])[0];
    tray.dataset.place = room > TRAY_PX ? "beside" : "status";
    tray.style.setProperty("--room", `${room}px`);
  }
}
