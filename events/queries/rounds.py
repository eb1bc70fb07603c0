"""The round that a room is playing: its tables, its clock, and what comes next."""

from functools import cached_property
from typing import NamedTuple

from events.models import RoundClock
from games.queries.options import summarise_options
from leagues.models import Entry, Fixture, Round, Season
from leagues.queries.holdups import current_round
from leagues.queries.pairings import round_in_review
from leagues.queries.round_boards import options_for


class Seating(NamedTuple):
    # None for a bye.
    table: int | None
    fixture: Fixture


class NextRound(NamedTuple):
    number: int
    name: str


class Room:
    """One season, as the people in the hall see it."""

    def __init__(self, season: Season) -> None:
        self.season = season

    @cached_property
    def in_play(self) -> Round | None:
        """The round with games to finish. A replay from an earlier round does not displace the one on the clock."""
        unplayed = self.season.fixtures.unplayed().values("round")
        timed = self.season.rounds.filter(pk__in=unplayed, fixtures__round_clock__isnull=False)
        return None if self.season.finished else timed.last() or current_round(self.season)

    @cached_property
    def round(self) -> Round | None:
        """The round to show, which in a break is the one that has just ended."""
        return self.in_play or self.season.rounds.exclude(fixtures=None).last()

    @cached_property
    def terms(self) -> list[str]:
        """The board to set out and the rules to play by."""
        return summarise_options(self.season.league.game, options_for(self.season, self.in_play))

    @cached_property
    def clock(self) -> RoundClock | None:
        return RoundClock.objects.filter(fixture__round=self.in_play).first() if self.in_play else None

    @cached_property
    def next_round(self) -> NextRound | None:
        """The round that waits for the organiser to start it."""
        if self.season.stage == Season.Stage.ENTRIES:
            return NextRound(1, "Round 1")
        waiting = round_in_review(self.season) or (None if self.clock else self.in_play)
        return NextRound(waiting.number, waiting.name) if waiting else None

    @cached_property
    def seatings(self) -> list[Seating]:
        """The round's games by table, and then its byes. A replay takes the place of the game before it."""
        if self.round is None:
            return []
        latest = {fixture.slot: fixture for fixture in self.round.fixtures.for_display()}
        seated = [self.seat(fixture) for fixture in latest.values() if fixture.blue or fixture.red]
        return sorted(seated, key=lambda seating: seating.table is None)

    @cached_property
    def unfinished(self) -> list[Seating]:
        return [seating for seating in self.seatings if seating.fixture.unplayed and not seating.fixture.outcome]

    @cached_property
    def latecomers(self) -> list[Entry]:
        """The teams with no game in the Swiss round being played: the one with the bye, and those who came since."""
        if self.in_play is None or self.in_play.knockout or self.season.format != Season.Format.SWISS:
            return []
        games = [seating.fixture for seating in self.seatings if seating.table]
        busy = {entry.pk for game in games for entry in game.sides()}
        resting = {seating.fixture.blue_id for seating in self.seatings if not seating.table}
        return sorted(self.season.entrants().exclude(pk__in=busy), key=lambda entry: entry.pk not in resting)

    def seat(self, fixture: Fixture) -> Seating:
        """A tie stays at the table of the upper tie before it, so it can begin while others are still playing."""
        if fixture.bye or fixture.round is None:
            return Seating(None, fixture)
        stride = 2 ** (fixture.round.number - self._first_tie_round) if fixture.round.knockout else 1
        return Seating(fixture.slot * stride + 1, fixture)

    def seat_of(self, entry: Entry) -> Seating | None:
        """Its game to play now, or else its game in the round on show."""
        if self.in_play:
            to_play = self.season.fixtures.unplayed().of(entry).for_display()
            due = to_play if self.in_play.knockout else to_play.filter(round__number__lte=self.in_play.number)
            if fixture := due.last():
                return self.seat(fixture)
        return next((each for each in self.seatings if entry in (each.fixture.blue, each.fixture.red)), None)

    @cached_property
    def _first_tie_round(self) -> int:
        return self.season.rounds.filter(knockout=True).earliest("number").number
