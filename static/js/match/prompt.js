/** Whose turn it is, and who is here. */

import { fill, html } from "../board/dom.js";
import { capital, counted, SIDES } from "../board/words.js";
import { part } from "./page.js";

/**
 * @param {any} match
 * @param {import("./surface.js").Surface} surface
 * @param {import("./playback.js").Playback} playback
 */
export function drawPrompt(
  { you, seats, status, events, can_undo: canUndo },
  { scene, offers },
  { recapping, reviewing },
) {
  const calledOff = status === "cancelled";
  const turn = calledOff ? null : scene.position.turn;
  const yours = you.includes(turn) && !recapping && !reviewing;
  const heading = you.length === 1 && yours ? "Your turn" : turn && `${capital(turn)}'s turn`;
  const waiting = turn && (seats[turn].computer ? "The computer is playing." : `Waiting for ${seats[turn].team.name}.`);
  const words = yours ? scene.legal.length > 0 && offers.prompt : !recapping && waiting;
  const recap = you.length ? "Since your last move" : "While you were away";
  const headline = calledOff ? "This match was called off" : recapping ? recap : heading;
  fill(part("prompt"), html("strong", {}, headline), " ", words);
  part("actions").classList.toggle("actions--yours", yours);
  if (!you.length) return;
  // It stays after the last undo, or one press too many would land on whatever took its place.
  part("undo").hidden = !yours || !(canUndo || events[0]?.type === "undo");
  part("undo").setAttribute("aria-disabled", !canUndo);
}

/** @param {{sides: string[], spectators: number}} presence */
export function drawPresence({ sides, spectators }) {
  for (const side of SIDES) {
    const mark = part(`presence-${side}`);
    if (!mark) continue;
    mark.textContent = sides.includes(side) ? "here" : "away";
    mark.classList.toggle("seat__presence--here", sides.includes(side));
  }
  part("spectators").textContent = spectators ? counted(spectators, "spectator") : "";
}
