// @ts-check
/** The result screen. It leads with the winner, the best counter and the money, and keeps the numbers behind a tab. */

import { fill } from "../board/dom.js";
import { capital, otherSide, SIDES } from "../board/words.js";
import { drawBestCounter } from "./best_counter.js";
import { throwConfetti } from "./confetti.js";
import { drawNumbers } from "./numbers.js";
import { part } from "./page.js";
import { drawStakes } from "./stakes.js";
import { wireTabs } from "./tabs.js";

/** @typedef {import("../board/contract.js").Side} Side */

/**
 * @typedef {object} Result
 * @property {Side | "draw" | "neither" | null} winner As it counts today. Null if the result was voided.
 * @property {string} text
 * @property {import("../board/contract.js").Tally[]} tally
 * @property {Record<string, {change: number, balance: number}> | null} [money]
 * @property {string | null} [payout]
 */

/** @type {Record<string, string>} */
const NO_WINNER = { draw: "A draw", neither: "Both sides forfeit", void: "Result voided" };
/** A tap that was meant for the board must not land on a button that has just appeared under it. */
const SHIELD_MS = 600;

export function wireResult() {
  const dialog = /** @type {HTMLDialogElement} */ (part("result"));
  wireTabs(part("result-tabs"));
  part("show-result").addEventListener("click", () => dialog.showModal());
  part("result-replay")?.addEventListener("click", () => {
    dialog.close();
    part("review").click();
  });
}

/**
 * @param {import("../board/contract.js").Skin} skin
 * @param {Result} result
 * @param {Record<string, string>} teams Their names, by side.
 * @param {Side[]} you
 */
export function drawResult(skin, result, teams, you) {
  const victor = /** @type {Side | undefined} */ (SIDES.find((side) => side === result.winner));
  // Someone who watched, or played both sides, has no side of their own.
  const own = you.length === 1 ? you[0] : undefined;
  const mood = victor ? (own && own !== victor ? "lost" : "won") : "level";
  const order = victor ? [victor, otherSide(victor)] : SIDES;

  Object.assign(part("result").dataset, { winner: victor ?? "none", mood });
  fill(part("result-heading"), victor ? headline(victor, own) : NO_WINNER[result.winner ?? "void"]);
  fill(part("result-winner"), victor ? `Victory for ${teams[victor]}` : `${teams.blue} v ${teams.red}`);
  fill(part("result-text"), result.text);
  for (const side of SIDES) part(`result-crest-${side}`)?.toggleAttribute("hidden", Boolean(victor) && side !== victor);
  part("result-cup").hidden = !victor;
  fill(part("result-best"), drawBestCounter(skin, result.tally, own, victor));
  fill(part("result-stakes"), drawStakes(result, teams, order, own));
  fill(part("result-sides"), drawNumbers(result.tally, teams, order));
  part("show-result").hidden = false;
}

/** Opens the result over whatever the player was doing. */
export function presentResult() {
  const dialog = /** @type {HTMLDialogElement} */ (part("result"));
  for (const other of document.querySelectorAll("dialog")) other.close();
  dialog.classList.add("result--shielded");
  setTimeout(() => dialog.classList.remove("result--shielded"), SHIELD_MS);
  dialog.showModal();
  if (dialog.dataset.mood === "won") throwConfetti(part("confetti"));
}

/** @type {(victor: Side, own?: Side) => string} */
function headline(victor, own) {
  if (!own) return `${capital(victor)} wins`;
  return own === victor ? "You win!" : "You lose";
}
