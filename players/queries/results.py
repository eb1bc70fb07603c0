"""The results that a reader may know of. Every figure on a player's page starts from these."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, QuerySet

from games.rules.basics import SIDES
from teams.access import Visitor, hidden_circuits
from teams.models import Result


class Record(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, marks: Iterable[str]) -> "Record":
        """From a letter of W, D or L for each game."""
        counts = Counter(marks)
        return cls(counts["W"], counts["D"], counts["L"])

    @property
    def played(self) -> int:
        return sum(self)


def mark(winner: str, side: str) -> str:
    return {side: "W", "draw": "D"}.get(winner, "L")


def known_results(visitor: Visitor) -> QuerySet[Result]:
    return Result.objects.filter(void=False).exclude(circuit__in=hidden_circuits(visitor))


def team_records(visitor: Visitor, teams: Iterable[int]) -> dict[int, Record]:
    """A team's own totals include its private games, so these are counted afresh."""
    marks: dict[int, Counter[str]] = {team: Counter() for team in teams}
    known = known_results(visitor)
    for side in SIDES:
        results = known.filter(**{f"{side}__in": list(marks)})
        for team, winner, count in results.order_by().values_list(side, "winner").annotate(Count("pk")):
            marks[team][mark(winner, side)] += count
    return {team: Record.of(counts.elements()) for team, counts in marks.items()}
