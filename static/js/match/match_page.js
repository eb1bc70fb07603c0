/** The page of a match, live or finished. */

import { LiveMatch } from "./live.js";
import { embedded, loadSkin } from "./room.js";
import { makeRoomForBanner } from "./slots.js";

makeRoomForBanner();
const match = embedded("match");

new LiveMatch(match, await loadSkin(match.scenery), embedded("routes"), embedded("seating")).start();
