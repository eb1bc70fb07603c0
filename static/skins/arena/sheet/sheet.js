// @ts-check
/** The Arena's status sheet. See js/tabletop/contract.js. */

import { drawDie, pips } from "../../../js/board/dice.js";
import { capital } from "../../../js/board/words.js";
import { button } from "../../../js/tabletop/parts.js";
import { controls } from "./controls.js";
import { forces } from "./forces.js";

/**
 * What the player has picked so far: a counter, then perhaps its target or one of its panels.
 * @typedef {{piece?: string, target?: string, panel?: "hp" | "weapons", caught?: string[]}} Choice
 */

/**
 * What every part of this sheet is handed.
 * @typedef {import("../../../js/tabletop/contract.js").Scene & Tools} Table
 * @typedef {object} Tools
 * @property {any} scenery
 * @property {any} position
 * @property {import("../../../js/tabletop/contract.js").Desk["art"]} art
 * @property {(id: string) => string} name
 * @property {(id: string) => string} portrait
 * @property {Choice} choice
 * @property {(choice: Choice) => void} choose
 * @property {import("../../../js/tabletop/contract.js").Desk["tap"]} tap It keeps the choice.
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
    // With no signal, the question about a blast must still go away once it has been answered.
    const answered = scene.unsent.some(({ type }) => type === "splash" || type === "end");
    const position = { ...scene.sheet.position, blast: answered ? null : scene.sheet.position.blast };
    /** @param {string} id */
    const portrait = (id) => {
      const { roster, index } = scenery.pieces[id];
      return art(`portraits/${roster}-${index + 1}`, "portraits/unknown");
    };
    const name = (/** @type {string} */ id) => scenery.labels[id];
    return { ...scene, scenery, position, art, name, portrait, choice, choose, tap, act };
  }

  return {
    forces: (scene) => forces(table(scene)),
    controls: (scene) => controls(table(scene)),
    next: (scene) => {
      const { sheet, unsent, position } = table(scene);
      if (choice.piece) return button("cancel", {}, () => choose({}), choice.panel === "weapons" ? "Done" : "Cancel");
      const label = unsent.length ? "End the round" : `End round ${sheet.round}`;
      return button(
        "end",
        { class: "primary", disabled: Boolean(position.blast) },
        () => act({ type: "end" }, label),
        label,
      );
    },
    choosing: () => Boolean(choice.piece),
    cancel: () => {
      choice = {};
    },
    die: ({ side, face }) => drawDie(`${capital(side)} rolls ${face}`, `die--${side}`, pips(Number(face))),
  };
}
