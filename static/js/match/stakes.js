// @ts-check
/** The money that a match moved: each side's purse, with coins passing between them. */

import { html } from "../board/dom.js";

const COINS = 4;

/** @param {number} amount */
const dollars = (amount) => `${amount < 0 ? "−" : ""}$${Math.abs(amount).toLocaleString("en-GB")}`;

/**
 * @param {import("./result.js").Result} result
 * @param {Record<string, string>} teams
 * @param {string[]} order The winner first.
 * @param {string} [own]
 */
export function drawStakes({ money, payout }, teams, order, own) {
  const sentence = payout && html("p", { class: "result__payout" }, payout);
  if (!money || order.every((side) => !money[side].change)) return sentence;
  const [winner, loser] = order.map((side) => drawPurse(side, side === own ? "You" : teams[side], money[side]));
  // A penniless loser gets a grant, and the winner nothing.
  const coins = Array.from({ length: money[order[0]].change ? COINS : 0 }, () => html("i", {}, "$"));
  return [winner, html("div", { class: "result__coins", "aria-hidden": true }, coins), loser, sentence];
}

/**
 * @param {string} side
 * @param {string} name
 * @param {{change: number, balance: number}} money
 */
function drawPurse(side, name, { change, balance }) {
  const tone = change > 0 ? "good" : change < 0 ? "bad" : "";
  const moved = `${change > 0 ? "+" : ""}${dollars(change)}`;
  return html(
    "div",
    { class: "result__purse", "data-side": side },
    html("p", { class: "result__holder" }, html("span", { class: "side-mark" }), name),
    html("p", { class: "result__money" }, html("b", { class: tone }, moved), ` now ${dollars(balance)}`),
  );
}
