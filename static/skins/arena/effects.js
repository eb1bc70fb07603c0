// @ts-check
/** What effects look like on the board. The words are the server's, so a new effect needs nothing here. */

import { svg } from "../../js/board/dom.js";
import { percent } from "../../js/board/words.js";

/** @typedef {import("../../js/board/contract.js").Stage} Stage */
/** @typedef {{effect: string, name: string, text: string}} Condition */

/** A condition that has no drawing here wears its initial. @type {Record<string, string>} */
const GLYPHS = {
  burn: "M0 11c-8 0-11-7-7-13l3 3c-1-5 1-9 5-13 0 6 7 8 7 15 0 5-4 8-8 8z",
  slow: "M0-11v22M-9.5-5.5l19 11M-9.5 5.5l19-11",
};

/** @type {(piece: {conditions?: Condition[]}) => string[]} */
export const conditionWords = ({ conditions = [] }) => conditions.map(({ text }) => text);

/** A badge for each of a counter's conditions, down its left edge. @type {(piece: {conditions?: Condition[]}) => Element[]} */
export function conditionBadges({ conditions = [] }) {
  return conditions.map(({ effect, name }, index) =>
    svg(
      "g",
      {
        class: `fighter__condition fighter__condition--${effect}`,
        transform: `translate(${-38 + 76 * (index % 2)} ${14 - 30 * (index >> 1)})`,
      },
      svg("circle", { r: 18 }),
      effect in GLYPHS ? svg("path", { d: GLYPHS[effect] }) : svg("text", { y: 8 }, name[0]),
    ),
  );
}

/** @type {Record<string, (event: any, stage: Stage) => Promise<unknown>>} */
export const EFFECT_ACTS = {
  effect({ at, shout, damage, healed }, stage) {
    if (damage) return Promise.all([stage.burst(at), stage.float(at, `${shout} −${damage}`, "harm")]);
    return healed ? stage.float(at, `${shout} +${healed}`, "good") : stage.float(at, shout);
  },
  async push({ piece, path, to, shout }, stage) {
    if (path.length < 2) return;
    await stage.walk(piece, path);
    await stage.float(to, shout);
  },
};

/** @type {(shot: {hit: number, damage: number, tries?: number}, gun: string) => string} */
export function hitLine({ hit, damage, tries }, gun) {
  if (!tries) return `${percent(hit)} to hit with the ${gun}, for ${damage} damage.`;
  return `${percent(hit)} to hit at least once in ${tries} shots of the ${gun}, for ${damage} damage each.`;
}

/** @type {(shot: {then?: string[]}) => string[]} */
export const afterHitLines = ({ then }) => (then ? [`On a hit: ${then.join(" ")}`] : []);
