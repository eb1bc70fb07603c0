// @ts-check
/** On a phone the board needs the room, so the opponent's habit is put away at the player's first button. */

import { part } from "../match/page.js";

const putAway = () => document.body.classList.add("bout-begun");
part("buttons").addEventListener("click", putAway, { once: true });
