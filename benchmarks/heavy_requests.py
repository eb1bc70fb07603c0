"""The largest requests that the site's limits allow, each sent through the API while another match keeps moving."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

import httpx

from benchmarks.client import Table, close_all
from benchmarks.ours import Browsers
from tests.support.site import PASSWORD, Player, Site

MOVE_PAUSE = 0.02
MEMORY_PAUSE = 0.1
ROUND_ROBIN_TEAMS, FIXTURES = 64, 500
OPEN_TEAMS = 2000
PIECES, ACTIONS = 64, 20_000
AT_ONCE = 10
PATIENCE_SECONDS = 300
# By now the server has refused the move, so the opponent will never see it.
GIVE_UP_SECONDS = 30

Send = Callable[[], httpx.Response]


class Heavy(NamedTuple):
    name: str
    # They are all sent at once.
    requests: list[Send]


async def measure(server: Browsers) -> dict[str, dict[str, float]]:
    """For each request, the longest that a move waited, how far memory rose, and how long the request took."""
    site = server.site
    figures = {}
    for group in (_fixture_imports, _big_league, _strangers):
        for heavy in group(site):
            # A server that has already grown would hide what this request needs.
            site.kill()
            site.start()
            figures[heavy.name] = await _beside_a_match(server, heavy)
    return figures


async def _beside_a_match(server: Browsers, heavy: Heavy) -> dict[str, float]:
    # The second takes over if somebody wins the first.
    tables = await server.tables(2, endless=True)
    await tables[0].play(10)
    before, began = server.memory_mb(), time.perf_counter()
    loop = asyncio.get_running_loop()
    with ThreadPoolExecutor(len(heavy.requests)) as threads:
        answers = asyncio.gather(*(loop.run_in_executor(threads, send) for send in heavy.requests))
        peak = asyncio.create_task(_peak_memory(server, answers.done))
        wait = await _longest_wait(tables, answers.done)
        await answers
    seconds = time.perf_counter() - began
    await close_all(tables)
    return {
        "longest_wait_ms": wait * 1000,
        "memory_growth_mb": await peak - before,
        "seconds": seconds,
        "turned_away": _turned_away(heavy, await answers),
    }


async def _longest_wait(tables: Sequence[Table], finished: Callable[[], bool]) -> float:
    waits: list[float] = []
    while not finished():
        table = next(table for table in tables if not table.over)
        try:
            waits += await asyncio.wait_for(table.play(1, MOVE_PAUSE), GIVE_UP_SECONDS)
        except TimeoutError:
            return GIVE_UP_SECONDS
    return max(waits)


def _turned_away(heavy: Heavy, answers: list[httpx.Response]) -> int:
    """Of several at once, some may be told that the server is busy. Any other refusal would spoil the measure."""
    served = [answer for answer in answers if answer.status_code != httpx.codes.TOO_MANY_REQUESTS]
    for answer in served or answers:
        if not answer.is_success:
            raise RuntimeError(f"{heavy.name} was answered with {answer.status_code}: {answer.text[:300]}")
    return len(answers) - len(served)


async def _peak_memory(server: Browsers, finished: Callable[[], bool]) -> float:
    sizes = []
    while not finished():
        sizes.append(await asyncio.to_thread(server.memory_mb))
        await asyncio.sleep(MEMORY_PAUSE)
    return max([*sizes, server.memory_mb()])


def _fixture_imports(site: Site) -> Iterator[Heavy]:
    organiser = site.player()
    league = _league(organiser, "round_robin")
    _upload(organiser, f"{league}teams/import/", _teams_sheet(ROUND_ROBIN_TEAMS))().raise_for_status()
    organiser.post(f"{league}start/", {})
    sheet = _results_sheet(islice(combinations(range(ROUND_ROBIN_TEAMS), 2), FIXTURES))
    yield Heavy("preview_500_fixtures", [_upload(organiser, f"{league}results/import/?preview=true", sheet)])
    yield Heavy("import_500_fixtures", [_upload(organiser, f"{league}results/import/", sheet)])


def _big_league(site: Site) -> Iterator[Heavy]:
    """Each request works on what those before it have saved."""
    organiser = site.player()
    league = _league(organiser, "open")
    yield Heavy("import_2000_teams", [_upload(organiser, f"{league}teams/import/", _teams_sheet(OPEN_TEAMS))])
    # Each team passes money on to the next, so that correcting the first game reaches far.
    sheet = _results_sheet((team, (team + 1) % OPEN_TEAMS) for team in range(OPEN_TEAMS))
    yield Heavy("import_2000_results", [_upload(organiser, f"{league}results/import/", sheet)])
    first = site.shell("print(Result.objects.filter(blue__name='Team 0', red__name='Team 1').latest('pk').pk)")
    correction = f"{league}results/{first}/correction/"
    yield Heavy("preview_correction", [_post(organiser, correction, {"winner": "blue", "preview": True})])
    yield Heavy("correction", [_post(organiser, correction, {"winner": "blue"})])
    download = partial(Player(site).request, "GET", f"{league}export/season.xlsx", timeout=PATIENCE_SECONDS)
    yield Heavy("ten_season_downloads", [download] * AT_ONCE)
    organiser.post(f"{league}end/")
    yield Heavy("next_season_of_2000_teams", [_post(organiser, f"{league}seasons/", {"teams": "reset"})])


def _strangers(site: Site) -> Iterator[Heavy]:
    stranger = Player(site)
    replay = _post(stranger, "records/frames/", headers=_new_key(), content=_long_record())
    yield Heavy("record_of_20000_actions", [replay])
    accounts = [{"username": f"player{secrets.token_hex(6)}", "password": PASSWORD} for _ in range(AT_ONCE)]
    sign_ups = [_post(stranger, "auth/register/", account, headers=_new_key()) for account in accounts]
    yield Heavy("ten_sign_ups", sign_ups)


def _league(organiser: Player, season_format: str) -> str:
    """Returns its route."""
    league = organiser.post("leagues/", {"name": "Big Club", "game": "arena", "format": season_format, "public": True})
    return f"leagues/{league['id']}/"


def _upload(organiser: Player, route: str, sheet: str) -> Send:
    return _post(organiser, route, content=sheet)


def _post(player: Player, route: str, body: object = None, **more: object) -> Send:
    return partial(player.request, "POST", route, body, timeout=PATIENCE_SECONDS, **more)


def _teams_sheet(count: int) -> str:
    return "\n".join(["name", *(f"Team {number}" for number in range(count))])


def _results_sheet(pairs: Iterable[tuple[int, int]]) -> str:
    return "\n".join(["blue,red,winner", *(f"Team {blue},Team {red},Team {red}" for blue, red in pairs)])


def _long_record() -> str:
    """Two unarmed sides pass, turn after turn."""
    side = [{"hp": 10, "speed": 4, "accuracy": 1, "combat": 1}] * PIECES
    actions = [{"side": ("blue", "red")[number % 2], "type": "end"} for number in range(ACTIONS)]
    setup = {"round_limit": None, "blue": side, "red": side}
    return json.dumps({"format": 1, "game": "arena", "setup": setup, "dice": [], "actions": actions})


def _new_key() -> dict[str, str]:
    return {"Idempotency-Key": secrets.token_hex(16), "Content-Type": "application/json"}
