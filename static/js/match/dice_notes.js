/** What this browser has seen of its recent matches: the dice's commitment, its own seed, the last step shown. */

import { recall, remember } from "./storage.js";

const MOST_MATCHES = 200;

/** @typedef {{commitment?: string, seed?: string, seat?: number, seen?: number}} Notes */

/** @type {(match: string) => Notes} */
export const notesOn = (match) => new Map(recall("matches", [])).get(match) ?? {};

/**
 * The notes to check a match's dice against. A seed that was sent from a seat since given up left with that seat.
 * @param {string} match
 * @param {number[]} seats The ids of the seats that it was played from.
 * @returns {Notes}
 */
export function notesToCheck(match, seats) {
  const notes = notesOn(match);
  return notes.seat && !seats.includes(notes.seat) ? { ...notes, seed: undefined } : notes;
}

/**
 * The first commitment stands. Noting a later one in its place would hide the very change that it is kept to catch.
 * @param {string} match
 * @param {Notes} notes
 */
export function note(match, notes) {
  const known = notesOn(match);
  const others = recall("matches", []).filter(([id]) => id !== match);
  const merged = { ...known, ...notes, commitment: known.commitment ?? notes.commitment };
  remember("matches", [...others.slice(1 - MOST_MATCHES), [match, merged]]);
}
