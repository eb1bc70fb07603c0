/** Which part of the board is in view. Zoom 1 shows all of it, and the board never drifts out of sight. */

import { CELL } from "./grid.js";
import { reducedMotion } from "./stage.js";

const MARGIN = 46;
// Room for the outermost squares of a frame, and a glimpse of what lies beyond them.
const FRAME_MARGIN = CELL * 1.3;
const LARGEST_SQUARE_PX = 120;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const bounds = (points) =>
  [0, 1].map((axis) => [Math.min, Math.max].map((pick) => pick(...points.map((point) => point[axis]))));

export class Camera {
  zoom = 1;
  /** True from when the player zooms until they ask for the whole board. */
  zoomedByHand = false;
  /** True during a drag, when nothing but the player may move the view. */
  held = false;
  #centre = [0, 0];
  #size = [CELL, CELL];
  #gliding = false;

  /**
   * @param {SVGSVGElement} picture
   * @param {() => void} onChange
   */
  constructor(picture, onChange) {
    this.picture = picture;
    this.onChange = onChange;
    new ResizeObserver(() => this.#apply()).observe(picture.parentElement);
  }

  /** @param {import("./grid.js").Grid} grid */
  cover(grid) {
    this.#size = [grid.columns * CELL, grid.rows * CELL];
    this.zoom = 1;
    this.zoomedByHand = false;
    this.#apply();
  }

  fit() {
    this.#glide();
    this.zoom = 1;
    this.zoomedByHand = false;
    this.#apply();
  }

  get squarePixels() {
    return this.#scale * CELL;
  }

  get fittedSquarePixels() {
    return this.#fittedScale * CELL;
  }

  /** Zooms, keeping the point under `anchor` (in screen pixels) where it is. */
  zoomBy(factor, anchor = this.toScreen(this.#centre)) {
    const before = this.toBoard(anchor);
    this.zoom = clamp(this.zoom * factor, 1, Math.max(1, LARGEST_SQUARE_PX / (this.#fittedScale * CELL)));
    this.zoomedByHand = true;
    const after = this.toBoard(anchor);
    this.#centre = this.#centre.map((units, axis) => units + before[axis] - after[axis]);
    this.#apply();
  }

  /** @param {number[]} pixels */
  panBy(pixels) {
    this.#centre = this.#centre.map((units, axis) => units - pixels[axis] / this.#scale);
    this.#apply();
  }

  /** If a square is out of view, pans as little as will bring it well in. */
  reveal(point) {
    if (this.zoom === 1 || this.held || this.shows([point])) return;
    const reach = this.#span.map((units) => Math.max(0, units / 2 - CELL * 1.2));
    this.#glide();
    this.#centre = this.#centre.map((units, axis) =>
      clamp(units, point[axis] - reach[axis], point[axis] + reach[axis]),
    );
    this.#apply();
  }

  /** Whether the squares centred on these points are wholly in view. */
  shows(points) {
    const reach = this.#span.map((units) => (units - CELL) / 2);
    return points.every((point) => point.every((units, axis) => Math.abs(units - this.#centre[axis]) <= reach[axis]));
  }

  /** The size of a square, up to `pixels`, at which all these points fit in view. */
  largestSquares(points, pixels) {
    const fitting = bounds(points).map(([low, high], axis) => this.#screen[axis] / (high - low + FRAME_MARGIN));
    return Math.min(pixels, ...fitting.map((scale) => scale * CELL));
  }

  /** Centres on these points, with squares of this many pixels. */
  frame(points, pixels) {
    this.#glide();
    this.zoom = Math.max(1, pixels / this.fittedSquarePixels);
    this.#centre = bounds(points).map(([low, high]) => (low + high) / 2);
    this.#apply();
  }

  toBoard(pixel) {
    const middle = this.#middle;
    return pixel.map((pixels, axis) => this.#centre[axis] + (pixels - middle[axis]) / this.#scale);
  }

  toScreen(point) {
    const middle = this.#middle;
    return point.map((units, axis) => middle[axis] + (units - this.#centre[axis]) * this.#scale);
  }

  get #screen() {
    const { clientWidth, clientHeight } = this.picture.parentElement;
    return [clientWidth || 1, clientHeight || 1];
  }

  get #middle() {
    const box = this.picture.parentElement.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  get #fittedScale() {
    return Math.min(...this.#screen.map((pixels, axis) => pixels / (this.#size[axis] + 2 * MARGIN)));
  }

  get #scale() {
    return this.#fittedScale * this.zoom;
  }

  get #span() {
    return this.#screen.map((pixels) => pixels / this.#scale);
  }

  /** Call before a jump. The camera is there at once, and only the picture eases over from where it was. */
  #glide() {
    if (this.#gliding || reducedMotion.matches) return;
    const [centre, scale] = [this.#centre, this.#scale];
    this.#gliding = true;
    requestAnimationFrame(() => {
      this.#gliding = false;
      const shift = this.#centre.map((units, axis) => `${(units - centre[axis]) * scale}px`);
      const transform = [`translate(${shift}) scale(${scale / this.#scale})`, "none"];
      this.picture.animate({ transform }, { duration: 260, easing: "ease-out" });
    });
  }

  #apply() {
    const span = this.#span;
    this.#centre = this.#centre.map((units, axis) => {
      const slack = Math.max(0, this.#size[axis] / 2 + MARGIN - span[axis] / 2);
      return clamp(units, this.#size[axis] / 2 - slack, this.#size[axis] / 2 + slack);
    });
    const corner = this.#centre.map((units, axis) => units - span[axis] / 2);
    this.picture.setAttribute("viewBox", [...corner, ...span].join(" "));
    this.onChange();
  }
}
