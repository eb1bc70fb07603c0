// @ts-check
/** Says the server's tip for each step of a lesson, and points at the square or button that follows it. */

import { fill, svg } from "../board/dom.js";
import { squareName } from "../board/grid.js";
import { part } from "../match/page.js";
import { openedRoom } from "../match/room.js";

/**
 * @typedef {import("../board/contract.js").Action} Action
 * @typedef {import("../match/surface.js").Surface} Surface
 * @typedef {{text: string, action: Action | null, at: [number, number] | null, setback: boolean}} Tip
 */

const RETRY_MS = 1500;

/** The match as it was last offered. Its `position` is on the board until a step is acted out or looked back at. */
let offered = /** @type {any} */ (null);
/** @type {Tip | null} */
let tip = null;
const pointer = svg("g", { class: "lesson-pointer" });

/** @param {Action | undefined} one @param {Action | null} other */
const sameAction = (one, other) =>
  Boolean(one && other) && Object.entries(one ?? {}).every(([key, value]) => `${value}` === `${other?.[key]}`);

/** @param {any} match */
async function coach(match) {
  offered = match;
  tip = null;
  const { surface } = await openedRoom;
  const address = part("lesson")?.dataset.tips;
  if (!address || !match.legal_actions.length) return;
  const answer = await fetchTip(address);
  if (offered !== match) return;
  if (!answer) return void setTimeout(() => offered === match && coach(match), RETRY_MS);
  if (answer.seq !== match.seq || !answer.tip) return;
  tip = answer.tip;
  say(answer.tip, match.seq);
  takeUp(surface, answer.tip.action);
  point(surface);
}

/** @param {string} address @returns {Promise<{seq: number, tip: Tip | null} | null>} */
const fetchTip = (address) =>
  fetch(address)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);

/** @param {Tip} tip @param {number} seq */
function say({ text, action, setback }, seq) {
  if (part("tip").textContent?.trim() !== text) part("tip").textContent = text;
  part("lesson").dataset.seq = `${seq}`;
  part("lesson").classList.toggle("lesson--setback", setback);
  part("lesson").querySelector("button")?.classList.toggle("primary", !action);
}

/** @param {Surface} surface */
const showsTheOffer = (surface) => !surface.acting && surface.scene.position === offered?.position;

/**
 * Chooses the piece and tool that the tip needs, so that one tap follows it. The learner's own choice stands.
 * @param {Surface} surface
 * @param {Action | null} action
 */
function takeUp(surface, action) {
  if (!action || !showsTheOffer(surface) || surface.chosenByHand || surface.scene.tool) return;
  if (surface.isReady(action.piece)) surface.change({ selected: action.piece });
  const offersIt = (/** @type {string | null} */ tool) =>
    surface.skin.offers({ ...surface.scene, tool }).targets?.some((target) => sameAction(target.action, action));
  const tool = !offersIt(null) && surface.offers.tools?.find(({ id }) => offersIt(id));
  if (tool) surface.change({ tool: tool.id });
}

/** @param {Surface} surface */
function point(surface) {
  const { action = null, at = null } = (showsTheOffer(surface) && tip) || {};
  const { board, offers } = surface;
  const marked = offers.targets?.some((target) => sameAction(target.action, action));
  // Until the right piece is chosen, that is the thing to tap.
  const square = at && (marked ? at : board.pieces.find(action?.piece)?.piece.at);
  fill(pointer, square && drawPointer(board.grid, square));
  if (!pointer.isConnected) board.effects.before(pointer);
  const index = offers.buttons?.findIndex((button) => sameAction(button.action, action)) ?? -1;
  for (const [each, button] of [...part("buttons").children].entries()) {
    button.classList.toggle("lesson-pointed", each === index);
  }
  // A shot with no square to point at is one of several.
  part("fire-all")?.classList.toggle("lesson-pointed", Boolean(action) && !at && index < 0);
}

/** @param {any} grid @param {[number, number]} square */
function drawPointer(grid, square) {
  const outline = { x: -50, y: -50, width: 100, height: 100, rx: 16 };
  return svg(
    "g",
    { transform: grid.translate(square), "data-square": squareName(square) },
    svg("rect", { class: "lesson-pointer__edge", ...outline }),
    svg("rect", { class: "lesson-pointer__ring", ...outline }),
    svg("path", { class: "lesson-pointer__arrow", d: "M0-46-24-74h13v-20h22v20h13z" }),
  );
}

document.addEventListener("match:offer", (event) => coach(/** @type {CustomEvent} */ (event).detail.match));
openedRoom.then(({ surface }) => surface.addEventListener("draw", () => point(surface)));
