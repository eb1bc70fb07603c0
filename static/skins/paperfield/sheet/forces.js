// @ts-check
/** Each side's units on the field, its count in the town and its deposit. */

import { html } from "../../../js/board/dom.js";
import { button, SIDES, unseen } from "../../../js/tabletop/parts.js";
import { token } from "../pieces.js";

/** @typedef {import("./sheet.js").Table} Table */

/** @type {Record<string, string>} */
const PLACES = { field: "on the field", town: "in the town", wreck: "wrecked", deposit: "in the deposit" };

/** @param {Table} table */
export function forces(table) {
  return html(
    "div",
    { class: "field-armies" },
    SIDES.map((side) => army(table, side)),
  );
}

/** @type {(table: Table, side: import("../../../js/tabletop/contract.js").Side) => HTMLElement} */
function army(table, side) {
  const { scenery, position, sheet, playing } = table;
  const ids = Object.keys(scenery.pieces).filter((id) => scenery.pieces[id].side === side);
  const waiting = ids.filter((id) => position.pieces[id].place === "deposit");
  const { held, needed } = position.town[side];
  const toAct = playing && sheet.position.begun && position.turn === side;
  return html(
    "section",
    { class: `sheet-side sheet-side--${side} army`, "aria-current": toAct && "true" },
    html("h2", {}, sheet.names[side]),
    html("p", { class: "sheet-side__score" }, `${held} of ${needed} in the town`),
    html(
      "div",
      { class: "army__units" },
      ids.filter((id) => !waiting.includes(id)).map((id) => unit(table, id)),
    ),
    html(
      "div",
      { class: "army__deposit", role: "group", "aria-label": `${sheet.names[side]}’s deposit` },
      html("span", {}, waiting.length ? "Deposit" : "The deposit is empty"),
      waiting.map((id) => unit(table, id)),
    ),
  );
}

/** @type {(table: Table, id: string) => HTMLElement} */
function unit(table, id) {
  const { scenery, position, choice, playing, unsent } = table;
  const { name, reach, strength } = scenery.pieces[id];
  const { place } = position.pieces[id];
  const jammed = position.jammed.includes(id);
  const attributes = {
    class: `army__unit army__unit--${place} holds-name`,
    "data-piece": id,
    "aria-pressed": id === choice.piece || id === choice.target,
    disabled: !playing || !position.begun || (place === "wreck" && !unsent.length),
  };
  const drawn = { cover: place === "town" ? [id] : [], jammed: position.jammed };
  const caption = { town: "In town", wreck: "Wreck" }[/** @type {"town" | "wreck"} */ (place)] ?? name;
  const press = () => table.choose(afterTapping(table, id));
  const spoken = unseen(name, PLACES[place], `reach ${reach}`, `strength ${strength}`, jammed && "jammed");
  return button(
    id,
    attributes,
    press,
    token(table, drawn, id),
    spoken,
    html("small", { "aria-hidden": true }, caption),
  );
}

/** @type {(table: Table, id: string) => import("./sheet.js").Choice} */
function afterTapping({ scenery, position, choice: { piece }, unsent }, id) {
  if (id === piece) return {};
  if (!piece || scenery.pieces[id].side === scenery.pieces[piece].side) return { piece: id };
  const bothOut = [piece, id].every((each) => position.pieces[each].place !== "deposit");
  const mayFire = unsent.length || (bothOut && scenery.pieces[piece].side === position.turn);
  return mayFire ? { piece, target: id } : { piece: id };
}
