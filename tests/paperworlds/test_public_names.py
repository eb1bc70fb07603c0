"""What a release's docs named keeps importing from where it was. Add to these lists, and never take from them."""

import re
from importlib import import_module

import pytest
from django.conf import settings

from tests.support.site import ROOT

PYTHON = {
    "accounts.refusals": "Refusal",
    "games.balance": "Bout Contest Figures",
    "games.editor": "BoardForm edit_board",
    "games.pictures": "Artist Stamp Tile",
    "games.rules.basics": "SIDES other read",
    "games.rules.dice": "D6",
    "games.rules.errors": "Illegal Malformed RuleError",
    "games.rules.gear": "Armoury",
    "games.rules.options": "Choice Number Switch",
    "games.rules.protocol": "Action Game Outcome PieceTally State Step Tally game_over",
    "games.rules.registry": "GAMES",
    "games.rules.rulebook": "Board Rulebook",
    "games.table": "Table",
    "matches.live.consumer": "MatchConsumer",
    "matches.live.rooms": "Room",
    "matches.live.writer": "writer",
    "matches.news": "publish",
    "matches.play.finish": "finish",
    "matches.play.judge": "Verdict",
    "matches.play.referee": "perform",
    "matches.play.store": "lock save",
    "teams.batches": "create_teams record_results",
    "teams.ledger": "post",
    "teams.models": "Circuit",
}
JAVASCRIPT = {"board/dice.js": "drawDie pips", "board/dom.js": "html svg", "board/words.js": "capital"}


@pytest.mark.parametrize("module", PYTHON)
def test_python_names_import_from_where_they_were(module):
    assert set(PYTHON[module].split()) <= vars(import_module(module)).keys()


@pytest.mark.parametrize("module", JAVASCRIPT)
def test_javascript_names_import_from_where_they_were(module):
    exported = re.findall(r"^export (?:function|const) (\w+)", (ROOT / "static/js" / module).read_text(), re.MULTILINE)
    assert set(JAVASCRIPT[module].split()) <= set(exported)


def test_the_backend_that_sessions_name_is_still_there():
    assert "accounts.backend.LimitedBackend" in settings.AUTHENTICATION_BACKENDS
