/** Unsaved work is kept in the tab, so that it outlives a reload, a visit to the sign-in page or a failed save. */

const keyFor = (start) => `draft ${location.pathname} ${start ?? ""}`;
const KEY = keyFor(new URLSearchParams(location.search).get("from"));

/** @param {HTMLFormElement} form */
const keptFields = (form) => form.querySelectorAll("[name=tiles], [name=name], .editor-save [type=number]");

/** Browsers may forbid storage. The editor then works without a draft. */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {}
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} [saving] The draft is then spent as soon as its maker has one more board than now.
 */
export function keepDraft(form, saving = false) {
  const values = Object.fromEntries([...keptFields(form)].map((field) => [field.name, field.value]));
  const boardsBefore = saving ? form.dataset.boards : undefined;
  withStorage((store) => store.setItem(KEY, JSON.stringify({ values, boardsBefore })));
}

/** @param {HTMLFormElement} form */
export function restoreDraft(form) {
  withStorage((store) => {
    const { values = {}, boardsBefore } = JSON.parse(store.getItem(KEY)) ?? {};
    if (Number(form.dataset.boards) > Number(boardsBefore)) return;
    for (const field of keptFields(form)) field.value = values[field.name] ?? field.value;
  });
}

/** @param {string} start The slug of the board that it began from, or "". */
export const dropDraft = (start) => withStorage((store) => store.removeItem(keyFor(start)));
