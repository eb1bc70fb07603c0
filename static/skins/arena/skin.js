/** The Arena on the shared board. See js/board/contract.js. */

import { drawDie, pips } from "../../js/board/dice.js";
import { capital, counted } from "../../js/board/words.js";
import { animate } from "./events.js";
import { describeGround, drawGround } from "./ground.js";
import { hints } from "./hints.js";
import { honours } from "./honours.js";
import { offers } from "./offers.js";
import { roster, status } from "./panels.js";
import { pieces } from "./pieces.js";

// A roster that nobody has drawn wears numbers, up to this one.
const NUMBERED = 6;

/**
 * What every part of this skin is handed.
 * @typedef {object} Cast
 * @property {any} scenery
 * @property {import("../../js/board/contract.js").Art} art
 * @property {(id: string) => string} name
 * @property {(id: string) => string} portrait
 */

/** @type {import("../../js/board/contract.js").CreateSkin} */
export default function createSkin(scenery, art) {
  /** @type {Cast} */
  const cast = {
    scenery,
    art,
    name: (id) => scenery.pieces[id].name,
    portrait: (id) => {
      const { roster: slug, index } = scenery.pieces[id];
      return art(`portraits/${slug}-${index + 1}`, `portraits/unknown${index < NUMBERED ? `-${index + 1}` : ""}`);
    },
  };
  // Gold squares matter only to orbs.
  const rows = scenery.rows.map((row) => (scenery.mode === "orbs" ? row : row.replaceAll("o", ".")));
  return {
    width: scenery.width,
    height: scenery.height,
    turns: (side, upright) => (upright && scenery.width > scenery.height ? turnsHome(scenery, side) : 0),
    ground: (grid) => drawGround({ ...scenery, rows }, grid, art),
    describe: (square) => describeGround({ rows }, square),
    pieces: (position) => pieces(cast, position),
    offers: (scene) => offers(cast, scene),
    status: (scene) => status(cast, scene),
    roster: (side, scene) => roster(cast, side, scene),
    animate: (event, stage) => animate(cast, event, stage),
    die: ({ side, face }) => drawDie(`${capital(side)} rolls ${face}`, `die--${side}`, pips(face)),
    hints: (scene) => hints(cast, scene),
    honours: (tally) => honours(cast, tally),
    shooting: ({ phase }) => phase === "shoot",
    luck: initiativeLuck,
  };
}

function initiativeLuck(events) {
  const rolled = events.filter(({ type }) => type === "initiative");
  if (!rolled.length) return "";
  const blue = rolled.filter(({ side }) => side === "blue").length;
  const rounds = `${blue} of ${counted(rolled.length, "round")} (${(rolled.length / 2).toFixed(1)})`;
  return `The die for initiative had Blue move first in ${rounds}. It is counted among Blue's rolls.`;
}

/** Stands a wide map on end, with this side's flag at the bottom. */
const turnsHome = ({ bases, width }, side) => (bases[side][0] < width / 2 ? 3 : 1);
