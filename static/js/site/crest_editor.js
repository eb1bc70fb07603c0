// @ts-check
/** Keeps the crest editor's pictures in step with what is chosen. */

const editor = /** @type {HTMLElement} */ (document.querySelector("[data-crest-editor]"));
const shuffle = /** @type {HTMLElement} */ (editor.querySelector("[data-shuffle]"));
const { address = "", order = "" } = editor.dataset;
const fields = order.split(" ");

/** @param {string} field */
const choices = (field) => [...editor.querySelectorAll("input")].filter(({ name }) => name === field);

/** @param {string} field */
const chosen = (field) => choices(field).find(({ checked }) => checked) ?? choices(field)[0];

function draw() {
  const design = fields.map((field) => chosen(field).value).join("-");
  for (const picture of editor.querySelectorAll("[data-preview]")) {
    picture.setAttribute("src", address.replace("DESIGN", design));
  }
  for (const field of ["colour", "pattern_colour"]) {
    editor.style.setProperty(`--${field}`, chosen(field).dataset.art ?? "");
  }
}

function surprise() {
  // No colour is used twice, or a part could vanish into the one behind it.
  const used = new Set();
  for (const field of fields) {
    const free = choices(field).filter(({ value }) => !used.has(value));
    const choice = free[Math.floor(Math.random() * free.length)];
    choice.checked = true;
    used.add(choice.value);
  }
  draw();
  const [shape, pattern, colour, second, emblem, third] = fields.map((field) =>
    chosen(field).getAttribute("aria-label"),
  );
  editor.querySelector("[data-said]")?.replaceChildren(`${colour} ${shape}, ${second} ${pattern}, ${third} ${emblem}`);
}

editor.addEventListener("change", draw);
shuffle.addEventListener("click", surprise);
shuffle.hidden = false;
draw();
