// A classic script in the head, so that a chosen theme is set before the first paint.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");

  /** Browsers may forbid storage. The switch then lasts for one page. @param {(store: Storage) => void} use */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {}
  };

  withStorage((store) => {
    if (store.theme) root.dataset.theme = store.theme;
  });

  document.addEventListener("click", (event) => {
    if (!event.target.closest?.(".theme-switch")) return;
    const theme = (root.dataset.theme ?? systemTheme()) === "dark" ? "light" : "dark";
    // Switching back to what the system shows means following the system again.
    if (theme === systemTheme()) {
      delete root.dataset.theme;
      withStorage((store) => store.removeItem("theme"));
    } else {
      root.dataset.theme = theme;
      withStorage((store) => store.setItem("theme", theme));
    }
  });
}
