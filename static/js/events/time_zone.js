// @ts-check
// An event keeps its organiser's time, and nobody need be asked.

const field = /** @type {HTMLInputElement} */ (document.getElementById("id_time_zone"));
field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

export {};
