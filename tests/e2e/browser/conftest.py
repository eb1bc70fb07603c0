"""Chromium against a real server. These tests reach the site through pages and its API, never through the ORM."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.site import ROOT

DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 375, "height": 667}
AXE = ROOT / "node_modules/axe-core/axe.min.js"
# What Chromium itself logs while a test has cut the network or stopped the server.
NETWORK_NOISE = ("WebSocket connection to", "net::ERR_")

expect.set_options(timeout=30_000)


# For one module only: while Playwright runs, this thread has an event loop, and Django refuses queries in it.
@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, (*names, playwright.chromium.executable_path))), None)
        if found is None:
            pytest.skip(
                "No Chromium on PATH. Install it, set CHROMIUM, or run `.venv/bin/playwright install chromium`."
            )
        chromium = playwright.chromium.launch(executable_path=found, args=["--disable-quic", "--disable-gpu"])
        yield chromium
        chromium.close()


@pytest.fixture
def visitor(browser, request):
    """`visitor(player)` opens a browser of its own, signed in as that player if one is given.

    Its console must stay clean. `allow` lists parts of messages that the test expects, such as "status of 400".
    """
    contexts, complaints = [], []

    def open_page(player=None, *, phone=False, site=None, allow=(), **options):
        site = site or (player.site if player else request.getfixturevalue("site"))
        defaults = {"viewport": PHONE if phone else DESKTOP, "has_touch": phone, "reduced_motion": "reduce"}
        context = browser.new_context(base_url=site.url, **defaults | options)
        context.set_default_timeout(60_000)
        contexts.append(context)
        page = context.new_page()

        def note(message):
            if message.type in ("error", "warning") and not any(p in message.text for p in (*NETWORK_NOISE, *allow)):
                complaints.append(f"{page.url}: {message.text} ({message.location['url']})")

        page.on("console", note)
        page.on("pageerror", lambda error: complaints.append(f"{page.url}: {error.stack or error}"))
        if player:
            context.add_cookies([{"name": "sessionid", "value": player.session(), "url": site.url}])
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def check_accessible():
    """Fails if axe-core finds anything serious on the page as it stands."""
    if not AXE.exists():
        pytest.skip("axe-core is missing. Run `npm install`.")

    def check(page):
        page.evaluate(AXE.read_text())
        violations = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
        serious = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"][:3]
        ]
        assert serious == [], page.url

    return check
