"""How far a season had got when a page was drawn, so that an act from a stale page can be refused."""

from collections.abc import Sequence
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


def require_unmoved(season: Season, seen: str, about: Sequence[Entry] = ()) -> None:
    """Refuse if anything has happened since `seen`.

    An act that is `about` a team or two minds only a new stage or round, or a game between those teams.
    """
    now = moment_of(season)
    if not seen or seen == str(now):
        return
    phase, _, rest = seen.partition(".")
    last_result = rest.partition(".")[0]
    if about and phase == now.phase and last_result.isdecimal() and len(last_result) < 18:
        teams = [entry.team_id for entry in about]
        since = season.circuit.results.filter(pk__gt=int(last_result), void=False)
        if not since.filter(blue__in=teams, red__in=teams).exists():
            return
        news = f"A game between {about[0]} and {about[1]} has been recorded since you opened this page"
    else:
        news = "The season has moved on since you opened this page"
    raise Conflict("season_moved", f"{news}, so nothing was changed. Look at how things stand, and then try again.")


def stale_preview() -> Conflict:
    return Conflict("preview_stale", "The league has moved on since that preview. Look at the new one first.")
