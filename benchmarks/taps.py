"""Counts the taps in whole quick games, played by touch in a phone-sized Chromium.

    python -m benchmarks.taps --game arena --games 5

The player makes the moves of the `normal` computer and keeps the default deployment. In The Arena it shoots with
Fire all. Where the order of its moves makes no difference, it takes the piece that the page offers. The page counts
every lifted finger, so a drag is one tap.
"""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from games.rules.basics import Json
from games.rules.dice import DiceRanOut, ScriptedDice
from games.rules.errors import RuleError
from games.rules.record import Replay, read_record
from tests.e2e.browser.conftest import PHONE
from tests.e2e.browser.paperfield_page import PaperfieldPage
from tests.e2e.browser.playing import ArenaPage, MatchPage
from tests.support.site import Site

COUNT_TAPS = "window.taps = 0; addEventListener('pointerup', () => { window.taps += 1 }, true)"
PAGES = {"arena": ArenaPage, "paperfield": PaperfieldPage}
QUICK_GAME = """
from matches.services.challenges import play_now
print(play_now(User.objects.get(username={username!r}), {game!r}, "computer", {level!r}).code)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--game", choices=PAGES, default="arena")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--level", default="easy", help="the opponent's")
    parser.add_argument("--records", type=Path, help="a folder to keep each game's record in")
    arguments = parser.parse_args()
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as data, Site(data) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        counts = []
        for number in range(arguments.games):
            board = open_quick_game(site, browser, arguments.game, arguments.level)
            board.random = Random(number)
            counts.append(play_game(board))
            if arguments.records:
                (arguments.records / f"{number}.json").write_bytes(board.record())
            board.page.context.close()
    print(f"Median: {statistics.median(counts):g} taps")


def open_quick_game(site: Site, browser: Browser, game: str, level: str) -> MatchPage:
    player = site.player()
    match = site.shell(QUICK_GAME.format(username=player.username, game=game, level=level))
    player.post(f"matches/{match}/ready/")
    phone: dict[str, Any] = PHONE
    context = browser.new_context(base_url=site.url, reduced_motion="reduce", **phone)
    context.add_cookies([{"name": "sessionid", "value": player.session(), "url": site.url}])
    context.add_init_script(COUNT_TAPS)
    return PAGES[game](context.new_page(), match)


def play_game(board: MatchPage) -> int:
    moves, sizes = 0, []
    while (state := board.await_turn())["status"] == "live":
        phase = state["position"]["phase"]
        if state["game"] == "arena" and phase == "shoot":
            board.press(board.button("Fire all"))
            board.settle(after=state["seq"])
            continue
        plan = [{"type": "end"}] if phase == "deploy" else board.plan()
        while plan:
            action = plan.pop(offered_first(board, plan))
            if action["type"] == "move":
                moves += 1
                board.choose(action["piece"])
                sizes.append(board.square_pixels())
            # After a roll the rest of the plan may no longer suit.
            if not board.play(action)["can_undo"]:
                break
    taps: int = board.page.evaluate("window.taps")
    squares = f"squares of {min(sizes):.0f} px or more (median {statistics.median(sizes):.0f})"
    print(f"{taps} taps, {state['position']['round']} rounds, {moves} moves, {squares}", flush=True)
    return taps


def offered_first(board: MatchPage, plan: list[Json]) -> int:
    """The index of the chosen counter's next action if the plan would come out the same with that first, or else 0."""
    chosen = board.chosen()
    index = next((index for index, action in enumerate(plan) if action.get("piece") == chosen), 0)
    if not chosen or not index:
        return 0
    replay = Replay(read_record(board.record()))
    start = replay.final_state()

    def outcome(actions: list[Json]) -> Json | None:
        state = start
        try:
            for action in actions:
                state = replay.game.apply(state, replay.game.read_action(action), ScriptedDice([])).state
        except (RuleError, DiceRanOut):
            return None
        return replay.game.view(state)

    reordered = outcome([plan[index], *plan[:index]])
    return index if reordered and reordered == outcome(plan[: index + 1]) else 0


if __name__ == "__main__":
    main()
