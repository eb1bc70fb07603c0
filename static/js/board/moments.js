// @ts-check
/** The drawings of a kill and of a capture. Each is centred on the origin, and `Stage` sets it moving. */

import { svg } from "./dom.js";

/** @typedef {{element: SVGElement, frames: PropertyIndexedKeyframes}} Flight */

const SCRAPS = ["M-15-11 12-15 6-3 16 9-9 14-4 2z", "M-13-13 15-7 3 2 7 15-14 8z", "M-10-14 14-10 9 12 0 5-13 11z"];
const SLIP = "M-10-5h20v10h-20z";
// Turning by this angle each time spreads any number of things evenly, with no pattern to be seen.
const GOLDEN_ANGLE = 2.4;

/** A counter torn to pieces. @type {(side: string) => Flight[]} */
export const scraps = (side) =>
  Array.from({ length: 9 }, (_, n) => fling(SCRAPS[n % SCRAPS.length], n % 3 ? side : "card", n, 60 + 7 * n));

/** @type {(side: string, count: number) => Flight[]} */
export const confetti = (side, count) =>
  Array.from({ length: count }, (_, n) => fling(SLIP, [side, "gold", side, "paper"][n % 4], n, 80 + 7 * n));

/** What is left on the ground where a piece fell. @type {(side: string) => SVGElement} */
export const drawRemains = (side) =>
  svg(
    "g",
    { class: "effect__remains" },
    ["translate(-26 -20)", "translate(27 -12) rotate(70)", "translate(-4 28) rotate(160)"].map((transform, n) =>
      svg("path", { class: `effect__scrap effect__scrap--${side}`, d: SCRAPS[n], transform }),
    ),
  );

/** @type {(side: string) => SVGElement} */
export function drawRays(side) {
  const rays = Array.from({ length: 12 }, (_, n) =>
    svg("path", { d: "M0-62l-11-38h22z", transform: `rotate(${30 * n})`, class: scrapClass(n % 2 ? side : "gold") }),
  );
  return svg("g", { class: "effect__rays" }, rays);
}

/** @param {string} colour */
const scrapClass = (colour) => `effect__scrap effect__scrap--${colour}`;

/** @type {(outline: string, colour: string, number: number, distance: number) => Flight} */
function fling(outline, colour, number, distance) {
  const [x, y] = [Math.cos, Math.sin].map((along) => along(number * GOLDEN_ANGLE) * distance);
  const spin = number % 2 ? 200 : -260;
  return {
    element: svg("path", { class: scrapClass(colour), d: outline }),
    frames: {
      transform: [
        "translate(0, 0) rotate(0deg)",
        `translate(${x * 0.85}px, ${y * 0.85 - 20}px) rotate(${spin * 0.6}deg)`,
        `translate(${x}px, ${y + 25}px) rotate(${spin}deg)`,
      ],
      opacity: [1, 1, 0],
    },
  };
}
