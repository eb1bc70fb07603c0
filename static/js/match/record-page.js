/** The page of an opened record. */

import { Film } from "./film.js";
import { drawResult, offerDiceCheck } from "./result.js";
import { embedded, loadSkin, openRoom } from "./room.js";

const record = embedded("record");
const skin = await loadSkin(record.scenery);
const film = new Film(record.frames);

openRoom({ skin, film }).projector.jump(0);
if (record.outcome) {
  drawResult({ ...record.outcome, tally: record.tally }, record.teams, []);
  offerDiceCheck(skin, film, record, {});
}
