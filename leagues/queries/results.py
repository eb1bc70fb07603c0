"""A league's results, and the rules that any way of entering one must obey."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from core.refusals import Conflict, Refusal
from leagues.maths.games import Game
from leagues.models import Entry, Report, Season
from leagues.queries.standings import Standings
from teams.models import Result

Format = Season.Format
MOST_MEETINGS: dict[str, int] = {
    Format.ROUND_ROBIN: 1,
    Format.DOUBLE_ROUND_ROBIN: 2,
    Format.SWISS: 1,
    Format.KNOCKOUT: 1,
}
# A sheet may give the night that a game was due rather than the one it was played on. Any later is a mistyped year.
LEEWAY = timedelta(days=365)


def with_names(results: QuerySet[Result]) -> QuerySet[Result]:
    """Each result with `blue_name` and `red_name`: what its teams were called in that season, as in the table."""

    def name(side: str) -> Coalesce:
        left = Entry.objects.filter(season__circuit=OuterRef("circuit"), team=OuterRef(side), left_mark__isnull=False)
        return Coalesce(Subquery(left.values("final_name")[:1]), f"{side}__name")

    return results.annotate(blue_name=name("blue"), red_name=name("red"))


def names_in(result: Result) -> tuple[str, str]:
    """As `with_names`, for one result."""
    left = Entry.objects.filter(season__circuit=result.circuit_id, team__in=[result.blue_id, result.red_id])
    names = dict(left.exclude(left_mark=None).values_list("team", "final_name"))
    return names.get(result.blue_id, result.blue.name), names.get(result.red_id, result.red.name)


def check_played_at(played_at: datetime | None) -> None:
    if played_at and played_at > timezone.now() + LEEWAY:
        day = f"{played_at.day} {played_at:%B %Y}"
        raise Refusal("bad_date", f"A game cannot be dated {day}, which is over a year in the future.")


class Meetings:
    """Counts the games entered before a draw, so that no pair has more than the format will give it."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self.most = MOST_MEETINGS.get(season.format) if season.stage == Season.Stage.ENTRIES else None
        self.counts: Counter[frozenset[int]] = Counter()
        for game in Standings(season).games if self.most else []:
            self._count(game.blue, game.red, game.winner)

    def add(self, blue: Entry, red: Entry, winner: str) -> None:
        """Count one more game, or refuse it."""
        if self.most and self.counts[frozenset((blue.pk, red.pk))] >= self.most:
            raise Conflict("no_fixture", f"{blue} and {red} have already played. {self._rule()}")
        self._count(blue.pk, red.pk, winner)

    def check(self) -> None:
        """Refuse games that are already too many, as they may be after a change of format."""
        for pair, count in self.counts.items():
            if self.most and count > self.most:
                one, other = self.season.entries.filter(pk__in=pair)
                detail = f"{one} and {other} have played {count} times. {self._rule()} Void the extra games first."
                raise Conflict("too_many_games", detail)

    def _count(self, blue: int, red: int, winner: str) -> None:
        replayed = winner == "draw" and self.season.format == Format.KNOCKOUT
        if not replayed:
            self.counts[frozenset((blue, red))] += 1

    def _rule(self) -> str:
        return f"In this format two teams meet only {'twice' if self.most == 2 else 'once'}."


def reports_of(season: Season, games: Iterable[Game]) -> list[Report]:
    """The waiting reports that tell of these very games, which are between entries. Any other report must stay."""
    waiting = {frozenset((report.blue_id, report.red_id)): report for report in season.reports.all()}
    found = {}
    for game in games:
        report = waiting.get(frozenset((game.blue, game.red)))
        if report and _agrees(report, game):
            found[report.pk] = report
    return list(found.values())


def _agrees(report: Report, game: Game) -> bool:
    """The same winner, and the same kills if both give any. Colours are too easily misremembered to count."""
    winner, kills = game.winner, (game.blue_kills, game.red_kills)
    if game.blue != report.blue_id:
        winner, kills = {"blue": "red", "red": "blue"}.get(winner, winner), (game.red_kills, game.blue_kills)
    reported = (report.blue_kills, report.red_kills)
    return winner == report.winner and (kills == reported or not any(kills) or not any(reported))
