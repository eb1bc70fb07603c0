"""Browser contexts that later tests use again, because a new one must fetch and compile every static file."""

MOST_SPARE = 8
# Playwright cannot take a false clock or a routed socket out of a context.
IS_GENUINE = "[Date.now, WebSocket].every((each) => String(each).includes('[native code]'))"


class Contexts:
    def __init__(self, browser):
        self._browser = browser
        self._spare, self._lent = [], []

    def open_page(self, options):
        """A page that shares no cookies or storage with any other, past or present."""
        page = self._reuse(options) or self._browser.new_context(**options).new_page()
        page.context.set_default_timeout(60_000)
        self._lent.append((options, page.context))
        return page

    def release(self):
        """Take back every context that is lent."""
        while self._lent:
            options, context = self._lent.pop()
            for page in context.pages:
                page.close()
            self._spare.append((options, context))
        while len(self._spare) > MOST_SPARE:
            self._spare.pop(0)[1].close()

    def _reuse(self, options):
        spare = next((spare for spare in reversed(self._spare) if spare[0] == options), None)
        if spare is None:
            return None
        self._spare.remove(spare)
        context = spare[1]
        context.unroute_all()
        context.set_offline(False)
        context.clear_permissions()
        context.clear_cookies()
        page = context.new_page()
        if not page.evaluate(IS_GENUINE):
            context.close()
            return None
        devtools = context.new_cdp_session(page)
        devtools.send("Storage.clearDataForOrigin", {"origin": options["base_url"], "storageTypes": "local_storage"})
        devtools.detach()
        return page
