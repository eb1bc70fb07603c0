/** The page of a match, live or finished. */

import { LiveMatch } from "./live.js";
import { embedded, loadSkin } from "./room.js";
import { makeRoomForBanner } from "./slots.js";

makeRoomForBanner();
const match = embedded("match");
const skin = await loadSkin(match.scenery);

await new LiveMatch(match, skin, embedded("routes"), embedded("seating")).start();
