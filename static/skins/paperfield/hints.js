/** Short hints for a first game, each at the moment it is of use. */

/** @type {(kit: import("./skin.js").Kit, scene: import("../../js/board/contract.js").Scene) => import("../../js/board/contract.js").Hint[]} */
export function hints(_kit, { position, legal }) {
  if (!legal.length) return [];
  const side = position.turn;
  const can = (type) => legal.some((action) => action.type === type);
  const hint = (suits, id, text) => (suits ? [{ id: `paperfield-${id}`, text }] : []);
  return [
    hint(
      position.phase === "deploy",
      "goal",
      `Get ${position.town[side].needed} of your units into the town to win. A counter's disc shows its reach, and its shield its strength.`,
    ),
    hint(
      can("build"),
      "build",
      "Three hammers let you build one thing. Three tents in a land make room for a base, where lost units can return closer to the town.",
    ),
    hint(can("move"), "steps", "Share your steps among any units. A red corner marks a box that the enemy can shoot."),
    hint(
      position.wheel.firing === "ready" && can("move"),
      "fire",
      "Something is in reach. You can fire first and keep your steps for ducking out of sight afterwards.",
    ),
    hint(
      can("shoot"),
      "damage",
      "A shot destroys its target if the red die shows at least its strength. The town and a unit's own base lands add 1, shown by a gold shield.",
    ),
    hint(
      position.deposit[side].length,
      "deposit",
      "Lost units wait in your deposit. Once it holds two, three hammers can bring one back.",
    ),
  ].flat();
}
