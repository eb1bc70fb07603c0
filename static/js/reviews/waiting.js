// @ts-check
/** Asks for a review until it is ready, and shows how far it has got. */

import { counted } from "../board/words.js";
import { Api } from "../match/api.js";
import { part } from "../match/page.js";

const PAUSE_MS = 700;
const LONG_PAUSE_MS = 3000;

/**
 * @param {string} address The match's, in the API.
 * @returns {Promise<import("./contract.js").Review | null>} Null if it was refused, which the page then says.
 */
export async function awaitReview(address) {
  const api = new Api(address);
  for (;;) {
    let pause = LONG_PAUSE_MS;
    try {
      /** @type {import("./contract.js").Review | import("./contract.js").Progress} */
      const answer = await api.get("review/");
      if (answer.status === "ready") return answer;
      part("progress").setAttribute("value", String(answer.progress));
      say(answer.ahead ? `Waiting for ${counted(answer.ahead, "other review")} to finish.` : "");
      if (!answer.ahead) pause = PAUSE_MS;
    } catch (error) {
      const refusal = /** @type {import("../match/api.js").Refusal} */ (error);
      if (refusal.code !== "unreachable") return giveUp(refusal.message);
      say("The server cannot be reached. Trying again…");
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** A screen reader would repeat words that were set again. @param {string} text */
function say(text) {
  if (part("status").textContent !== text) part("status").textContent = text;
}

/** @param {string} reason */
function giveUp(reason) {
  part("wait").hidden = true;
  part("status").classList.add("note", "error");
  say(reason);
  return null;
}
