// @ts-check
/** Scraps of paper that fall once over a victory. */

import { html } from "../board/dom.js";
import { reducedMotion } from "../board/stage.js";

const SCRAPS = 48;

/** @type {(least: number, most: number) => number} */
const between = (least, most) => least + Math.random() * (most - least);

/** @param {HTMLElement} sky */
export function throwConfetti(sky) {
  if (reducedMotion.matches) return;
  for (let count = 0; count < SCRAPS; count++) {
    const scrap = sky.appendChild(html("i"));
    const across = between(0, 100);
    const transform = [
      `translate(${across}vw, -5vh) rotate3d(1, 1, 1, 0deg)`,
      `translate(${across + between(-12, 12)}vw, 105vh) rotate3d(1, 1, 1, ${between(-1100, 1100)}deg)`,
    ];
    const timing = { duration: between(1700, 3000), delay: between(0, 700), easing: "cubic-bezier(.3, .1, .7, .9)" };
    scrap.animate({ transform }, timing).onfinish = () => scrap.remove();
  }
}
