/** The board editor: turns pointers, keys and the form's controls into changes to the drawing. */

import { dropDraft, keepDraft, readDraft, readFields, TOOLS, WORK, writeFields } from "./draft.js";
import { Drawing } from "./drawing.js";
import { Easel, swatch } from "./easel.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const byId = (id) => document.getElementById(id);
const form = byId("editor");
const { tiles: saved, brush, mirror, width, height } = form.elements;
const opener = byId("start").form;
const palette = JSON.parse(byId("palette").textContent);
const easel = new Easel(byId("easel"), palette);
const drawing = new Drawing(palette.tiles, readRows() ?? palette.blank);
/** The work as the page began it. A form that the server sent back holds unsaved work, so it has none. */
const fresh = form.hasAttribute("data-returned") ? null : readFields(form, WORK);
let cursor = [0, 0];
/** The tile being dragged across the board. @type {string | null} */
let stroke = null;

/** The rows in the form, unless they cannot be drawn. */
function readRows() {
  try {
    const rows = JSON.parse(saved.value);
    const known = (key) => palette.tiles.some((tile) => tile.key === key);
    return rows[0].length && rows.every((row) => row.length === rows[0].length && row.every(known)) ? rows : null;
  } catch {
    return null;
  }
}

const within = (value, least, most) => Math.min(Math.max(value, least), most);
const say = (text) => byId("spoken").replaceChildren(text);

function point([x, y]) {
  cursor = [within(x, 0, drawing.width - 1), within(y, 0, drawing.height - 1)];
  easel.point(cursor, drawing.opposite(cursor, mirror.value));
}

function show() {
  easel.show(drawing);
  point(cursor);
  saved.value = JSON.stringify(drawing.rows);
  width.value = drawing.width;
  height.value = drawing.height;
  byId("undo").ariaDisabled = !drawing.past.length;
  byId("redo").ariaDisabled = !drawing.future.length;
}

const unsaved = () => JSON.stringify(readFields(form, WORK)) !== JSON.stringify(fresh);

function check() {
  keepDraft(form, drawing, unsaved());
  if (unsaved()) opener.dataset.confirm = "Open another drawing? This one is not saved, and will be lost.";
  else delete opener.dataset.confirm;
  form.dispatchEvent(new Event("redrawn"));
}

function commit() {
  drawing.lift();
  show();
  check();
}

function lay(key) {
  if (drawing.lay(cursor, key, mirror.value)) easel.show(drawing);
}

/** A quick hand skips places, so the stroke is filled in from the last one. */
function dragTo([x, y]) {
  const [fromX, fromY] = cursor;
  const steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
  for (let step = drawing.tiles.get(stroke).single ? steps : 1; step && step <= steps; step++) {
    point([Math.round(fromX + ((x - fromX) * step) / steps), Math.round(fromY + ((y - fromY) * step) / steps)]);
    lay(stroke);
  }
}

// While zoomed, a finger's drag scrolls the board, so only its tap lays.
const scrolls = (event) => event.pointerType === "touch" && easel.element.classList.contains("zoomed");

easel.element.addEventListener("pointerdown", (event) => {
  const place = easel.placeOf(event);
  if (!place || !event.isPrimary || event.button === 1 || event.target === easel.element) return;
  point(place);
  stroke = event.button === 2 ? drawing.bare : brush.value;
  easel.element.setPointerCapture(event.pointerId);
  if (!scrolls(event)) lay(stroke);
});
easel.element.addEventListener("pointermove", (event) => {
  const place = easel.placeOf(event);
  if (!place || !event.isPrimary || scrolls(event)) return;
  if (stroke) dragTo(place);
  else point(place);
});
for (const ending of ["pointerup", "pointercancel"]) {
  easel.element.addEventListener(ending, (event) => {
    if (!stroke) return;
    if (ending === "pointerup" && scrolls(event)) lay(stroke);
    stroke = null;
    commit();
  });
}
easel.element.addEventListener("contextmenu", (event) => event.preventDefault());

function sayCursor() {
  say(`${easel.nameOf(cursor)}: ${drawing.tileAt(cursor).name}`);
}

/** @returns {boolean} Whether the key is the editor's. */
function press({ key, shiftKey }) {
  const chosen = /^[1-9]$/.test(key) && palette.tiles[key - 1];
  if (chosen) {
    brush.value = chosen.key;
    say(`Laying: ${chosen.name}`);
    return true;
  }
  const arrow = ARROWS[key];
  const laid = { " ": brush.value, Enter: brush.value, Delete: drawing.bare, Backspace: drawing.bare }[key];
  if (!arrow && !laid) return false;
  if (arrow) point([cursor[0] + arrow[0], cursor[1] + arrow[1]]);
  if (laid || shiftKey) {
    lay(laid ?? brush.value);
    commit();
  }
  easel.revealCursor();
  sayCursor();
  return true;
}

function travel(direction) {
  drawing[direction]();
  commit();
}

easel.element.addEventListener("focus", sayCursor);
easel.element.addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") travel(event.shiftKey ? "redo" : "undo");
  else if (event.ctrlKey || event.metaKey || event.altKey || !press(event)) return;
  event.preventDefault();
});

for (const direction of ["undo", "redo"]) byId(direction).addEventListener("click", () => travel(direction));
byId("zoom").addEventListener("click", () => {
  byId("zoom").ariaPressed = easel.element.classList.toggle("zoomed");
});

function resize() {
  const size = (field, now) => within(Math.round(Number(field.value || now)), Number(field.min), Number(field.max));
  const [wide, tall] = [size(width, drawing.width), size(height, drawing.height)];
  if (wide !== drawing.width || tall !== drawing.height) drawing.resize(wide, tall);
  commit();
}
for (const field of [width, height]) {
  field.addEventListener("change", resize);
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    resize();
  });
}

form.querySelector(".editor-save").addEventListener("input", check);
for (const tool of form.querySelectorAll(TOOLS)) {
  tool.addEventListener("change", () => keepDraft(form, drawing, unsaved()));
}
form.addEventListener("submit", () => keepDraft(form, drawing, unsaved(), true));
opener.addEventListener("submit", dropDraft);

byId("afresh").addEventListener("click", () => {
  writeFields(form, fresh);
  drawing.replace(readRows());
  byId("resumed").hidden = true;
  commit();
  easel.element.focus({ preventScroll: true });
});

// The last verdict was on an older drawing, so it must not outlast a check that failed.
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  byId("verdict").addEventListener(failure, (event) => {
    event.stopPropagation();
    byId("verdict").replaceChildren(byId("unchecked").content.cloneNode(true));
    byId("verdict").querySelector("button").addEventListener("click", check);
  });
}

for (const holder of form.querySelectorAll("[data-swatch]")) {
  holder.append(swatch(drawing.tiles.get(holder.dataset.swatch), palette));
}

/** @param {import("./draft.js").Draft} draft */
function resume({ values: work, tools = {}, past = [], future = [] }) {
  writeFields(form, tools);
  // A form that the server sent back is newer than any draft.
  if (fresh && work) {
    writeFields(form, work);
    drawing.rows = readRows() ?? drawing.rows;
    byId("resumed").hidden = !unsaved();
  }
  if (saved.value === work?.tiles) Object.assign(drawing, { past, future });
}

resume(readDraft(form));
show();
addEventListener("load", check);
