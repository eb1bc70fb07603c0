// @ts-check
/** What the dice and the decisions came to, in the whole match and in each round. */

import { fill, html } from "../board/dom.js";
import { capital, percent } from "../board/words.js";
import { part } from "../match/page.js";

/** @typedef {import("./contract.js").Review} Review */

/** @type {(gain: number) => number} */
const points = (gain) => Math.round(Math.abs(gain) * 100);

/** @type {(gain: number) => import("./contract.js").Side | null} */
export const favoured = (gain) => (points(gain) ? (gain > 0 ? "blue" : "red") : null);

/** "Red +12", for a gain of Blue's of -0.12. @param {number} gain */
export function gainInWords(gain) {
  const side = favoured(gain);
  return side ? `${capital(side)} +${points(gain)}` : "Even";
}

/** "Red 70%", for a chance of Blue's of 0.3. @param {number} chance */
export function leadInWords(chance) {
  if (!favoured(chance - 0.5)) return "Even";
  return chance > 0.5 ? `Blue ${percent(chance)}` : `Red ${percent(1 - chance)}`;
}

/** @param {Review} review */
export function drawTotals({ totals, verdict }) {
  /** @type {(name: string, words: string, gain: number) => HTMLElement} */
  const total = (name, words, gain) =>
    html("div", { "data-side": favoured(gain) }, html("dt", {}, name), html("dd", {}, words));
  part("verdict").textContent = verdict;
  fill(
    part("totals"),
    total("At the start", leadInWords(totals.start), totals.start - 0.5),
    total("Dice", gainInWords(totals.dice), totals.dice),
    total("Decisions", gainInWords(totals.decisions), totals.decisions),
    favoured(totals.ending) && total("Ending early", gainInWords(totals.ending), totals.ending),
  );
}

/** @param {Review} review */
export function drawTable({ chances, swings }) {
  /** @type {Map<number, {chance: number, dice: number, decision: number}>} */
  const rounds = new Map();
  for (const [index, { round, dice, decision }] of swings.entries()) {
    const sum = rounds.get(round) ?? { dice: 0, decision: 0 };
    rounds.set(round, { chance: chances[index + 1], dice: sum.dice + dice, decision: sum.decision + decision });
  }
  fill(
    part("table"),
    row("Start", chances[0]),
    [...rounds].map(([round, sum]) => row(String(round), sum.chance, gainInWords(sum.dice), gainInWords(sum.decision))),
    chances.length > swings.length + 1 && row("Result", chances[chances.length - 1]),
  );
}

/** @type {(name: string, chance: number, dice?: string, decisions?: string) => HTMLElement} */
function row(name, chance, dice = "", decisions = "") {
  const cells = [percent(chance), dice, decisions].map((words) => html("td", { class: "num" }, words));
  return html("tr", {}, html("th", { scope: "row" }, name), cells);
}
