// @ts-check
/** What makes a piece its team's own: the crest and the player's name for it. */

import { svg } from "./dom.js";

const SHORT_NAME = 8;
const LETTER_WIDTH = 13;

/** @type {(address: string | undefined, size: number, centre?: number[]) => SVGElement | undefined} */
export function drawTeamCrest(address, size, [x, y] = [0, 0]) {
  if (!address) return;
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("image", { class: "team-crest", href: address, ...box });
}

/**
 * A label across the top of a piece. It keeps within the square until the piece is chosen, and then shows in full.
 * @type {(name: string | undefined) => SVGElement | undefined}
 */
export function drawNameplate(name) {
  if (!name) return;
  const letters = [...name];
  const short = letters.length > SHORT_NAME ? `${letters.slice(0, SHORT_NAME - 1).join("")}…` : name;
  return svg("g", { transform: "translate(0 -41)" }, plate(short, "short", 88), plate(name, "full", 260));
}

/** @type {(text: string, kind: string, widest: number) => SVGElement} */
function plate(text, kind, widest) {
  const width = Math.min([...text].length * LETTER_WIDTH, widest);
  return svg(
    "g",
    { class: `nameplate nameplate--${kind}` },
    svg("rect", { x: -width / 2 - 5, y: -12, width: width + 10, height: 24, rx: 5 }),
    svg("text", { y: 8, textLength: width, lengthAdjust: "spacingAndGlyphs" }, text),
  );
}
