/** How each of The Arena's events is acted out. */

import { capital } from "../../js/board/words.js";
import { EFFECT_ACTS } from "./effects.js";

// The words for each feat, and whether it is a great one.
const FEATS = {
  take_flag: ["Flag taken!", false],
  hold: ["Hold it!", false],
  capture: ["Captured!", true],
  take_orb: ["Orb!", false],
  steal_orb: ["Stolen!", false],
  bank: ["Banked!", true],
};

const ACTS = {
  ...EFFECT_ACTS,
  round: ({ round }, stage) => stage.banner(`Round ${round}`),
  initiative: ({ side }, stage) => stage.banner(`${capital(side)} moves first`),
  standoff: (_, stage) => stage.banner("Stand-off"),
  orb_returned: ({ at }, stage) => stage.float(at, "Orb returns"),
  place: ({ piece, to }, stage) => stage.walk(piece, [to]),
  move: ({ piece, path }, stage) => stage.walk(piece, path),
  respawn: ({ at }, stage) => stage.float(at, "Back!", "good"),
  break_off: ({ piece, at, damage }, stage) => wound(stage, { target: piece, at, damage }),
  give: ({ target }, stage) => stage.float(stage.where(target), "Flag!", "good"),
  combat: ({ piece, target }, stage) =>
    Promise.all([stage.lunge(piece, stage.where(target)), stage.lunge(target, stage.where(piece))]),
  async attack({ piece, target, damage }, stage) {
    await stage.lunge(piece, stage.where(target));
    await wound(stage, { target, at: stage.where(target), from: stage.where(piece), damage }, "Parried");
  },
  async shot({ target, squares: [from, to], hit, damage }, stage) {
    await stage.shoot(from, to, hit);
    await wound(stage, { target, at: to, from, damage }, "Miss");
  },
  splash: (event, stage) => wound(stage, event, "Unhurt"),
  death: ({ piece, at }, stage) => Promise.all([stage.destroy(piece), stage.float(at, "Down!", "harm")]),
  flag_returned: ({ at }, stage) => stage.float(at, "Flag returned"),
  drop: ({ at }, stage) => stage.float(at, "Orb dropped"),
};

/**
 * @param {import("./skin.js").Cast} cast
 * @param {import("../../js/board/contract.js").GameEvent} event
 * @param {import("../../js/board/contract.js").Stage} stage
 */
export async function animate({ scenery }, event, stage) {
  if (!(event.type in FEATS)) return ACTS[event.type]?.(event, stage);
  const [words, great] = FEATS[event.type];
  stage.celebrate(event.at, scenery.pieces[event.piece].side, great);
  await stage.float(event.at, words, "good");
  // The game is over, and the result would cover the moment that won it.
  if (event.type === "capture") await stage.pause(700);
}

function wound(stage, { target, at, from, damage }, spared) {
  if (!damage) return stage.float(at, spared);
  stage.recoil(target, from);
  return Promise.all([stage.burst(at), stage.float(at, `−${damage}`, "harm")]);
}
