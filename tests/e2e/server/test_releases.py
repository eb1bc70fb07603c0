"""Each folder in tests/releases is what one release stored. Every later release must open it, unedited."""

import gzip
import json

import msgspec
import pytest

from games.rules.record import Replay, read_record
from tests.support.site import PASSWORD, ROOT, Player, Site

RELEASES = sorted(path.parent for path in (ROOT / "tests/releases").glob("*/answers.json"))
WORKBOOKS = sorted(ROOT.glob("tests/releases/*/season.xlsx"))


def as_then(then, now):
    """`now`, less any keys that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_then(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [as_then(*pair) for pair in zip(then, now, strict=True)]
    return now


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param, json.loads((request.param / "answers.json").read_text())


@pytest.mark.no_database
def test_its_records_replay_to_the_same_positions(release):
    folder, answers = release
    matches = [answer for route, answer in answers.items() if route.startswith("matches/")]
    assert len(matches) >= 4
    for match in matches:
        replay = Replay(read_record((folder / f"{match['game']}-{match['status']}.record.json").read_bytes()))
        position = json.loads(msgspec.json.encode(replay.game.view(replay.final_state())))
        assert as_then(match["position"], position) == match["position"]


def test_its_database_opens_whole_and_its_live_matches_play_on(release, tmp_path):
    folder, answers = release
    site = Site(tmp_path, as_shipped=True)
    # On SQLite it is the site's own file, as after an upgrade. Any other database takes it as a backup.
    (tmp_path / "paperworlds.sqlite3").write_bytes(gzip.decompress((folder / "site.sqlite3.gz").read_bytes()))
    if site.environment.get("DATABASE_URL"):
        assert site.run("restore", "paperworlds.sqlite3").returncode == 0
    with site:
        players = {
            side: Player(
                site, side, Player(site).post("auth/token/", {"username": side, "password": PASSWORD})["token"]
            )
            for side in ("blue", "red")
        }
        for route, then in answers.items():
            assert as_then(then, players["blue"].get(route)) == then
        live = [(route, then) for route, then in answers.items() if then.get("status") == "live"]
        assert len(live) >= 2
        for route, then in live:
            mover = players[then["position"]["turn"]]
            undone = mover.post(f"{route}undo/")
            mover.post(f"{route}actions/", {"seq": undone["seq"], "action": undone["legal_actions"][0]})
            mover.post(f"{route}resign/")
            assert mover.post("records/frames/", mover.get(f"{route}record/"))["outcome"]["reason"] == "resign"
        assert site.run("check_books").returncode == 0


@pytest.mark.parametrize("workbook", WORKBOOKS, ids=lambda path: path.parent.name)
def test_its_season_workbook_gives_the_same_table(workbook, site):
    def figures(standings):
        return [[row[key] for key in ("name", "rank", "points", "played", "money")] for row in standings["results"]]

    organiser = site.player()
    route = f"leagues/{organiser.post('leagues/', {'name': 'Again', 'game': 'arena'})['id']}"
    organiser.request("POST", f"{route}/season/import/", content=workbook.read_bytes()).raise_for_status()
    then = json.loads(workbook.with_suffix(".json").read_text())
    assert figures(organiser.get(f"{route}/standings/")) == figures(then)
