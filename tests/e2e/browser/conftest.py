"""Chromium against a real server. These tests reach the site through pages and its API, never through the ORM."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.e2e.browser.contexts import Contexts
from tests.e2e.browser.slow_network import slow_network
from tests.support.site import ROOT

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}
MISFITS = Path(__file__).with_name("misfits.js")
AXE = ROOT / "node_modules/axe-core/axe.min.js"
VIOLATIONS = Path(__file__).with_name("violations.js")
# What Chromium and htmx log when a request is cut short, because a test left the page or broke the connection.
NETWORK_NOISE = ("WebSocket connection to", "net::ERR_", "htmx:afterRequest", "htmx:sendAbort", "htmx:sendError")

expect.set_options(timeout=30_000)


# For this folder only: while Playwright runs, this thread has an event loop, and Django refuses queries in it.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright, pytestconfig):
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, (*names, playwright.chromium.executable_path))), None)
    if found is None:
        pytest.skip("No Chromium on PATH. Install it, set CHROMIUM, or run `.venv/bin/playwright install chromium`.")
    with (
        slow_network(pytestconfig.getoption("--lag")) as proxy,
        playwright.chromium.launch(executable_path=found, args=["--disable-quic", "--disable-gpu", *proxy]) as chromium,
    ):
        yield chromium


@pytest.fixture(scope="package")
def contexts(browser):
    return Contexts(browser)


@pytest.fixture
def visitor(contexts, request):
    """`visitor(player)` opens a browser of its own, signed in as that player if one is given.

    Its console must stay clean. `allow` lists parts of messages that the test expects, such as "status of 400".
    """
    complaints = []

    def open_page(player=None, *, phone=False, site=None, allow=(), **options):
        site = site or (player.site if player else request.getfixturevalue("site"))
        defaults = {"base_url": site.url, "reduced_motion": "reduce", "color_scheme": "light"}
        page = contexts.open_page(defaults | (PHONE if phone else DESKTOP) | options)

        def note(message):
            if message.type in ("error", "warning") and not any(p in message.text for p in (*NETWORK_NOISE, *allow)):
                complaints.append(f"{page.url}: {message.text} ({message.location['url']})")

        page.on("console", note)
        # The page would keep an early press for later, but the test would run on as if it had been answered.
        page.add_locator_handler(page.locator("html[data-starting]"), lambda: None)
        page.on("pageerror", lambda error: complaints.append(f"{page.url}: {error.stack or error}"))
        if player:
            page.context.add_cookies([{"name": "sessionid", "value": player.session(), "url": site.url}])
        return page

    yield open_page
    contexts.release()
    assert not complaints, "\n".join(complaints)


@pytest.fixture
def check_accessible():
    """Fails if axe-core finds anything serious on the page as it stands."""
    if not AXE.exists():
        pytest.skip("axe-core is missing. Run `npm install`.")

    def check(page):
        page.wait_for_load_state()
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        violations = json.loads(page.evaluate(VIOLATIONS.read_text()))
        serious = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"][:3]
        ]
        assert not serious, "\n".join([page.url, *serious])

    return check


@pytest.fixture
def check_fits():
    """Fails if anything widens the page as it stands, is cut off, or is squeezed until a plain word breaks."""

    def check(page):
        page.wait_for_load_state()
        misfits = page.evaluate(MISFITS.read_text(), page.viewport_size["width"])
        assert not misfits, "\n".join([page.url, *misfits])

    return check
