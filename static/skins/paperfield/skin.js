/** Paperfield on the shared board. See js/board/contract.js. */

import { capital } from "../../js/board/words.js";
import { drawFace, faceName } from "./dice.js";
import { animate } from "./events.js";
import { describeGround, drawGround } from "./ground.js";
import { hints } from "./hints.js";
import { honours } from "./honours.js";
import { offers } from "./offers.js";
import { roster } from "./panels.js";
import { pieces } from "./pieces.js";
import { status } from "./wheel.js";

/**
 * What every part of this skin is handed.
 * @typedef {object} Kit
 * @property {any} scenery
 * @property {import("../../js/board/contract.js").Art} art
 * @property {(id: string) => string} name
 */

// The quarter turns that bring each edge to the bottom.
const TURNS = { bottom: 0, right: 1, top: 2, left: 3 };

/** @type {import("../../js/board/contract.js").CreateSkin} */
export default function createSkin(scenery, art) {
  /** @type {Kit} */
  const kit = { scenery, art, name: (id) => scenery.pieces[id].name };
  return {
    width: scenery.width,
    height: scenery.height,
    turns: (side) => TURNS[scenery.home[side]],
    ground: (grid) => drawGround(kit, grid),
    describe: (square, position) => describeGround(kit, square, position),
    pieces: (position) => pieces(kit, position),
    offers: (scene) => offers(kit, scene),
    status: (scene) => status(kit, scene),
    roster: (side, scene) => roster(kit, side, scene),
    animate: (event, stage) => animate(kit, event, stage),
    die: ({ side, die, face }) => drawFace(kit, die, face, `${capital(side)}'s ${die} die shows ${faceName(face)}`),
    hints: (scene) => hints(kit, scene),
    honours: (tally) => honours(kit, tally),
  };
}
