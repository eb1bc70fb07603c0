// @ts-check
/** Unsaved work is kept in the tab, so that it outlives a reload, a visit to the sign-in page or a failed save. */

/**
 * @typedef {Record<string, string>} Values Fields' values, by name.
 * @typedef {object} Draft
 * @property {Values} [values] The work, unless it is as the page began it.
 * @property {Values} [tools]
 * @property {string[][][]} [past]
 * @property {string[][][]} [future]
 * @property {string} [boardsBefore] How many boards its maker had made on pressing Save.
 */

export const WORK = "[name=tiles], [name=name], .editor-save [type=number]";
export const TOOLS = "[name=brush], [name=mirror]";

const KEY = `draft ${location.pathname} ${new URLSearchParams(location.search).get("from") ?? ""}`;
// A tab may store about 5 MB, and one step on the largest map takes 6 KB.
const MOST_STEPS = 100;

/** Browsers may forbid storage. The editor then works without a draft. @param {(store: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {}
}

/** @type {(form: HTMLFormElement, selector: string) => Values} */
export function readFields(form, selector) {
  const sent = new FormData(form);
  const names = [...form.querySelectorAll(selector)].map((field) => field.getAttribute("name") ?? "");
  return Object.fromEntries(names.map((name) => [name, String(sent.get(name))]));
}

/** @type {(form: HTMLFormElement, values: Values) => void} */
export function writeFields(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    if (field && "value" in field) field.value = value;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {{past: string[][][], future: string[][][]}} drawing
 * @param {boolean} unsaved Whether there is any work to lose.
 * @param {boolean} [saving] The draft is then spent as soon as its maker has one more board than now.
 */
export function keepDraft(form, { past, future }, unsaved, saving = false) {
  /** @type {Draft} */
  const draft = {
    values: unsaved ? readFields(form, WORK) : undefined,
    tools: readFields(form, TOOLS),
    past: past.slice(-MOST_STEPS),
    future: future.slice(-MOST_STEPS),
    boardsBefore: saving ? form.dataset.boards : undefined,
  };
  withStorage((store) => store.setItem(KEY, JSON.stringify(draft)));
}

/** @type {(form: HTMLFormElement) => Draft} */
export function readDraft(form) {
  /** @type {Draft} */
  let draft = {};
  withStorage((store) => {
    draft = JSON.parse(store.getItem(KEY) ?? "{}");
  });
  return Number(form.dataset.boards) > Number(draft.boardsBefore) ? {} : draft;
}

export const dropDraft = () => withStorage((store) => store.removeItem(KEY));
