"""Whatever happens in a season, the books agree with an account kept here that shares no code with them."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.refusals import Refusal
from leagues.services import money, results
from tests.leagues.club import Club, refused

NAMES = "ABCDE"
PRICES = {"cudgel": 10, "rifle": 90, "ray-gun": 250}
team, some = st.sampled_from(NAMES), st.integers(0, 20)
winner = st.sampled_from(["blue", "red", "draw"])
game = st.tuples(st.just("play"), some, winner)
correction = st.tuples(
    st.just("correct"),
    some,
    st.fixed_dictionaries({}, optional={"winner": winner, "void": st.booleans(), "moves_money": st.booleans()}),
)
steps = st.lists(
    st.one_of(
        game,
        correction,
        st.tuples(st.just("buy"), team, st.sampled_from(list(PRICES))),
        st.tuples(st.just("adjust"), team, st.sampled_from([-500, -30, 70])),
    ),
    min_size=8,
    max_size=20,
)


class Season:
    """Does each step to a league, and writes it down. A step is refused only where this account says it must be."""

    def __init__(self, owner, **settings):
        self.club = Club(owner, NAMES, start=settings["format"] != "open", **settings)
        self.purse, self.story, self.games = settings["purse"], [], []

    def play(self, choice, winner):
        club = self.club
        pairs = [name.split(" v ") for name in club.to_play()] or [(a, b) for a in NAMES for b in NAMES if a != b]
        blue, red = pairs[choice % len(pairs)]
        if club.season.finished:
            with refused("season_over"):
                results.record_paper_result(club.organiser, club.season, club[blue], club[red], winner)
            return
        result = results.record_paper_result(club.organiser, club.season, club[blue], club[red], winner)
        self.story.append({"blue": blue, "red": red, "winner": winner, "void": False, "moves_money": True})
        self.games.append((result, self.story[-1]))

    def correct(self, choice, changes):
        if self.games:
            result, told = self.games[choice % len(self.games)]
            try:
                effect = self.club.preview(result, **changes)
            except Refusal as refusal:
                # The one correction that may be refused brings back a void game whose place has since been taken.
                assert (told["void"], changes.get("void"), refusal.code in ("replayed", "redrawn")) == (
                    True,
                    False,
                    True,
                )
                return
            expected = self.club.money() | {change.team.name: change.after for change in effect.money}
            self.club.correct(result, **changes)
            told.update(changes)
            assert self.club.money() == expected

    def buy(self, name, weapon):
        if (balance := self.from_scratch()[name]) < PRICES[weapon]:
            with refused("in_debt" if balance < 0 else "too_dear"):
                self.club.buy(name, weapon)
            return
        self.club.buy(name, weapon)
        self.story.append((name, -PRICES[weapon]))

    def adjust(self, name, amount):
        if self.club.season.finished:
            with refused("season_over"):
                money.adjust_money(self.club.organiser, self.club[name], amount, "Because")
            return
        money.adjust_money(self.club.organiser, self.club[name], amount, "Because")
        self.story.append((name, amount))

    def from_scratch(self):
        purses = dict.fromkeys(NAMES, 350)
        for event in self.story:
            if isinstance(event, tuple):
                purses[event[0]] += event[1]
            elif event["moves_money"] and not event["void"] and event["winner"] != "draw":
                won, lost = event[event["winner"]], event["red" if event["winner"] == "blue" else "blue"]
                purses[won] += max(purses[lost], 0) + self.purse
                purses[lost] = min(purses[lost], 0) + 100
        return purses


@pytest.mark.django_db
@settings(max_examples=12, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(
    first_game=game,
    steps=steps,
    format=st.sampled_from(["open", "round_robin", "swiss", "knockout"]),
    purse=st.sampled_from([0, 150]),
    playoff_teams=st.sampled_from([0, 3]),
)
def test_every_balance_equals_its_ledger_and_a_replay_from_scratch(
    owner, first_game, steps, format, purse, playoff_teams
):
    with transaction.atomic():
        season = Season(owner, format=format, purse=purse, playoff_teams=playoff_teams)
        for name, *arguments in [first_game, *steps]:
            getattr(season, name)(*arguments)
        assert season.games
        club = season.club
        ledgers = {name: sum(club[name].team.ledger.values_list("amount", flat=True)) for name in NAMES}
        assert club.money() == ledgers == season.from_scratch()
        # However it was corrected, a season with fixtures is never left with nothing to play.
        assert format == "open" or club.season.finished or club.to_play()
        transaction.set_rollback(True)
