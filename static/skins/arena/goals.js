// @ts-check
/** How this match is won, in words. The scenery says which house rules are in force. */

import { sameSquare } from "../../js/board/grid.js";
import { capital, counted, otherSide, SIDES } from "../../js/board/words.js";

/** @param {any} scenery */
export function goal({ mode, hold_it: holdIt, orb_points: points }) {
  if (mode === "flag") {
    const then = holdIt ? ", and keep its carrier alive there until the round ends," : "";
    return `Take the enemy's flag and carry it to your own flag square${then} to win.`;
  }
  if (!points) {
    return `Carry orbs to your own flag square. Bank every one${holdIt ? " and keep them to the end of a round" : ""} to win.`;
  }
  const target = counted(points, "point");
  return `Each orb that you carry to your own flag square scores a point. End a round with ${target} and the lead to win.`;
}

/**
 * The counters that stand at home with the enemy's flag, waiting for the round to end.
 * @param {any} scenery
 * @param {any} position
 * @returns {string[]}
 */
export function holders(scenery, position) {
  if (!scenery.hold_it || position.winner) return [];
  return SIDES.flatMap((side) => {
    const flag = position.flags[otherSide(side)];
    return flag?.carrier && sameSquare(flag.at, scenery.bases[side]) ? [flag.carrier] : [];
  });
}

/**
 * What hangs on the end of this round, or "".
 * @param {any} scenery
 * @param {any} position
 */
export function suspense(scenery, position) {
  const holding = holders(scenery, position).map((id) => scenery.pieces[id]);
  if (holding.length > 1) return "Both sides hold a flag at home. Neither wins while that lasts.";
  if (holding.length)
    return `${capital(holding[0].side)} wins if ${holding[0].name} holds the flag to the end of the round.`;
  if (!scenery.orb_points || position.winner) return "";
  const [behind, ahead] = [...SIDES].sort((a, b) => position.scores[a].points - position.scores[b].points);
  if (position.scores[ahead].points < scenery.orb_points) return "";
  if (position.scores[ahead].points === position.scores[behind].points)
    return "Level on points. A lead at the end of a round wins.";
  return `${capital(ahead)} wins if still ahead at the end of the round.`;
}
