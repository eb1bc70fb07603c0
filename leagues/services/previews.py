"""Any organiser's act in two steps: see what it would do, and then do just that.

A deed is a function that calls one of the services. Both steps run the same one.
"""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple, TypeVar

from django.db import transaction

from leagues.models import Entry, LogEntry, Season
from leagues.queries.consequences import MoneyChange, Preview, Snapshot, act_consequences, money_since
from leagues.queries.moments import moment_of, require_unmoved, stale_preview
from leagues.services.locking import changing
from leagues.services.rehearsal import rehearsal
from matches.models import Match
from teams.queries.replay import ledger_mark

T = TypeVar("T")


def preview(season: Season, deed: Callable[[], object], *, seen: str = "") -> Preview:
    """It takes no lock and saves nothing."""
    with rehearsal(season.league):
        with changing(season):
            require_unmoved(season, seen)
        start, before = _Start.of(season), Snapshot(season)
        deed()
        log, money, digest = start.outcome(season)
        latest = season.league.season
        consequences = act_consequences(before, Snapshot(latest)) if latest == season else []
    season.refresh_from_db(from_queryset=Season.objects.select_related("circuit", "league"))
    return Preview(log, money, consequences, digest)


def perform(
    season: Season,
    deed: Callable[[], T],
    *,
    seen: str = "",
    expect: str = "",
    about: Sequence[Entry] = (),
) -> T:
    """Refused if the season has moved on since the moment `seen`, or since the preview whose digest is `expect`."""
    if not (seen or expect):
        return deed()
    with transaction.atomic():
        with changing(season):
            require_unmoved(season.league.season, seen, about)
        start = _Start.of(season)
        done = deed()
        if expect and expect != start.outcome(season)[2]:
            raise stale_preview()
    return done


class _Start(NamedTuple):
    """Where things stood just before a deed. It reads no table, because `perform` makes one under the lock."""

    moment: str
    live_games: list[int]
    last_line: int
    ledger_mark: int

    @classmethod
    def of(cls, season: Season) -> "_Start":
        live = season.fixtures.filter(match__status=Match.Status.LIVE).values_list("pk", flat=True)
        last_line = LogEntry.objects.filter(season__league=season.league_id).first()
        return cls(str(moment_of(season)), list(live), last_line.pk if last_line else 0, ledger_mark())

    def outcome(self, season: Season) -> tuple[list[str], list[MoneyChange], str]:
        """What the deed wrote in the log, the money that it moved, and a digest of it all."""
        lines = LogEntry.objects.filter(season__league=season.league_id, pk__gt=self.last_line)
        log = list(lines.order_by("pk").values_list("text", flat=True))
        money = money_since(season, self.ledger_mark)
        still_live = season.fixtures.filter(match__status=Match.Status.LIVE).values_list("pk", flat=True)
        facts = (
            self.moment,
            sorted(set(self.live_games) - set(still_live)),
            log,
            [(change.team.pk, change.amount) for change in money],
        )
        return log, money, sha256(repr(facts).encode()).hexdigest()[:16]
