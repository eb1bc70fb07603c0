// @ts-check
/**
 * A review, as the API gives it. This file holds types only. Every chance and every gain is Blue's.
 *
 * @typedef {import("../board/contract.js").Side} Side
 * @typedef {{seq: number, round: number, side: Side, dice: number, decision: number}} Swing
 * @typedef {{position: any, events: import("../board/contract.js").GameEvent[]}} Frame
 * @typedef {{text: string, squares: import("../board/contract.js").Square[]}} Attempt
 * @typedef {{frames: Frame[], words: string[], attempt: Attempt | null}} Line
 */

/**
 * @typedef {object} TurningPoint
 * @property {number} index Its place among the swings.
 * @property {number} seq
 * @property {number} round
 * @property {Side} side
 * @property {"mistake" | "decision" | "dice"} cause
 * @property {string} heading
 * @property {string} story
 * @property {string} advice
 * @property {any} position
 * @property {Line} played
 * @property {Line} expert
 */

/**
 * @typedef {object} Review
 * @property {"ready"} status
 * @property {Record<Side, string>} teams
 * @property {number} since
 * @property {number[]} chances The first is from before any swing. One beyond the last swing is an ending off the board.
 * @property {Swing[]} swings
 * @property {Record<"start" | "dice" | "decisions" | "ending" | "result", number>} totals
 * @property {string} verdict
 * @property {TurningPoint[]} turning_points
 * @property {any} scenery
 */

/** @typedef {{status: "waiting" | "working", progress: number, ahead: number}} Progress */

export {};
