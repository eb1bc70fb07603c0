/** Each side's rolls, beside what was to be expected. */

import { html } from "../board/dom.js";
import { capital, counted, SIDES } from "../board/words.js";

/**
 * @param {import("../board/contract.js").Skin} skin
 * @param {{name: string, faces: (number | string)[]}[]} dice
 * @param {import("../board/contract.js").Roll[]} rolls
 */
export function drawLuck(skin, dice, rolls) {
  const used = dice.filter(({ name }) => rolls.some(({ die }) => die === name));
  if (!used.length) return html("p", { class: "muted" }, "No dice were rolled.");
  return used.map(({ name, faces }) => {
    const distinct = [...new Set(faces)];
    const heading = (face) => {
      const die = skin.die({ side: "blue", die: name, face });
      die.setAttribute("aria-label", face);
      die.classList.add("die--nobody");
      return html("th", { scope: "col" }, die);
    };
    const row = (side) => {
      const own = rolls.filter((roll) => roll.side === side && roll.die === name);
      const cell = (face) => {
        const expected = (own.length * faces.filter((each) => each === face).length) / faces.length;
        const count = own.filter((roll) => roll.face === face).length;
        return html("td", {}, html("b", {}, count), " ", html("small", {}, `(${expected.toFixed(1)})`));
      };
      const label = [capital(side), " ", html("small", {}, counted(own.length, "roll"))];
      return html("tr", {}, html("th", { scope: "row" }, label), distinct.map(cell));
    };
    return html(
      "table",
      { class: "luck" },
      html("thead", {}, html("tr", {}, html("th", { scope: "col" }, capital(name)), distinct.map(heading))),
      html("tbody", {}, SIDES.map(row)),
    );
  });
}
