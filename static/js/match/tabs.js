// @ts-check
/** Tabs that each show the panel named by their `aria-controls`. The arrow keys go from one to the next. */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {HTMLElement} list */
export function wireTabs(list) {
  const tabs = [...list.querySelectorAll("button")];

  /** @param {HTMLElement} chosen */
  function choose(chosen) {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      document.getElementById(tab.getAttribute("aria-controls") ?? "")?.toggleAttribute("hidden", tab !== chosen);
    }
    chosen.focus();
  }

  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => choose(tab));
    tab.addEventListener("keydown", ({ key }) => {
      if (key in STEPS) choose(tabs[(index + STEPS[key] + tabs.length) % tabs.length]);
    });
  });
}
