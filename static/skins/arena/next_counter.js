// @ts-check
/** Which counter to offer next in the movement phase, so that a move usually takes one tap. */

/**
 * The flag's carrier comes first. The rest follow in the order in which they moved last round, so that guards who stay
 * at home come last. A counter that is passed over comes round again at the end.
 *
 * @param {import("../../js/board/contract.js").Scene} scene
 * @returns {string | undefined}
 */
export function nextCounter({ position, legal, history }) {
  const [now = [], before = []] = movesByPhase(history, position.turn);
  const movers = legal.filter(({ type }) => type === "move").map(({ piece }) => piece);
  const unmoved = (/** @type {string} */ id) => movers.includes(id) && !now.includes(id);

  const last = history.findLast(({ piece }) => piece);
  // One that has just picked something up, or been handed the flag, has a new use for the steps it has left.
  const laden = last?.type === "give" ? last.target : last?.type !== "move" && last?.piece;
  if (position.pieces[laden]?.carrying && movers.includes(laden)) return laden;
  const relay = legal.find(({ type, piece, target }) => type === "give" && piece === now.at(-1) && unmoved(target));
  if (relay) return relay.piece;

  const carriers = movers.filter((id) => position.pieces[id].carrying === "flag");
  const order = [...new Set([...before, ...Object.keys(position.pieces)])];
  const from = order.indexOf(now.findLast((id) => !position.pieces[id].carrying) ?? "") + 1;
  const habitual = [...order.slice(from), ...order.slice(0, from)];
  return [...carriers, ...habitual.filter((id) => before.includes(id)), ...habitual].find(unmoved);
}

/** @param {import("../../js/board/contract.js").Scene} scene */
export const nobodyHasMoved = ({ position, history }) => !movesByPhase(history, position.turn)[0].length;

/**
 * Who moved in each of a side's movement phases, the latest phase first.
 * @param {import("../../js/board/contract.js").GameEvent[]} history
 * @param {string} side
 */
function movesByPhase(history, side) {
  /** @type {string[][]} */
  const phases = [[]];
  let own = true;
  for (const event of history) {
    if (event.type === "phase") own = event.side === side && event.phase === "move";
    if (event.type === "phase" && own) phases.unshift([]);
    if (event.type === "move" && own) phases[0].push(event.piece);
  }
  return phases;
}
