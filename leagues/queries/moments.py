"""How far a season had got when a page was drawn, so that an act from a stale page can be refused."""

from typing import NamedTuple

from django.db.models import Count, Max

from core.refusals import Conflict
from leagues.models import Entry, Season


class Moment(NamedTuple):
    # The season, its stage and how many of its rounds are drawn.
    phase: str
    last_result: int
    last_log_line: int

    def __str__(self) -> str:
        return ".".join(map(str, self))


def moment_of(season: Season) -> Moment:
    drawn = season.fixtures.aggregate(rounds=Count("round", distinct=True))["rounds"]
    return Moment(
        f"{season.number}-{season.stage}-{drawn}",
        season.circuit.results.aggregate(last=Max("pk"))["last"] or 0,
        season.log.aggregate(last=Max("pk"))["last"] or 0,
    )


def require_unmoved(season: Season, seen: str, between: tuple[Entry, Entry] | None = None) -> None:
    """Refuse if anything has happened since `seen`. For a game `between` two teams, other teams' games do not count."""
    now = moment_of(season)
    if not seen or seen == str(now):
        return
    phase, _, rest = seen.partition(".")
    last_result = rest.partition(".")[0]
    if between and phase == now.phase and last_result.isdecimal() and len(last_result) < 18:
        teams = [entry.team_id for entry in between]
        since = season.circuit.results.filter(pk__gt=int(last_result), void=False)
        if not since.filter(blue__in=teams, red__in=teams).exists():
            return
        news = f"A game between {between[0]} and {between[1]} has been recorded since you opened this page"
    else:
        news = "The season has moved on since you opened this page"
    raise Conflict("season_moved", f"{news}, so nothing was changed. Look at how things stand, and then try again.")
