/** What players settle between themselves: resigning, draws, a claim on an abandoned match, and a rematch. */

import { fill } from "../board/dom.js";
import { otherSide } from "../board/words.js";
import { announce, ask, complain, part } from "./page.js";

/**
 * @param {import("./api.js").Api} api
 * @param {(state: any) => void} receive
 */
export function wireEndings(api, receive) {
  const post = async (route, body) => receive(await api.post(route, body));
  const confirmed = (name, route, body) => async () =>
    (await ask(part(name).dataset.question, part(name).textContent)) && post(route, body);
  const presses = {
    resign: confirmed("resign", "resign/"),
    "offer-draw": confirmed("offer-draw", "draw/", { answer: "offer" }),
    "accept-draw": () => post("draw/", { answer: "accept" }),
    "decline-draw": () => post("draw/", { answer: "decline" }),
    claim: () => post("claim/"),
    rematch: async () => {
      const { id } = await api.post("rematch/");
      location.assign(new URL(`../${id}/`, location.href));
    },
  };
  for (const [name, press] of Object.entries(presses)) {
    // The result covers the board, and with it the usual place for a refusal.
    const refuse = ({ message }) => (name === "rematch" ? fill(part("result-refusal"), message) : complain(message));
    part(name)?.addEventListener("click", ({ detail }) => detail > 1 || press().catch(refuse));
  }
}

/**
 * @param {any} match
 * @param {import("./frames.js").Frames} frames
 */
export function drawEndings(match, frames) {
  const { you, turn, status, excused, draw_offer: offer, can_claim: canClaim, rematch } = match;
  const absent = excused.filter((side) => !frames.list.some((frame) => frame.side === side));
  const rematchWaits = match.rematch_status === "preparing";
  const theirOffer = Boolean(offer) && you.includes(otherSide(offer));
  const theyAreAbsent = absent.some((side) => !you.includes(side));
  const notices = {
    "draw-offered": theirOffer,
    "draw-waiting": Boolean(offer) && !theirOffer,
    abandoned: canClaim && !you.includes(turn),
    "not-arrived": status === "live" && theyAreAbsent && !canClaim,
    "called-off": status === "cancelled",
    "rematch-waiting": rematchWaits,
  };
  for (const [name, due] of Object.entries(notices)) {
    if (due && part(name).hidden) announce(part(name).querySelector("p").textContent);
    part(name).hidden = !due;
  }
  for (const element of document.querySelectorAll("[data-while-live]")) element.hidden = status !== "live";
  part("claim").textContent = theyAreAbsent ? "Call the match off" : "Claim the win";
  const offered = match.league ? "Friendly rematch" : "Rematch";
  part("rematch").textContent = rematch ? `${rematchWaits ? "Go to" : "See"} the rematch` : offered;
  if (rematch) part("rematch-link").href = new URL(`../${rematch}/`, location.href);
}
