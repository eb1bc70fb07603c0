/** Sets out what a live match and an opened record both have: the surface, its inputs, the log and the replay. */

import { otherSide } from "../board/words.js";
import { drawControls } from "./controls.js";
import { watchKeys } from "./keyboard.js";
import { keepLog } from "./log.js";
import { wireMenu } from "./menu.js";
import { part } from "./page.js";
import { Picker } from "./picker.js";
import { Playback } from "./playback.js";
import { offerReplay } from "./replay.js";
import { wireResult } from "./result.js";
import { setSound, soundIsOn } from "./sound.js";
import { Surface } from "./surface.js";

const ZOOM_STEP = 1.4;

let roomOpened;
/** For other apps' scripts. @type {Promise<{surface: Surface, playback: Playback}>} */
export const openedRoom = new Promise((resolve) => {
  roomOpened = resolve;
});

/** Data that the server wrote into the page. @param {string} id */
export const embedded = (id) => JSON.parse(document.getElementById(id).textContent);

/** @returns {Promise<import("../board/contract.js").Skin>} */
export async function loadSkin(scenery) {
  const { folder, art, uploads } = embedded("skin");
  const { default: createSkin } = await import(`${folder}skin.js`);
  return createSkin(
    scenery,
    (name, fallback = name) => uploads[name] ?? `${folder}art/${art.includes(name) ? name : fallback}.svg`,
  );
}

/**
 * @param {object} parts
 * @param {import("../board/contract.js").Skin} parts.skin
 * @param {import("./frames.js").Frames} parts.frames
 * @param {import("../board/contract.js").Side[]} [parts.you]
 * @param {(action: import("../board/contract.js").Action) => void} [parts.send]
 * @param {() => void} [parts.onCaughtUp]
 * @param {() => Promise<void>} [parts.fetchEarlier]
 */
export function openRoom({
  skin,
  frames,
  you = [],
  send = () => {},
  onCaughtUp = () => {},
  fetchEarlier = async () => {},
}) {
  const surface = new Surface(skin, you);
  surface.addEventListener("draw", () => drawControls(surface, send));
  watchKeys(surface, new Picker(surface, send));
  const playback = new Playback(surface, frames, onCaughtUp);
  keepLog(playback, fetchEarlier);
  offerReplay(playback, fetchEarlier);
  wireButtons(surface);
  wireMenu();
  wireResult();
  roomOpened({ surface, playback });
  return { surface, playback };
}

function wireButtons(surface) {
  const { camera } = surface.board;
  const presses = {
    "zoom-in": () => camera.zoomBy(ZOOM_STEP),
    "zoom-out": () => camera.zoomBy(1 / ZOOM_STEP),
    "zoom-fit": () => camera.fit(),
    flip: () => surface.acting || surface.face(otherSide(surface.near)),
    help: () => part("keys").showModal(),
    threats: () => {
      surface.change({ threats: !surface.scene.threats });
      part("threats").setAttribute("aria-pressed", surface.scene.threats);
    },
    sound: () => {
      setSound(!soundIsOn());
      part("sound").setAttribute("aria-pressed", soundIsOn());
    },
  };
  for (const [name, press] of Object.entries(presses)) part(name)?.addEventListener("click", press);
  part("sound").setAttribute("aria-pressed", soundIsOn());
}
