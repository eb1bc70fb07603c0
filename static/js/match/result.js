/** The result screen: who won, the money that changed hands, what each piece did, and the dice. */

import { fill, html } from "../board/dom.js";
import { capital, otherSide, SIDES } from "../board/words.js";
import { drawLuck } from "./luck.js";
import { part } from "./page.js";

/**
 * @typedef {object} Result
 * @property {"blue" | "red" | "draw" | "neither" | null} winner As it counts today. Null if the result was voided.
 * @property {string} text
 * @property {{name: string, side: string, damage: number, kills: number, captures: number}[]} tally
 * @property {Record<string, {change: number, balance: number}> | null} [money]
 * @property {string | null} [payout]
 */

const COLUMNS = ["damage", "kills", "captures"];
const NO_WINNER = { draw: "A draw", neither: "Both sides forfeit", void: "Result voided" };

const dollars = (amount) => `${amount < 0 ? "−" : ""}$${Math.abs(amount).toLocaleString("en-GB")}`;

/**
 * @param {Result} result
 * @param {Record<string, string>} teams
 * @param {string[]} you
 */
export function drawResult({ winner, text, tally, money, payout }, teams, you) {
  const personal = you.length === 1 && (you[0] === winner ? "You win!" : "You lose");
  part("result").dataset.winner = winner;
  part("result-heading").textContent = NO_WINNER[winner ?? "void"] ?? (personal || `${capital(winner)} wins`);
  part("result-text").textContent = [text, payout].filter(Boolean).join(" ");
  const columns = COLUMNS.filter((column) => column === "kills" || tally.some((piece) => piece[column]));
  const drawSide = (side) =>
    html(
      "div",
      { class: "result__side", "data-side": side },
      html("h3", {}, html("span", { class: "side-mark", role: "img", "aria-label": capital(side) }), teams[side]),
      money && drawMoney(money[side]),
      drawTally(
        tally.filter((piece) => piece.side === side),
        columns,
      ),
    );
  const winnerFirst = SIDES.includes(winner) ? [winner, otherSide(winner)] : SIDES;
  fill(part("result-sides"), winnerFirst.map(drawSide));
  part("show-result").hidden = false;
}

/**
 * @param {import("../board/contract.js").Skin} skin
 * @param {import("./frames.js").Frames} frames
 * @param {{dice: any[], luck: any, proof: any}} evidence
 * @param {import("./dice_notes.js").Notes} notes
 */
export function offerDiceCheck(skin, frames, { dice, luck, proof }, notes) {
  const remark = skin.luck?.(frames.list.flatMap(({ events }) => events));
  fill(part("luck"), drawLuck(skin, luck), remark && html("p", { class: "muted small" }, remark));
  part("result-dice").hidden = false;
  part("verify").hidden = !proof;
  part("verify").onclick = async () => {
    const { verifyDice } = await import("./verify.js");
    const { fair, text } = verifyDice(proof, frames.rolls, dice, notes);
    fill(part("verdict"), html("p", { class: `note ${fair ? "success" : "error"}` }, text));
    part("verdict").scrollIntoView({ block: "nearest" });
  };
}

function drawMoney({ change, balance }) {
  const tone = change > 0 ? "good" : change < 0 ? "bad" : "";
  const moved = change ? `${change > 0 ? "+" : ""}${dollars(change)}` : "No change";
  return html("p", { class: "result__money" }, html("b", { class: tone }, moved), ` now ${dollars(balance)}`);
}

function drawTally(pieces, columns) {
  const heading = (column) => html("th", { scope: "col", class: "num" }, capital(column));
  const row = (piece) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, piece.name),
      columns.map((column) => html("td", { class: piece[column] ? "num" : "num muted" }, piece[column])),
    );
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Counter"), columns.map(heading))),
    html("tbody", {}, pieces.map(row)),
  );
}
