// Moves weapons between counters by tap, key or drag. The server says whether the result is allowed.

/** @param {HTMLElement} root One team's loadout. A shared screen has two. */
function arrange(root) {
  const places = [...root.querySelectorAll("[data-place]")];
  const items = [...root.querySelectorAll(".carried > li")];
  /** @type {HTMLElement | null} */
  let held = null;

  /** @param {string} number */
  const placeNumbered = (number) => places.find((place) => place.dataset.place === number);

  /** @param {string} words */
  function say(words) {
    root.querySelector("[data-said]").textContent = words;
  }

  /** @param {HTMLElement | null} item */
  function hold(item) {
    held = item;
    root.classList.toggle("holding", Boolean(item));
    for (const each of items) each.querySelector("button").ariaPressed = String(each === item);
    for (const place of places) place.classList.toggle("open", Boolean(item) && !place.contains(item));
  }

  /** @param {HTMLElement} item @param {HTMLElement} place */
  function put(item, place) {
    place.querySelector(".carried").append(item);
    item.querySelector("input").value = place.dataset.place;
  }

  /** @param {HTMLElement} item @param {HTMLElement} place */
  function give(item, place) {
    put(item, place);
    hold(null);
    item.querySelector("button").focus({ preventScroll: true });
    say(`${item.dataset.name} goes to ${place.dataset.name}.`);
    changed();
  }

  function changed() {
    showWorth();
    root.dispatchEvent(new Event("loadout-changed", { bubbles: true }));
  }

  function showWorth() {
    const carried = items.filter((item) => item.querySelector("input").value);
    const worth = carried.reduce((sum, item) => sum + Number(item.dataset.price), 0);
    root.querySelector("[data-worth]")?.replaceChildren(`$${worth.toLocaleString("en")}`);
  }

  function shareOut() {
    hold(null);
    for (const item of items) put(item, placeNumbered(item.dataset.suggested));
    say("The weapons are shared out.");
    changed();
  }

  root.addEventListener("click", ({ target }) => {
    const item = target.closest(".carried > li");
    const place = target.closest("[data-place]");
    if (target.closest("[data-share-out]")) shareOut();
    else if (place?.classList.contains("open")) give(held, place);
    else hold(item === held ? null : item);
  });

  root.addEventListener("keydown", (event) => {
    const item = held ?? event.target.closest(".carried > li");
    const place = placeNumbered(event.key === "0" ? "" : event.key);
    if (event.key === "Escape") hold(null);
    else if (item && place && !event.ctrlKey && !event.metaKey && !event.altKey) give(item, place);
  });

  root.addEventListener("dragstart", (event) => {
    hold(event.target.closest?.(".carried > li") ?? null);
    if (held) event.dataTransfer.setData("text/plain", held.dataset.name);
  });
  root.addEventListener("dragover", (event) => {
    if (event.target.closest(".open")) event.preventDefault();
  });
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    give(held, event.target.closest("[data-place]"));
  });
  root.addEventListener("dragend", () => hold(null));

  showWorth();
}

/** Call again after replacing the page's loadouts. */
export function arrangeLoadouts() {
  for (const root of document.querySelectorAll(".loadout")) arrange(root);
}

arrangeLoadouts();
