// @ts-check
/** The turning points: the choice between them, and the chosen one's story, moves and form. */

import { fill, html } from "../board/dom.js";
import { capital } from "../board/words.js";
import { button, part } from "../match/page.js";
import { Diagram } from "./diagram.js";

/** @typedef {import("./contract.js").TurningPoint} TurningPoint */

const LINES = /** @type {const} */ (["before", "played", "expert"]);
const NO_MOVES = { frames: [], words: [], attempt: null };

export class TurningPoints {
  #chosen = 0;

  /**
   * @param {TurningPoint[]} points
   * @param {import("../board/contract.js").Skin} skin
   * @param {import("./graph.js").Graph} graph
   * @param {import("./contract.js").Side | null} you
   */
  constructor(points, skin, graph, you) {
    this.points = points;
    this.graph = graph;
    this.you = you;
    this.diagram = new Diagram(skin, you ?? "blue");
    this.choices = points.map((point, place) => choice(point, place + 1, () => this.#choose(place)));
    fill(part("points"), this.choices);
    for (const [place, point] of points.entries()) {
      graph.pin(point.index + 1, place + 1, () => {
        this.#choose(place);
        this.choices[place].focus({ preventScroll: true });
        part("turning-points").scrollIntoView();
      });
    }
    for (const line of LINES) part(`show-${line}`).addEventListener("click", () => this.#showLine(line, true));
  }

  /** The one that the address names, or else the first. */
  showLinked() {
    const place = Number(/^#point-(\d)$/.exec(location.hash)?.[1]) - 1;
    this.#show(this.points[place] ? place : 0);
  }

  /** @param {number} place */
  #choose(place) {
    history.replaceState(null, "", `#point-${place + 1}`);
    this.#show(place);
  }

  /** @param {number} place */
  #show(place) {
    const point = this.points[place];
    this.#chosen = place;
    for (const [each, element] of this.choices.entries()) element.setAttribute("aria-pressed", String(each === place));
    this.graph.read(point.index + 1);
    part("story").textContent = point.story;
    part("advice").textContent = point.advice;
    Object.assign(part("seq"), { value: point.seq });
    Object.assign(part("side"), { value: this.you ?? point.side });
    this.#showLine(point.cause === "mistake" ? "expert" : "played", false);
  }

  /** @param {(typeof LINES)[number]} name @param {boolean} acted Whether to act it out, or only to show its end. */
  #showLine(name, acted) {
    const point = this.points[this.#chosen];
    const line = name === "before" ? NO_MOVES : point[name];
    const side = capital(point.side);
    const headings = { before: `${side} is to play`, played: `What ${side} did`, expert: "What the expert would do" };
    for (const each of LINES) part(`show-${each}`).setAttribute("aria-pressed", String(each === name));
    part("line-heading").textContent = headings[name];
    fill(
      part("words"),
      line.words.map((words) => html("li", {}, words)),
    );
    this.diagram.show(point, line, acted);
    // On a phone the board lies below the buttons, where the move would be played out unseen.
    if (acted) part("frame").scrollIntoView({ block: "nearest" });
  }
}

/** @type {(point: TurningPoint, number: number, press: () => void) => HTMLElement} */
const choice = ({ round, heading }, number, press) =>
  button(
    { "aria-pressed": false },
    press,
    html("span", { class: "point-number", "aria-hidden": true }, number),
    html("span", {}, html("small", {}, `Round ${round} `), heading),
  );
