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
  { you, seats, status, events, turn: toAct, can_undo: canUndo, called_off: why },
  { scene, offers },
  { recapping, reviewing },
) {
  const calledOff = status === "cancelled";
  const turn = calledOff ? null : scene.position.turn;
  const yours = you.includes(turn) && !recapping && !reviewing;
  const heading = you.length === 1 && yours ? "Your turn" : turn && `${capital(turn)}'s turn`;
  const waiting = turn && (seats[turn].computer ? "The computer is playing." : `Waiting for ${seats[turn].team.name}.`);
  const excuse = why === "never_arrived" && "One of its players never came to the board, so it cost nobody anything.";
  const words = yours ? scene.legal.length > 0 && offers.prompt : excuse || (!recapping && waiting);
  const recap = you.length ? "Since your last move" : "While you were away";
  const headline = calledOff ? "This match was called off." : recapping ? recap : heading;
  fill(part("prompt"), html("strong", {}, headline), " ", words);
  const awaitsYou = you.includes(toAct);
  part("actions").classList.toggle("actions--yours", yours || (reviewing && awaitsYou));
  part("meanwhile").hidden = !reviewing || status !== "live";
  const now = awaitsYou && you.length === 1 ? "Your turn" : toAct && `${capital(toAct)}'s turn`;
  fill(part("meanwhile"), html("strong", {}, now), " ", "You are looking back.");
  if (!part("undo")) return;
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
