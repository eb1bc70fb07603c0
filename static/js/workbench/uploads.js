// @ts-check
// Refuses a file that is too large before it is sent, and sends a picture as soon as it is chosen.

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.files?.length)) return;
  const { mostBytes, tooLarge = "", sendAtOnce } = target.dataset;
  target.setCustomValidity(target.files[0].size > Number(mostBytes) ? tooLarge : "");
  if (target.reportValidity() && sendAtOnce !== undefined) target.form?.requestSubmit();
});
