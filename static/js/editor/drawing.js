/** The rows of tiles being edited, with mirroring and undo. Whether they make a game is for the server to say. */

/**
 * @typedef {{art: string, x: number, y: number, size: number}} Stamp
 * @typedef {{key: string, name: string, stamps: Stamp[], twin: string, single: boolean}} Tile
 * @typedef {import("../board/contract.js").Square} Square
 */

export class Drawing {
  /** @type {string[][][]} */
  past = [];
  /** @type {string[][][]} */
  future = [];
  /** @type {string[][] | null} */
  #beforeStroke = null;

  /**
   * @param {Tile[]} tiles The first is bare ground.
   * @param {string[][]} rows
   */
  constructor(tiles, rows) {
    this.tiles = new Map(tiles.map((tile) => [tile.key, tile]));
    this.bare = tiles[0].key;
    this.rows = rows;
  }

  get width() {
    return this.rows[0].length;
  }

  get height() {
    return this.rows.length;
  }

  /** @param {Square} place */
  tileAt([x, y]) {
    return this.tiles.get(this.rows[y][x]);
  }

  /** The place opposite, or null if there is no other. @returns {Square | null} */
  opposite([x, y], mirror) {
    const [farX, farY] = [this.width - 1 - x, this.height - 1 - y];
    const place = { turn: [farX, farY], across: [farX, y], down: [x, farY] }[mirror];
    return place && (place[0] !== x || place[1] !== y) ? place : null;
  }

  /** Everything laid until `lift` is one step to undo. @returns {boolean} Whether anything changed. */
  lay(place, key, mirror) {
    const tile = this.tiles.get(key);
    const rows = structuredClone(this.rows);
    const opposite = this.opposite(place, mirror);
    if (opposite && (tile.twin || !tile.single)) this.#put(rows, opposite, tile.twin || key);
    this.#put(rows, place, key);
    if (String(rows) === String(this.rows)) return false;
    this.#beforeStroke ??= this.rows;
    this.rows = rows;
    return true;
  }

  lift() {
    if (!this.#beforeStroke) return;
    this.past.push(this.#beforeStroke);
    this.future = [];
    this.#beforeStroke = null;
  }

  /** Works about the middle, so that a mirrored drawing stays mirrored. */
  resize(width, height) {
    const rows = this.rows.map((row) => this.#refit(row, width, () => this.bare));
    this.replace(this.#refit(rows, height, () => Array(width).fill(this.bare)));
  }

  /** The middle and both ends hold what matters most, so lines come and go halfway between them. */
  #refit(line, length, blank) {
    const result = [...line];
    while (result.length !== length) {
      const growing = result.length < length;
      const shorter = growing ? result.length : result.length - 1;
      const inset = Math.ceil(Math.floor((shorter - 1) / 2) / 2);
      const index = shorter % 2 ? inset : shorter - inset;
      if (growing) result.splice(index, 0, blank());
      else result.splice(index, 1);
    }
    return result;
  }

  /** @param {string[][]} rows */
  replace(rows) {
    this.#beforeStroke = this.rows;
    this.rows = rows;
    this.lift();
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  #step(from, to) {
    if (!from.length) return;
    to.push(this.rows);
    this.rows = from.pop();
  }

  #put(rows, [x, y], key) {
    if (this.tiles.get(key).single) {
      for (const row of rows.filter((keys) => keys.includes(key))) row[row.indexOf(key)] = this.bare;
    }
    rows[y][x] = key;
  }
}
