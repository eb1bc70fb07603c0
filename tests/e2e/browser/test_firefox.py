"""A match in the system's own Firefox. Playwright drives only its own builds, so this uses Mozilla's Marionette."""

import shutil

import pytest
from marionette_driver import By
from marionette_driver.marionette import Marionette

from games.rules.geometry import square_name
from tests.e2e.browser.playing import ArenaPage, aim_of
from tests.e2e.browser.skirmish import Skirmish
from tests.support.site import PASSWORD, PATIENCE, wait_until

pytestmark = [pytest.mark.browser, pytest.mark.no_database]

# Firefox may look up no name, so it can reach only the site, whose address is a number.
NO_BACKGROUND_NETWORKING = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
WATCH_FOR_ERRORS = """
window.errors = [];
for (const kind of ["error", "unhandledrejection"]) {
    addEventListener(kind, (event) => errors.push(String(event.message ?? event.reason)));
}
"""


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        wait_until(lambda: self.find(selector).is_displayed(), f"{selector} is shown")
        self.find(selector).click()

    def click_square(self, square):
        """Wherever the mark is drawn, whatever lies over it."""
        mark = self.find(f'.mark[data-square="{square_name(square)}"] .mark__tile')
        self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).click(mark).perform()

    def await_step(self, seq):
        self.find(f'[data-part=match][data-settled=true][data-seq="{seq}"]')

    def play(self, action, state):
        if action["type"] != "end":
            if self.find(button := f'[data-piece="{action["piece"]}"]').get_attribute("aria-pressed") != "true":
                self.click(button)
            return self.click_square(aim_of(action, state)[0])
        phase = state["position"]["phase"]
        self.click(f'[data-key="{ArenaPage.END[phase]}"]')
        if self.find("[data-part=question]").is_displayed():
            self.click("[data-part=question-yes]")


@pytest.fixture
def firefox(tmp_path):
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    if found is None:
        pytest.skip("No Firefox on PATH. On Debian, run `apt-get install firefox-esr`.")
    driver = Marionette(
        bin=found,
        port=0,
        headless=True,
        prefs=NO_BACKGROUND_NETWORKING | {"ui.prefersReducedMotion": 1},
        gecko_log=str(tmp_path / "firefox.log"),
        workspace=str(tmp_path),
    )
    try:
        driver.start_session()
        driver.timeout.implicit = PATIENCE
        driver.set_window_rect(width=1366, height=850)
        yield Firefox(driver)
    finally:
        driver.cleanup()


def choose(state, played):
    """One step to an empty square and one shot, and otherwise the end of the phase."""
    for action in state["legal_actions"]:
        is_step = action["type"] == "move" and action["piece"] == "b3" and action["to"] == [3, 0]
        is_shot = action["type"] == "shoot" and action["gun"] == "pistol"
        if (is_step or is_shot) and action["type"] not in played:
            return action
    return {"type": "end"}


def test_a_match_is_played_to_its_end_in_firefox(site, firefox):
    match = Skirmish(site, round_limit=1, carriers=("b2", "b1"))
    firefox.driver.navigate(f"{site.url}/accounts/login/?next=/matches/{match.id}/")
    firefox.find("[name=login]").send_keys(match.blue.username)
    firefox.find("[name=password]").send_keys(PASSWORD)
    firefox.click("main button.primary")
    firefox.await_step(match.state()["seq"])
    firefox.driver.execute_script(WATCH_FOR_ERRORS, sandbox=None)

    played = []
    while (state := match.state())["status"] == "live":
        firefox.await_step(state["seq"])
        if state["turn"] == "red":
            match.act("end")
            continue
        action = choose(state, played)
        firefox.play(action, state)
        wait_until(lambda: match.state()["seq"] > state["seq"], f"the server has {action}")
        played.append(action["type"])

    assert set(played) == {"move", "shoot", "end"}
    firefox.click(".result[open]:not(.result--shielded) #numbers-tab")
    firefox.click("[data-part=verify]")
    wait_until(lambda: "The dice check out" in firefox.find("[data-part=verdict]").text, "the dice are verified")
    assert firefox.driver.execute_script("return errors", sandbox=None) == []
