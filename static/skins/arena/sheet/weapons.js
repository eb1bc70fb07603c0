// @ts-check
/** Changing what a counter carries, before play begins. */

import { html } from "../../../js/board/dom.js";
import { button, unseen } from "../../../js/tabletop/parts.js";
import { weaponIcon, weaponsOf } from "./forces.js";

/** @type {(table: import("./sheet.js").Table, id: string) => import("../../../js/tabletop/contract.js").Child} */
export function weaponsPanel(table, id) {
  const { scenery, sheet, tap } = table;
  const { name, index } = scenery.pieces[id];
  /** @type {import("../../../js/tabletop/contract.js").Side} */
  const side = scenery.pieces[id].side;
  const { summary = "", offers = [] } = sheet.gear?.[side] ?? {};

  /** @type {(type: string, weapon: any, verb: string, note: string) => HTMLElement} */
  const tile = (type, weapon, verb, note) =>
    button(
      `${type}-${weapon.slug}`,
      { class: `weapon-tile weapon-tile--${type} holds-name` },
      () => tap({ type, side, counter: index + 1, weapon: weapon.slug }, `${name}: ${verb} the ${weapon.name}`),
      unseen(`${verb} the`),
      weaponIcon(table, weapon),
      html("span", {}, weapon.name, html("small", {}, note)),
    );
  const hasLongWords = Object.values(scenery.weapons).some((weapon) => /[^\s-]{10}/.test(weapon.name));
  return [
    html("p", { class: "sheet-subject" }, html("strong", {}, `${name}’s weapons. `), summary),
    html(
      "div",
      { class: `weapon-tiles ${hasLongWords ? "weapon-tiles--wide" : ""}` },
      weaponsOf(table, id).map((weapon) => tile("unequip", weapon, "Put down", "tap to drop")),
      offers.map(({ weapon, note }) => tile("equip", scenery.weapons[weapon], "Take", note)),
    ),
    !offers.length &&
      html("p", { class: "sheet-hint" }, "Nothing is spare. Put a weapon down to give it to another counter."),
  ];
}
