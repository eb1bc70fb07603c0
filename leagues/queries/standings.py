"""A season's table, worked out afresh from its results in a fixed number of queries."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, F, QuerySet, Sum

from leagues.maths.games import Game
from leagues.maths.standings import TIEBREAKS, Line, rank
from leagues.models import Entry, PointsAdjustment, Season
from matches.models import Match
from teams.models import Equipment, Result


@dataclass
class Row:
    entry: Entry
    line: Line
    gear: int
    adjustments: list[PointsAdjustment]

    @property
    def reason(self) -> str:
        """What placed the team, for a player."""
        if self.line.decided_by is None:
            return "Level"
        return TIEBREAKS.get(self.line.decided_by, "Points")

    @property
    def score(self) -> float:
        """Its figure on whatever placed it."""
        return self.line.tiebreaks.get(self.line.decided_by or "", self.line.points)


class Standings:
    """Games here are between entries rather than teams, so that a replacement inherits its place's record."""

    def __init__(self, season: Season, unpaired: int | None = None) -> None:
        """`unpaired` is the id of a round that has not begun, whose bye is left out so that it can be paired again."""
        self.season, self.unpaired = season, unpaired
        entries = season.entries.exclude(status=Entry.Status.PENDING).select_related("team__owner")
        self.entries = {entry.pk: entry for entry in entries}

    @cached_property
    def places(self) -> dict[int, int]:
        """Each team's entry, by id."""
        former = Entry.former_teams.through.objects.filter(entry__season=self.season).values_list("team", "entry")
        return dict(former) | {entry.team_id: entry.pk for entry in self.entries.values()}

    @cached_property
    def games(self) -> list[Game]:
        """The games that count in the table: not void, not annulled, and not in the play-offs."""
        results = self.season.circuit.results.all()
        if self.season.format != Season.Format.KNOCKOUT:
            ties = self.season.fixtures.filter(round__knockout=True).values_list("result", "match__result")
            results = results.exclude(pk__in=[pk for pair in ties for pk in pair if pk])
        annulled = {pk for pk, entry in self.entries.items() if entry.status == Entry.Status.ANNULLED}
        return [game for game in self.as_games(results) if game.blue not in annulled and game.red not in annulled]

    @cached_property
    def byes(self) -> list[int]:
        """The byes that score, which are the Swiss ones: in a round robin everyone has as many."""
        if self.season.format != Season.Format.SWISS:
            return []
        byes = self.season.fixtures.filter(bye=True, round__knockout=False).exclude(round=self.unpaired)
        if self.season.formula > 1:
            byes = byes.filter(round__in=self.season.fixtures.filter(bye=False, called_off=False).values("round"))
        return list(byes.exclude(blue__status=Entry.Status.ANNULLED).values_list("blue", flat=True))

    @cached_property
    def adjustments(self) -> dict[int, list[PointsAdjustment]]:
        found: dict[int, list[PointsAdjustment]] = {}
        for adjustment in PointsAdjustment.objects.filter(entry__season=self.season):
            found.setdefault(adjustment.entry_id, []).append(adjustment)
        return found

    @cached_property
    def lines(self) -> list[Line]:
        counted = [pk for pk, entry in self.entries.items() if entry.status != Entry.Status.ANNULLED]
        adjusted = [(pk, each.hundredths) for pk in counted for each in self.adjustments.get(pk, [])]
        season = self.season
        return rank(counted, self.games, season.points, season.tiebreaks, self.byes, adjusted, season.formula)

    @cached_property
    def rows(self) -> list[Row]:
        gear = gear_values(self.season)
        rows = []
        for line in self.lines:
            entry = self.entries[line.entry]
            worth = entry.final_gear if entry.has_left else gear.get(entry.team_id, 0)
            rows.append(Row(entry, line, worth, self.adjustments.get(entry.pk, [])))
        return rows

    @property
    def annulled(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.status == Entry.Status.ANNULLED]

    def contenders(self) -> list[Line]:
        """The table without the teams that withdrew."""
        return [line for line in self.lines if self.entries[line.entry].active]

    def playoff_places(self) -> set[int]:
        """The entries in the play-offs once those are drawn, and until then the ones that would be."""
        if not self.season.playoff_teams:
            return set()
        ties = self.season.fixtures.filter(round__knockout=True).values_list("blue", "red")
        drawn = {entry for tie in ties for entry in tie if entry}
        return drawn or {line.entry for line in self.contenders()[: self.season.playoff_teams]}

    def as_games(self, results: QuerySet[Result]) -> list[Game]:
        rows = results.filter(void=False).values_list("blue", "red", "winner", "blue_kills", "red_kills", "kind")
        places, forfeit = self.places, Result.Kind.FORFEIT.value
        return [
            Game(places[blue], places[red], winner, blue_kills, red_kills, kind == forfeit)
            for blue, red, winner, blue_kills, red_kills, kind in rows
            # A team entered since this table's entries were read waits for the next reading.
            if blue in places and red in places
        ]


def gear_values(season: Season) -> dict[int, int]:
    """What each team in the season paid for the equipment it still has."""
    owned = Equipment.objects.filter(team__circuit=season.circuit_id, returned_at=None)
    return dict(owned.order_by().values_list("team").annotate(Sum("price_paid")))


def version(season: Season) -> str:
    """Changes whenever the table or the fixtures would look different, and reads no results to find out."""
    teams = season.entries.aggregate(
        games=Sum(F("team__wins") + F("team__draws") + F("team__losses")), money=Sum(F("team__money") * F("pk"))
    )
    playing = season.fixtures.filter(result=None, match__status=Match.Status.LIVE).aggregate(live=Count("pk"))
    return f"{season.pk}.{season.revision}.{teams['games'] or 0}.{teams['money'] or 0}.{playing['live']}"
