// @ts-check
// Uploads a picture as soon as it is chosen.

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.files?.length) target.form?.requestSubmit();
});
