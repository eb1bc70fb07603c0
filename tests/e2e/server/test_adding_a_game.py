"""The worked example in docs/adding-a-game.md is added to a copy of the project, and has to work there."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.site import ROOT

pytestmark = pytest.mark.no_database

PROJECT = ["docs", "static", "templates", "tests", *(file.parent.name for file in ROOT.glob("*/__init__.py"))]
PAGES_AND_A_MATCH = """
from games.rules.record import Replay
from matches.computer.turns import play_here
from matches.queries.records import record_of
from matches.services.seating import arrange_match
from teams.services.create import create_team


def test_sprint_is_on_the_site(client, owner):
    match = arrange_match(*(create_team(None, name, "sprint", computer="easy") for name in "AB"), staked=True)
    play_here(match)
    match.refresh_from_db()
    assert Replay(record_of(match)).final_state().outcome.winner == match.winner
    client.force_login(owner)
    own_pages = [f"/games/sprint/{page}/" for page in ("rules", "print", "editor", "boards/lawn")]
    for address in ("/", "/play/new/?game=sprint", match.get_absolute_url(), *own_pages):
        page = client.get(address)
        assert (page.status_code, "Sprint" in page.text) == (200, True), address
"""


def add_sprint(copy):
    for folder in set(PROJECT):
        shutil.copytree(ROOT / folder, copy / folder)
    for name in ("manage.py", "pyproject.toml"):
        shutil.copy(ROOT / name, copy)
    guide = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", guide, re.MULTILINE | re.DOTALL):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_text(text, encoding="utf-8")
    registry = copy / "games/rules/registry.py"
    registry.write_text(registry.read_text().replace("GAMES = (", 'GAMES = (\n    "sprint",'))


def test_the_guides_game_conforms_and_plays_on_the_site(tmp_path):
    add_sprint(tmp_path)
    (tmp_path / "tests/test_sprint.py").write_text(PAGES_AND_A_MATCH)
    # The copy must not share this run's database server.
    own = {key: value for key, value in os.environ.items() if key not in ("DATABASE_URL", "REDIS_URL")}
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-k",
            "sprint",
            "tests/rules/test_conformance.py",
            "tests/test_sprint.py",
        ],
        cwd=tmp_path,
        env=own | {"PAPERWORLDS_DATA": str(tmp_path / "data")},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
