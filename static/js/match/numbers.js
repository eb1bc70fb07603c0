// @ts-check
/** The result's second tab: what each piece did, and the dice. */

import { fill, html } from "../board/dom.js";
import { capital } from "../board/words.js";
import { drawLuck } from "./luck.js";
import { part } from "./page.js";

/** @typedef {import("../board/contract.js").Tally} Tally */
/** @typedef {"damage" | "kills" | "captures"} Column */

/** @type {Column[]} */
const COLUMNS = ["damage", "kills", "captures"];

/**
 * @param {Tally[]} tally
 * @param {Record<string, string>} teams
 * @param {string[]} order
 */
export function drawNumbers(tally, teams, order) {
  const columns = COLUMNS.filter((column) => column === "kills" || tally.some((piece) => piece[column]));
  return order.map((side) =>
    html(
      "div",
      { class: "result__side", "data-side": side },
      html("h3", {}, html("span", { class: "side-mark", role: "img", "aria-label": capital(side) }), teams[side]),
      drawTally(
        tally.filter((piece) => piece.side === side),
        columns,
      ),
    ),
  );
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

/**
 * @param {Tally[]} pieces
 * @param {Column[]} columns
 */
function drawTally(pieces, columns) {
  const headings = columns.map((column) => html("th", { scope: "col", class: "num" }, capital(column)));
  const rows = pieces.map((piece) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, piece.name),
      columns.map((column) => html("td", { class: piece[column] ? "num" : "num muted" }, piece[column])),
    ),
  );
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Counter"), headings)),
    html("tbody", {}, rows),
  );
}
