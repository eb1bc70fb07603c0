/** The page of an opened record. */

import { Frames } from "./frames.js";
import { offerDiceCheck } from "./numbers.js";
import { drawResult } from "./result.js";
import { embedded, loadSkin, openRoom } from "./room.js";

const record = embedded("record");
const skin = await loadSkin(record.scenery);
const frames = new Frames(record.frames);

openRoom({ skin, frames }).playback.jump(0);
if (record.outcome) {
  drawResult(skin, { ...record.outcome, tally: record.tally }, record.teams, []);
  if (!record.next) offerDiceCheck(skin, frames, record, {});
}
