"""A season's story: who won it, who came close, its awards and its numbers."""

from dataclasses import dataclass
from typing import NamedTuple

from leagues.maths.standings import Line
from leagues.models import Entry, Season
from leagues.queries.bracket import through, ties
from players.maths.awards import Award
from players.queries.results import Record, mark
from players.queries.seasons import Summary, summary_of

PODIUM = 3


class Place(NamedTuple):
    rank: int
    entry: Entry
    line: Line
    # From every game of its season, the play-offs too.
    record: Record


class Prize(NamedTuple):
    award: Award
    winners: list[Entry]


class Step(NamedTuple):
    """One game on the champion's way to the title."""

    mark: str
    opponent: Entry
    kills: int
    kills_against: int


@dataclass(frozen=True)
class Recap:
    season: Season
    champions: list[Entry]
    # Best first. A bracket outranks the table.
    places: list[Place]
    prizes: list[Prize]
    road: list[Step]
    games: int
    kills: int

    @property
    def begun(self) -> bool:
        return any(place.line.played for place in self.places)

    @property
    def podium(self) -> list[Place]:
        return [place for place in self.places if place.entry.active][:PODIUM] if self.begun else []


def recap_of(season: Season) -> Recap:
    summary = summary_of(season)
    entries = {entry.pk: entry for entry in season.entries.select_related("team__owner")}
    champions = [entry for entry in entries.values() if entry.champion]
    return Recap(
        season,
        champions,
        _places(season, summary, entries),
        [Prize(award, [entries[pk] for pk in award.winners]) for award in summary.awards],
        _road(champions[0], summary, entries) if len(champions) == 1 else [],
        games=len(summary.played),
        kills=sum(game.blue_kills + game.red_kills for game in summary.played),
    )


def _places(season: Season, summary: Summary, entries: dict[int, Entry]) -> list[Place]:
    """The furthest through any bracket come first, then by the table. Teams that withdrew come last."""
    reached: dict[int | None, int] = {}
    marks = {line.entry: list(line.marks) for line in summary.lines}
    for depth, round_ties in enumerate(ties(season).values(), 1):
        for legs in round_ties:
            reached |= {legs[0].blue_id: depth, legs[0].red_id: depth}
            if winner := through(legs).entry:
                reached[winner.pk] = depth + 1
            # A knockout season's table has these games already.
            for leg in legs if season.format != Season.Format.KNOCKOUT else []:
                for side, entry in (("blue", leg.blue_id), ("red", leg.red_id)):
                    if leg.outcome and entry in marks:
                        marks[entry].append(mark(leg.outcome.winner, side))

    def merit(line: Line) -> tuple[bool, int, int]:
        return not entries[line.entry].active, -reached.get(line.entry, 0), line.rank

    ranks: dict[tuple[bool, int, int], int] = {}
    return [
        Place(ranks.setdefault(merit(line), place), entries[line.entry], line, Record.of(marks[line.entry]))
        for place, line in enumerate(sorted(summary.lines, key=merit), 1)
    ]


def _road(champion: Entry, summary: Summary, entries: dict[int, Entry]) -> list[Step]:
    steps = []
    for game in summary.played:
        if game.blue == champion.pk:
            steps.append(Step(mark(game.winner, "blue"), entries[game.red], game.blue_kills, game.red_kills))
        elif game.red == champion.pk:
            steps.append(Step(mark(game.winner, "red"), entries[game.blue], game.red_kills, game.blue_kills))
    return steps
