// @ts-check
/** Shows each `time[data-reader-time]` in the reader's own zone, and gives that zone to `[data-reader-zone]`. */

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const format = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

export function show() {
  for (const time of document.querySelectorAll("time[data-reader-time]")) {
    time.textContent = format.format(new Date(time.getAttribute("datetime") ?? ""));
  }
  for (const slot of zone ? document.querySelectorAll("[data-reader-zone]") : []) {
    if (slot instanceof HTMLInputElement) slot.value = zone;
    else slot.textContent = zone.replaceAll("_", " ");
  }
}

show();
document.addEventListener("htmx:afterSwap", show);
