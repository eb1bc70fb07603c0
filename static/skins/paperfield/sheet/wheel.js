// @ts-check
/** The turn wheel. Three of its quarters roll their dice, and the fourth shows the damage die of each shot. */

import { html } from "../../../js/board/dom.js";
import { capital, counted } from "../../../js/board/words.js";
import { button } from "../../../js/tabletop/parts.js";
import { drawFace, faceName } from "../dice.js";

/** @typedef {import("./sheet.js").Table} Table */

/** @type {Record<string, string>} */
const QUARTERS = { construction: "Build", movement: "Move", firing: "Fire", damage: "Damage" };

/** @param {Table} table */
export function wheel(table) {
  const { turn } = table.position;
  return html(
    "div",
    { class: `turn-wheel sheet-side--${turn}`, role: "group", "aria-label": `Turn wheel: ${capital(turn)}’s turn` },
    Object.keys(QUARTERS).map((die) => quarter(table, die)),
    html("span", { class: "turn-wheel__hub", "aria-hidden": true }, capital(turn)),
  );
}

/** @type {(table: Table, die: string) => HTMLElement} */
function quarter(table, die) {
  const { position, scenery, act } = table;
  const faces = position.rolled[die];
  const blanks = Array.from({ length: die === "construction" ? scenery.construction_dice : 1 }, () => null);
  const ready = position.ready.includes(die);
  const next = position.shots ? die === "damage" : die === position.ready[0];
  const attributes = {
    class: `turn-wheel__quarter turn-wheel__quarter--${die} ${next ? "turn-wheel__quarter--next" : ""}`,
    disabled: !ready,
  };
  return button(
    die,
    attributes,
    () => act({ type: "roll", die }, `Roll for ${die}`),
    html("strong", {}, QUARTERS[die]),
    html(
      "span",
      {},
      (faces ?? blanks).map((/** @type {any} */ face) => drawFace(table, die, face, faces && faceName(face))),
    ),
    html("small", {}, note(position, die)),
  );
}

/** @type {(position: any, die: string) => string} */
function note({ rolled, ready, shots, steps, may_build: mayBuild }, die) {
  if (die === "damage") return shots ? "pick a unit" : "per shot";
  if (!rolled[die]) return ready.includes(die) ? "tap to roll" : "passed";
  if (die === "movement") return steps ? counted(steps, "step") : "no steps";
  if (die === "firing") return shots ? counted(shots, "shot") : "no shots";
  return mayBuild ? "build one" : "done";
}
