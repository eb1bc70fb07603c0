// @ts-check
/** The review's page. */

import { part } from "../match/page.js";
import { embedded, loadSkin } from "../match/room.js";
import { Graph } from "./graph.js";
import { drawTable, drawTotals } from "./totals.js";
import { TurningPoints } from "./turning_points.js";
import { awaitReview } from "./waiting.js";

const { api, replay, you } = embedded("page");

// A top-level await would hold up the page's buttons for as long as the review takes.
awaitReview(api).then(async (review) => {
  if (!review) return;
  const skin = await loadSkin(review.scenery);
  part("wait").hidden = true;
  part("review").hidden = false;
  part("status").classList.add("visually-hidden");
  part("status").textContent = "The review is ready.";
  part("shortened").hidden = review.since === 0;
  part("turning-points").hidden = review.turning_points.length === 0;
  drawTotals(review);
  drawTable(review);
  const graph = new Graph(review, replay);
  if (review.turning_points.length) new TurningPoints(review.turning_points, skin, graph, you).showLinked();
});
