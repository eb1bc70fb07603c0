/** Short lessons for a first game, each offered when it becomes useful. */

import { goal } from "./goals.js";

/**
 * @param {import("./skin.js").Cast} cast
 * @param {import("../../js/board/contract.js").Scene} scene
 * @returns {import("../../js/board/contract.js").Hint[]}
 */
export function hints({ scenery }, { position, legal, advice }) {
  if (!legal.length) return [];
  const opening = position.phase === "move" && position.round === 1;
  const counsel = Object.values(advice?.pieces ?? {});
  const relay = legal.some(({ type }) => type === "give");
  const lessons = [
    [goalId(scenery), position.phase === "deploy", goal(scenery)],
    [
      "half_health",
      position.phase === "deploy" && scenery.half_health,
      "Counters have half their printed HP in this match, so a few good shots will stop a runner.",
    ],
    [
      "home",
      opening && scenery.mode === "flag" && !scenery.hold_it,
      "Keep two counters at home to guard your flag. If everyone runs, the faster side simply wins.",
    ],
    [
      "guard",
      opening && scenery.mode === "flag" && scenery.hold_it,
      "Keep some guns near your flag, and send others with your runner. A carrier who dies loses the flag.",
    ],
    ["move", opening, "Choose a marked square, and the next counter steps up. Undo takes a move back."],
    [
      "contact",
      !relay && counsel.some(({ moves }) => moves.some(({ combats }) => combats.length)),
      "A cross starts a combat, and a dark corner is in the enemy's sights. Hold or point at a square for its odds.",
    ],
    [
      "shoot",
      position.phase === "shoot",
      "Each counter shoots once a round. Aim several at one enemy to bring it down.",
    ],
    [
      "return_fire",
      position.phase === "move" && scenery.return_fire && position.turn === position.moves_first,
      "You move first this round, so the enemy shoots first. A counter that they kill does not fire back.",
    ],
    [
      "slow_return",
      scenery.slow_return && Object.values(position.pieces).some(({ at }) => !at),
      "A killed counter misses the whole of the next round. Its place in the team shows the round in which it returns.",
    ],
    [
      "initiative",
      scenery.initiative && position.round > 1,
      "A die now decides who moves first in each round: Blue on 4 to 6, and otherwise Red.",
    ],
    [
      "fire_all",
      position.phase === "shoot",
      "Fire all takes every remaining shot at the best targets. Under More, you can have that done in every round.",
    ],
    ["relay", relay, "The carrier can hand the flag to a neighbour for no step, who can then run on with it."],
  ];
  return lessons.filter(([, due]) => due).map(([id, , text]) => ({ id, text }));
}

/** Someone who has dismissed one way to win is still told of another. */
function goalId({ mode, hold_it: holdIt, orb_points: points }) {
  if (mode === "orbs" && points) return "orb_points";
  return holdIt ? `${mode}_held` : mode;
}
