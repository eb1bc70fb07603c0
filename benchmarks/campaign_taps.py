"""Counts a newcomer's taps from the front page through a campaign's first bouts, in a phone-sized Chromium.

    python -m benchmarks.campaign_taps arena --bouts 3

Each bout is played as in `benchmarks.taps`, and tried again if it is not won. Where there is a shop, the player buys
one Plasma Pistol between bouts.
"""

import argparse
import re
import shutil
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.taps import COUNT_TAPS, PAGES, play_game
from games.rules.registry import rulebook
from tests.e2e.browser.conftest import PHONE
from tests.support.site import Site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=PAGES)
    parser.add_argument("--bouts", type=int, default=3)
    parser.add_argument("--pictures", type=Path, help="a folder to keep a picture of each screen in")
    arguments = parser.parse_args()
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as data, Site(data) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        phone: dict[str, Any] = PHONE
        context = browser.new_context(base_url=site.url, reduced_motion="reduce", **phone)
        context.add_init_script(COUNT_TAPS)
        page, numbers = context.new_page(), count(1)

        def look() -> None:
            if arguments.pictures:
                page.screenshot(path=arguments.pictures / f"{arguments.game}-{next(numbers):02}.png")

        climb(page, arguments.game, arguments.bouts, look)


def climb(page: Page, game: str, bouts: int, look: Callable[[], None]) -> None:
    between = in_bouts = won = 0

    def tap(control: Locator) -> None:
        nonlocal between
        control.wait_for()
        look()
        control.tap()
        between += 1

    page.goto("/")
    tap(page.get_by_role("form", name=f"{rulebook(game).name} campaign").get_by_role("button"))
    while won < bouts:
        board = PAGES[game](page)
        board.await_turn()
        look()
        print(f"Bout {won + 1}: ", end="")
        in_bouts += play_game(board)
        won += board.state()["result"]["winner"] == "blue"
        offers = page.locator('[data-slot="next"]')
        offers.get_by_role("link", name="The ladder").wait_for()
        if won == bouts:
            break
        if (shop := offers.get_by_role("link", name="Shop with")).count():
            tap(shop)
            tap(page.get_by_role("button", name="Buy Plasma Pistol"))
            page.get_by_role("button", name="Return one Plasma Pistol").wait_for()
        tap(page.locator('form[action$="/bouts/"] button:visible'))
        page.wait_for_url(re.compile(f"/matches/(?!{re.escape(board.match)})"))
    look()
    print(f"{in_bouts} taps in the bouts, and {between} before and between them")


if __name__ == "__main__":
    main()
