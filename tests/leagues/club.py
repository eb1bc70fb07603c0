"""A league driven through its services, with teams known by name."""

import re
from contextlib import contextmanager

import pytest

from accounts.models import User
from core.refusals import Refusal
from leagues.jobs import follow_matches
from leagues.queries.acts import acts_of
from leagues.queries.standings import Standings
from leagues.services import corrections, create, entries, online, results, seasons, taking_back
from matches.services.seating import ready
from teams.services import shop
from teams.services.corrections import Amendment
from tests.support.matches import resign


class Club:
    def __init__(self, organiser, names="", game="arena", start=False, **settings):
        self.organiser = organiser
        self.league = create.create_league(organiser, "Tuesday Club", game, **settings)
        for name in names:
            entries.add_team(organiser, self.season, name)
        if start:
            self.start()

    def __getitem__(self, name):
        return self.season.entries.get(team__name=name)

    @property
    def season(self):
        return self.league.season

    def start(self, deadline=None):
        seasons.start_season(self.organiser, self.season, deadline)

    def join(self, name, user=None, **more):
        """Enter a team for a player, who is made up if not given."""
        user = user or User.objects.create_user(f"player-{name}")
        return entries.enter(user, self.season, name=name, **more)

    def player(self, name):
        return self[name].team.owner

    def buy(self, name, *weapons):
        for weapon in weapons:
            shop.buy(self.player(name) or self.organiser, self[name].team, weapon)

    def beat(self, winner, loser, **more):
        return results.record_paper_result(self.organiser, self.season, self[winner], self[loser], "blue", **more)

    def draw(self, blue, red):
        return results.record_paper_result(self.organiser, self.season, self[blue], self[red], "draw")

    def fixture(self, one, other):
        return self.season.fixtures.unplayed().between(self[one], self[other]).first()

    def forfeit(self, absent, opponent, **more):
        fixture = self.fixture(absent, opponent)
        return results.forfeit(self.organiser, fixture, "blue" if fixture.blue == self[absent] else "red", **more)

    def begin_online(self, one, other):
        if fixture := self.fixture(one, other):
            match = online.play_fixture(self.player(one), fixture)
        else:
            match = online.challenge(self.player(one), self.season, self[one], self[other])
        ready(self.player(one), match)
        return ready(self.player(other), match)

    def win_online(self, winner, loser):
        match = self.begin_online(winner, loser)
        resign(match, self.player(loser))
        follow_matches()
        return match

    def play_out(self):
        """The name that comes first in the alphabet wins every game left in this stage."""
        stage = self.season.stage
        while self.season.stage == stage and (fixture := self.season.fixtures.unplayed().first()):
            self.beat(*sorted(entry.name for entry in fixture.sides()))

    def correct(self, result, reason="", expect="", **changes):
        return corrections.correct(
            self.organiser, result.circuit.season, result, Amendment(**changes), reason=reason, expect=expect
        )

    def preview(self, result, reason="", **changes):
        return corrections.preview(self.organiser, result.circuit.season, result, Amendment(**changes), reason=reason)

    def money(self):
        return {entry.name: entry.team.money for entry in self.season.entries.all()}

    def order(self):
        return "".join(row.entry.name for row in Standings(self.season).rows)

    def points(self):
        return {row.entry.name: row.line.points for row in Standings(self.season).rows}

    def to_play(self):
        return [str(fixture) for fixture in self.season.fixtures.unplayed().for_display()]

    def pairs(self):
        """The games to play, whatever their colours, as in {"AB", "CD"}."""
        return {"".join(sorted(game.split(" v "))) for game in self.to_play()}

    def last_act(self):
        return acts_of(self.league).filter(taken_back=False).first()

    def take_back(self, act=None):
        taking_back.take_back(self.organiser, act or self.last_act())

    def champions(self):
        return [entry.name for entry in self.season.entries.filter(champion=True)]

    def log(self):
        return [str(line) for line in self.season.log.order_by("pk")]


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code


def confirmation(response):
    """The form that a preview page would send."""
    shown = response.context
    return dict(shown["carried"]) | {"expect": shown["preview"].digest, "seen": seen(response)}


def seen(response):
    return re.search(r'name="seen" value="([^"]+)"', response.text)[1]
