// @ts-check
/** The counter that did most in a match. */

import { html } from "../board/dom.js";
import { capital, counted, listed } from "../board/words.js";

/** @typedef {import("../board/contract.js").Side} Side */
/** @typedef {import("../board/contract.js").Tally} Tally */

/**
 * A player is shown their own best, win or lose. Anyone else is shown the winner's, or after a draw the best of all.
 * Captures count first, then kills, then damage. If nobody did anything, nobody is named.
 *
 * @param {import("../board/contract.js").Skin} skin
 * @param {Tally[]} tally
 * @param {Side} [own]
 * @param {Side} [victor]
 */
export function drawBestCounter(skin, tally, own, victor) {
  const ranked = tally
    .filter(({ captures, kills, damage }) => captures || kills || damage)
    .sort((a, b) => b.captures - a.captures || b.kills - a.kills || b.damage - a.damage);
  const best = [own, victor].map((side) => ranked.find((each) => each.side === side)).find(Boolean) ?? ranked[0];
  if (!best) return null;
  const { portrait, feats = plainFeats(best) } = skin.honours?.(best) ?? {};
  return [
    portrait && html("span", { class: `counter ${best.side}` }, html("img", { src: portrait, alt: "" })),
    html(
      "div",
      {},
      html("h3", { class: "eyebrow" }, `${best.side === own ? "Your" : `${capital(best.side)}'s`} best counter`),
      html("p", {}, html("b", {}, best.name), ` ${listed(feats)}.`),
    ),
  ];
}

/** @param {Tally} tally */
function plainFeats({ captures, kills, damage }) {
  return [`made ${counted(captures, "capture")}`, counted(kills, "kill"), `${damage} damage`];
}
