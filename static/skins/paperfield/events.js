/** How each of Paperfield's events is acted out. */

import { capital } from "../../js/board/words.js";

const ACTS = {
  first: ({ side }, stage) => stage.banner(side ? `${capital(side)} starts` : "A tie: roll again"),
  deposit: ({ pieces }, stage) => Promise.all(pieces.map((id) => stage.vanish(`wreck-${id}`))),
  place: ({ piece, to }, stage) => stage.walk(piece, [to]),
  move: ({ piece, path }, stage) => stage.walk(piece, path),
  build: ({ what, to }, stage) => stage.float(to, what === "unit" ? "Rebuilt!" : `${capital(what)}!`, "good"),
  async shoot({ from, to, result, what, target }, stage) {
    if (result === "jammed") return stage.float(from, "Jammed");
    await stage.shoot(from, to, true);
    if (result === "survived") return stage.float(to, "It holds");
    await Promise.all([
      stage.burst(to),
      stage.float(to, "Destroyed!", "harm"),
      stage.vanish(target ?? `${what}-${to}`),
    ]);
  },
};

/** @type {import("../../js/board/contract.js").Skin["animate"]} */
export async function animate(event, stage) {
  await ACTS[event.type]?.(event, stage);
}
