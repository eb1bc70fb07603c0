/** Unsaved work is kept in the tab, so that it outlives a reload or a visit to the sign-in page. */

const KEY = `draft ${location.pathname} ${new URLSearchParams(location.search).get("from") ?? ""}`;

/** @param {HTMLFormElement} form */
const keptFields = (form) => form.querySelectorAll("[name=tiles], [name=name], .editor-save [type=number]");

/** Browsers may forbid storage. The editor then works without a draft. */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {}
}

/** @param {HTMLFormElement} form */
export function keepDraft(form) {
  const values = Object.fromEntries([...keptFields(form)].map((field) => [field.name, field.value]));
  withStorage((store) => store.setItem(KEY, JSON.stringify(values)));
}

/** @param {HTMLFormElement} form */
export function restoreDraft(form) {
  withStorage((store) => {
    const values = JSON.parse(store.getItem(KEY)) ?? {};
    for (const field of keptFields(form)) field.value = values[field.name] ?? field.value;
  });
}

export const dropDraft = () => withStorage((store) => store.removeItem(KEY));
