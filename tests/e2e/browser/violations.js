// What axe-core finds on the page, as JSON. It runs only the rules that can find something serious, to save time.
async () => {
  const MOST_AUDITS = 4;
  const mild = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
  const moving = () =>
    document
      .getAnimations()
      .filter(({ playState, effect }) => playState === "running" && effect.getComputedTiming().endTime < 3000);

  // An audit takes a while and remembers what it read. If the page changes meanwhile, it can report a mixture of
  // before and after that nobody ever saw, such as a button with the look of a disabled one.
  for (let audits = 1; ; audits++) {
    await Promise.allSettled(moving().map(({ finished }) => finished));
    let changed = false;
    const watch = new MutationObserver(() => {
      changed = true;
    });
    watch.observe(document, { attributes: true, childList: true, subtree: true });
    const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false });
    watch.disconnect();
    if (!violations.length || !changed || audits === MOST_AUDITS) return JSON.stringify(violations);
  }
};
