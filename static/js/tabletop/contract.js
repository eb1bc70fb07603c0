// @ts-check
/**
 * What the status sheet's page asks of a game. `skins/<game>/sheet/sheet.js` exports a `CreateSheetSkin` by default,
 * and `sheet.css` stands beside it. The server judges every tap, so a skin only draws and offers.
 */

/** @typedef {import("../board/dom.js").Child} Child */
/** @typedef {"blue" | "red"} Side */
/** @typedef {{type: string, [field: string]: unknown}} Action */
/** @typedef {{side: Side, die: string, face: number | string}} Roll */
/** @typedef {{type: string, text: string, rolls?: Roll[]}} SheetEvent */

/**
 * One line of the log.
 * @typedef {object} Line
 * @property {number} seq
 * @property {string} key
 * @property {"play" | "undo" | "gear" | "note" | "erase"} kind
 * @property {SheetEvent[]} events
 * @property {boolean} struck
 * @property {string | null} strikes The key of the line that this one undid or erased.
 */

/**
 * The sheet as the API gives it. Only a game's own skin reads `scenery` and `position`.
 * @typedef {object} Sheet
 * @property {string} id
 * @property {number} seq
 * @property {Record<Side, string>} names
 * @property {string[]} terms
 * @property {any} scenery
 * @property {any} position
 * @property {number} round
 * @property {Record<Side, number>} kills
 * @property {{winner: Side | "draw", text: string} | null} outcome
 * @property {Side | "draw" | null} on_scores
 * @property {Record<Side, {summary: string, offers: {weapon: string, note: string}[]}> | null} gear
 * @property {string | null} closed
 * @property {{id: number, result: number | null, may_call_off: boolean, report: any} | null} league
 * @property {Line[]} log
 */

/**
 * @typedef {object} Scene
 * @property {Sheet} sheet
 * @property {boolean} playing False once the game is over or the sheet is closed.
 * @property {Action[]} unsent Taps that are waiting for a signal. While there are any, the position is out of date.
 */

/**
 * @typedef {object} Desk
 * @property {(name: string, otherwise?: string) => string} art The address of a drawing.
 * @property {(action: Action, label: string) => void} tap Sends an action. The label stands for it while it waits.
 * @property {() => void} redraw
 */

/**
 * @typedef {object} SheetSkin
 * @property {(scene: Scene) => Child} forces Both sides.
 * @property {(scene: Scene) => Child} controls What can be done now, within reach of a thumb.
 * @property {(scene: Scene) => Child} next The one button that moves the game on, or that drops a choice.
 * @property {() => boolean} choosing Whether the controls need the room of the last roll.
 * @property {() => void} cancel
 * @property {(roll: Roll) => Element} die
 */

/** @typedef {(desk: Desk) => SheetSkin} CreateSheetSkin */

export {};
