/** Short lessons for a first game, each offered when it becomes useful. */

const GOALS = {
  flag: "Take the enemy's flag and carry it to your own flag square to win.",
  orbs: "Carry orbs to your own flag square. Bank every one to win.",
};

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
    [scenery.mode, position.phase === "deploy", GOALS[scenery.mode]],
    [
      "home",
      opening && scenery.mode === "flag",
      "Keep two counters at home to guard your flag. If everyone runs, the faster side simply wins.",
    ],
    ["move", opening, "Pick a ringed counter, then a marked square. Move as many as you like, then end your movement."],
    [
      "contact",
      !relay && counsel.some(({ moves }) => moves.some(({ combats }) => combats.length)),
      "A cross starts a combat, fought once both sides have moved. A dark corner means that the enemy can shoot there.",
    ],
    [
      "shoot",
      position.phase === "shoot",
      "Each counter shoots once a round. Aim several at one enemy to bring it down.",
    ],
    ["relay", relay, "The carrier can hand the flag to a neighbour for no step, who can then run on with it."],
  ];
  return lessons.filter(([, due]) => due).map(([id, , text]) => ({ id, text }));
}
