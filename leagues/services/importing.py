"""The frame around every import into a league: work it out on a copy, and take the lock only to write the outcome."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from django.db.models import Max

from accounts.models import User
from core.consistent_reads import consistent_read
from core.refusals import Conflict
from leagues.access import require_organiser
from leagues.models import Act, LogEntry, Season
from leagues.queries.moments import moment_of
from leagues.queries.pairings import pairing_basis, round_in_review
from leagues.queries.standings import Standings
from leagues.services import rounds
from leagues.services.differences import Differences, insert_many
from leagues.services.journal import Journal
from leagues.services.locking import changing, move_on, require_running
from leagues.services.progress import OVER, advance
from leagues.services.rehearsal import rehearsal
from teams.models import LedgerEntry, Result, Team

T = TypeVar("T")
MOST_TRIES = 3


def run_import(user: User, season: Season, deed: Callable[[Season], T], preview: bool) -> T:
    """All or nothing, as one act. A preview is the very same import, so that the two cannot disagree.

    `deed` is given the season's copy. It is run again if the league moves on while it works.
    """
    require_organiser(user, season.league)
    for _ in range(MOST_TRIES):
        if not preview and season.fixtures.filter(result=None, match__status__in=OVER).exists():
            move_on(season)
        with rehearsal(season.league):
            copy = Season.objects.select_related("circuit", "league").get(pk=season.pk)
            footing, matches = _footing(copy), _waiting_matches(copy)
            differences = None if preview else Differences()
            advance(copy)
            require_running(copy)
            outcome = deed(copy)
            if differences is None:
                return outcome
            advance(copy)
            differences.gather()
            dropped = matches - set(copy.fixtures.values_list("match", flat=True))
        with consistent_read():
            unmoved = _footing(season) == footing
        if unmoved:
            _write(user, season, differences, footing, dropped)
            return outcome
    raise _moved_on()


def _write(user: User, season: Season, differences: Differences, footing: list[Any], dropped: set[int]) -> None:
    with changing(season):
        rounds.hold_matches(season.fixtures.filter(result=None))
        list(Team.objects.select_for_update(no_key=True).filter(circuit=season.circuit_id).values_list("pk"))
        if _footing(season) != footing:
            raise _moved_on()
        journal = _ImportJournal(season)
        # Calling a match off also tells its players, which a rehearsal does not.
        for fixture in season.fixtures.filter(match__in=dropped):
            rounds.clear(fixture)
        differences.write()
        league = season.league
        league.refresh_from_db()
        season.refresh_from_db(from_queryset=Season.objects.select_related("circuit"))
        season.league = league
        if round := round_in_review(season):
            # The digest holds ids, so without this the round would be paired a second time, under the lock.
            round.proposal_basis = pairing_basis(Standings(season))
            round.save(update_fields=["proposal_basis"])
        journal.keep(user)


class _ImportJournal(Journal):
    def keep(self, user: User) -> None:
        """As `save`, but quick for thousands of results."""
        season = self.season
        line = season.log.filter(pk__gt=self.marks[LogEntry], by=user).order_by("pk").first()
        if line is None:
            return
        record = self._record()
        # An import's only fines and grants are those of the teams that it brings, which leave if it is taken back.
        record.payments = []
        act = season.acts.create(line=line, record=msgspec.to_builtins(record))
        results = season.circuit.results.filter(pk__gt=self.marks[Result]).values_list("pk", flat=True)
        links = [cell for result in results for cell in (act.pk, result)]
        insert_many(Act.results.through, ("act_id", "result_id"), links)


def _footing(season: Season) -> list[Any]:
    """All that an import builds on. Shopping, renaming and online play do not raise the season's revision."""
    teams = Team.objects.filter(circuit=season.circuit_id)
    return [
        list(season.league.seasons.values_list("pk", "revision")),
        moment_of(season)[1:],
        list(teams.values_list("pk", "name", "money", "owner", "at_stake")),
        LedgerEntry.objects.filter(team__circuit=season.circuit_id).aggregate(Max("pk")),
        list(season.fixtures.filter(result=None, match__isnull=False).values_list("match", "match__status")),
    ]


def _waiting_matches(season: Season) -> set[int]:
    return set(season.fixtures.filter(result=None, match__isnull=False).values_list("match", flat=True))


def _moved_on() -> Conflict:
    return Conflict(
        "season_moved", "The league changed while the file was being read, so nothing was saved. Try again."
    )
