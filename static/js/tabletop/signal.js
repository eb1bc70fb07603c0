// @ts-check
/** What has not reached the server, and what it turned down. */

import { html } from "../board/dom.js";
import { counted } from "../board/words.js";
import { button } from "./parts.js";

/** @typedef {import("./outbox.js").Outbox} Outbox */

// The server could not tell whether the other phone meant the same thing, but the players can.
const DOUBTS = ["done_elsewhere", "stale"];

/** @param {Outbox} outbox */
export function drawSignal({ trouble, waiting }) {
  if (!trouble) return null;
  const kept = waiting.length
    ? `${counted(waiting.length, "tap")} kept to send, ending with “${waiting.at(-1)?.label}”.`
    : "Your taps will be kept. Dice need a signal, so roll real ones.";
  return html("p", { class: "note warning" }, html("strong", {}, `${trouble} `), kept);
}

/** One at a time, and each stays until it has been read. @param {Outbox} outbox */
export function drawRefused(outbox) {
  const [tap] = outbox.refused;
  if (!tap) return null;
  const dismiss = () => outbox.dismiss(tap.key);
  const repeat = () => {
    dismiss();
    outbox.tap(tap.action, tap.label);
  };
  return html(
    "div",
    { class: "note error sheet-refusal" },
    html("p", {}, html("strong", {}, `Not done: ${tap.label}. `), tap.reason),
    DOUBTS.includes(tap.code) && button("repeat", {}, repeat, "Do it anyway"),
    button("dismiss", {}, dismiss, "OK"),
  );
}
