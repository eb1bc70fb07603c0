/** The bar of the chosen piece, the prompt, and the skin's tools and buttons. */

import { fill, html } from "../board/dom.js";
import { ask, button, complain, part } from "./page.js";

/**
 * @param {import("./surface.js").Surface} surface
 * @param {(action: import("../board/contract.js").Action) => void} send
 */
export function drawControls(surface, send) {
  const { offers, scene } = surface;
  const { tools = [], buttons = [] } = scene.legal.length ? offers : {};
  const hadFocus = part("actions").contains(document.activeElement);
  fill(part("inspector"), offers.inspector);
  fill(
    part("tools"),
    tools.map((tool, index) => drawTool(surface, tool, index + 1)),
  );
  fill(
    part("buttons"),
    buttons.map((each) => drawButton(surface, each, send)),
  );
  // A pressed button is often gone afterwards, and the keyboard must not be left nowhere.
  if (hadFocus && document.activeElement === document.body) part("board").focus({ preventScroll: true });
}

function drawTool(surface, { id, label, note, icon, pressed, refusal }, number) {
  const attributes = {
    class: "tool",
    title: refusal,
    "aria-pressed": pressed,
    "aria-disabled": Boolean(refusal),
    "data-key": id,
    "data-shortcut": number,
  };
  const press = () => (refusal ? complain(refusal) : surface.change({ tool: id }));
  return button(attributes, press, icon, html("span", {}, label, note && html("small", {}, note)));
}

function drawButton(surface, { label, action, primary, key, confirm, icon }, send) {
  const attributes = {
    class: primary ? "primary" : "",
    title: key && `Key: ${key.toUpperCase()}`,
    "aria-keyshortcuts": key,
    "data-key": label,
    "data-shortcut": key,
  };
  const { position } = surface.scene;
  const press = async () => {
    if (confirm && !(await ask(confirm, label))) return;
    if (surface.scene.position === position) send(action);
    else complain("The board changed while you were deciding, so that was not played.");
  };
  return button(attributes, press, icon, label);
}
