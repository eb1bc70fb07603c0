// @ts-check
/** Paperfield's status sheet. See js/tabletop/contract.js. */

import { capital } from "../../../js/board/words.js";
import { button } from "../../../js/tabletop/parts.js";
import { drawFace, faceName } from "../dice.js";
import { controls } from "./controls.js";
import { forces } from "./forces.js";

/** @typedef {{piece?: string, target?: string}} Choice A unit, and then perhaps its target. */

/**
 * What every part of this sheet is handed.
 * @typedef {import("../../../js/tabletop/contract.js").Scene & Tools} Table
 * @typedef {object} Tools
 * @property {any} scenery
 * @property {any} position
 * @property {import("../../../js/tabletop/contract.js").Desk["art"]} art
 * @property {(id: string) => string} name
 * @property {Choice} choice
 * @property {(choice: Choice) => void} choose
 * @property {import("../../../js/tabletop/contract.js").Desk["tap"]} act It drops the choice.
 */

/** @type {import("../../../js/tabletop/contract.js").CreateSheetSkin} */
export default function createSheet({ art, tap, redraw }) {
  /** @type {Choice} */
  let choice = {};

  /** @param {Choice} next */
  function choose(next) {
    choice = next;
    redraw();
  }

  /** @type {Tools["act"]} */
  function act(action, label) {
    choice = {};
    tap(action, label);
  }

  /** @type {(scene: import("../../../js/tabletop/contract.js").Scene) => Table} */
  function table(scene) {
    const { scenery } = scene.sheet;
    const begun = scene.sheet.position.begun || scene.unsent.some(({ type }) => type === "begin");
    const name = (/** @type {string} */ id) => scenery.pieces[id].name;
    return { ...scene, scenery, position: { ...scene.sheet.position, begun }, art, name, choice, choose, act };
  }

  return {
    forces: (scene) => forces(table(scene)),
    controls: (scene) => controls(table(scene)),
    next: (scene) => {
      const { position, unsent } = table(scene);
      if (choice.piece) return button("cancel", {}, () => choose({}), "Cancel");
      const [type, label] = position.begun
        ? ["end", unsent.length ? "End the turn" : `End ${capital(position.turn)}’s turn`]
        : ["begin", "Roll for who starts"];
      return button(type, { class: "primary" }, () => act({ type }, label), label);
    },
    choosing: () => Boolean(choice.piece),
    cancel: () => {
      choice = {};
    },
    die: ({ side, die, face }) => {
      const kit = { art, scenery: null, name: String };
      return drawFace(kit, die, face, `${capital(side)}'s ${die} die shows ${faceName(face)}`);
    },
  };
}
