// @ts-check
/** Offers quiet hours in the visitor's own time zone, unless the form already names one. */

import "./shown_when.js";

const field = /** @type {HTMLSelectElement | null} */ (document.querySelector("[data-own-zone] select"));
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (field && [...field.options].some((option) => option.value === zone)) field.value = zone;
