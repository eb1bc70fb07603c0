"""A rule that changes must not reach a match or a record that began before it did."""

import msgspec
import pytest

from games.rules.arena import RULEBOOK, rounds
from games.rules.record import Replay
from games.rules.registry import rulebooks
from matches.computer import process
from matches.computer.turns import rules_of
from matches.queries.records import record_of
from matches.queries.setup_cache import cached_setup
from tests.support.matches import act, start_match


@pytest.fixture
def change_a_rule(monkeypatch):
    """From version 2, Blue deploys again where Red used to."""
    begin_phase = rounds.begin_phase

    def changed(play, phase, side):
        begin_phase(play, phase, "blue" if play.setup.rules_version >= 2 else side)

    def upgrade():
        monkeypatch.setattr(RULEBOOK, "version", 2)
        monkeypatch.setattr(rounds, "begin_phase", changed)
        cached_setup.cache_clear()

    return upgrade


def turn_after_blue_ends(match):
    act(match, {"type": "end"})
    return match.turn


def test_a_match_under_way_keeps_its_rules_and_the_next_takes_the_new(change_a_rule, marines, zombies):
    old = start_match(marines, zombies, staked=False)
    change_a_rule()
    new = start_match(marines, zombies, staked=False)
    assert [turn_after_blue_ends(match) for match in (old, new)] == ["red", "blue"]
    assert [Replay(record_of(match)).final_state().turn for match in (old, new)] == ["red", "blue"]
    assert [process._open(rules_of(match)).setup.rules_version for match in (old, new)] == [1, 2]


def test_a_record_that_names_no_version_is_played_under_the_first(change_a_rule, live_match):
    turn_after_blue_ends(live_match)
    record = msgspec.structs.replace(record_of(live_match), rules=None)
    change_a_rule()
    assert Replay(record).final_state().turn == "red"


@pytest.mark.parametrize("slug", ["arena", "paperfield"])
def test_each_game_tells_its_rules_the_version(slug, monkeypatch):
    book = next(book for book in rulebooks() if book.slug == slug)
    monkeypatch.setattr(book, "version", 3)
    assert [game.setup.rules_version for game in (book.open({}), book.open_version({}, 2))] == [3, 2]
