/** How each of The Arena's events is acted out. */

import { capital } from "../../js/board/words.js";

const SHOUTS = {
  take_flag: "Flag taken!",
  hold: "Hold it!",
  capture: "Captured!",
  take_orb: "Orb!",
  steal_orb: "Stolen!",
  bank: "Banked!",
  respawn: "Back!",
};

const ACTS = {
  round: ({ round }, stage) => stage.banner(`Round ${round}`),
  initiative: ({ side }, stage) => stage.banner(`${capital(side)} moves first`),
  standoff: (_, stage) => stage.banner("Stand-off"),
  orb_returned: ({ at }, stage) => stage.float(at, "Orb returns"),
  place: ({ piece, to }, stage) => stage.walk(piece, [to]),
  move: ({ piece, path }, stage) => stage.walk(piece, path),
  break_off: ({ at, damage }, stage) => wound(stage, at, damage),
  give: ({ target }, stage) => stage.float(stage.where(target), "Flag!", "good"),
  combat: ({ piece, target }, stage) =>
    Promise.all([stage.lunge(piece, stage.where(target)), stage.lunge(target, stage.where(piece))]),
  async attack({ piece, target, damage }, stage) {
    await stage.lunge(piece, stage.where(target));
    await wound(stage, stage.where(target), damage, "Parried");
  },
  async shot({ squares: [from, to], hit, damage }, stage) {
    await stage.shoot(from, to, hit);
    await wound(stage, to, damage, "Miss");
  },
  splash: ({ at, damage }, stage) => wound(stage, at, damage, "Unhurt"),
  death: ({ piece }, stage) => stage.vanish(piece),
  flag_returned: ({ at }, stage) => stage.float(at, "Flag returned"),
  drop: ({ at }, stage) => stage.float(at, "Orb dropped"),
};

/** @type {import("../../js/board/contract.js").Skin["animate"]} */
export async function animate(event, stage) {
  if (event.type in SHOUTS) await stage.float(event.at, SHOUTS[event.type], "good");
  else await ACTS[event.type]?.(event, stage);
}

function wound(stage, at, damage, spared) {
  if (!damage) return stage.float(at, spared);
  return Promise.all([stage.burst(at), stage.float(at, `−${damage}`, "harm")]);
}
