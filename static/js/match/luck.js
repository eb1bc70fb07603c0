// @ts-check
/** Each side's rolls, beside what was to be expected. The server does the counting. */

import { html } from "../board/dom.js";
import { capital, counted, SIDES } from "../board/words.js";

/** @typedef {{die: string, rolled: number, faces: {face: number | string, count: number, expected: number}[]}} DieLuck */

/**
 * @param {import("../board/contract.js").Skin} skin
 * @param {Record<string, DieLuck[]>} luck For each side, the game's dice in the same order.
 */
export function drawLuck(skin, luck) {
  const dice = luck.blue.map((_, index) => SIDES.map((side) => luck[side][index]));
  const used = dice.filter((sides) => sides.some(({ rolled }) => rolled));
  if (!used.length) return html("p", { class: "muted" }, "No dice were rolled.");
  return used.map((sides) => {
    const { die: name, faces } = sides[0];
    const headings = faces.map(({ face }) => {
      const die = skin.die({ side: "blue", die: name, face });
      die.setAttribute("aria-label", String(face));
      die.classList.add("die--nobody");
      return html("th", { scope: "col" }, die);
    });
    return html(
      "table",
      { class: "luck" },
      html("thead", {}, html("tr", {}, html("th", { scope: "col" }, capital(name)), headings)),
      html("tbody", {}, sides.map(drawRow)),
    );
  });
}

/**
 * @param {DieLuck} luck
 * @param {number} seat
 */
function drawRow({ rolled, faces }, seat) {
  const label = [capital(SIDES[seat]), " ", html("small", {}, counted(rolled, "roll"))];
  const cells = faces.map(({ count, expected }) =>
    html("td", {}, html("b", {}, count), " ", html("small", {}, `(${expected.toFixed(1)})`)),
  );
  return html("tr", {}, html("th", { scope: "row" }, label), cells);
}
