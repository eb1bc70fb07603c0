"""Making rounds and their fixtures, and taking a fixture back."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from core.refusals import Conflict
from leagues.maths.games import Pair
from leagues.models import Fixture, FixtureQuerySet, Report, Round, Season
from matches.models import Match
from matches.services.seating import cancel, lock_match


def add_rounds(season: Season, names: Sequence[str], knockout: bool = False) -> list[Round]:
    """Rounds after the last, whose deadlines carry on at the season's pace if that one has a deadline."""
    last = season.rounds.last()
    deadline = last.deadline if last else None
    while deadline and later(season, deadline) < timezone.now() + timedelta(days=season.days_per_round / 2):
        deadline = later(season, deadline)
    return Round.objects.bulk_create(
        Round(
            season=season,
            number=(last.number if last else 0) + step,
            name=name,
            knockout=knockout,
            deadline=deadline and later(season, deadline, step),
        )
        for step, name in enumerate(names, 1)
    )


def later(season: Season, deadline: datetime, rounds: int = 1) -> datetime:
    """Counted on the league's wall clock, so that Sunday 23:00 stays Sunday 23:00 when the clocks change."""
    return deadline.astimezone(season.league.zone) + timedelta(days=season.days_per_round * rounds)


def add_fixtures(round: Round, pairs: Iterable[Pair]) -> None:
    Fixture.objects.bulk_create(
        Fixture(season_id=round.season_id, round=round, slot=slot, blue_id=blue, red_id=red, bye=red is None)
        for slot, (blue, red) in enumerate(pairs)
    )


def hold_matches(fixtures: FixtureQuerySet) -> None:
    """Lock matches that may be about to be cleared. Play locks a match before its teams, so this must too."""
    list(
        Match.objects.select_for_update(no_key=True).filter(pk__in=fixtures.values("match")).order_by("pk").values("pk")
    )


def clear(fixture: Fixture) -> None:
    """Drop the online match and the report that an unplayed fixture has, before it is settled some other way."""
    if fixture.match:
        status = lock_match(fixture.match).status
        if status == Match.Status.FINISHED:
            raise Conflict("just_played", f"{fixture} has just been played online.")
        if status != Match.Status.CANCELLED:
            cancel(fixture.match, even_if_live=True)
        fixture.match = None
        fixture.save(update_fields=["match"])
    Report.objects.filter(fixture=fixture).delete()


def call_off(fixtures: Iterable[Fixture]) -> None:
    for fixture in fixtures:
        clear(fixture)
        fixture.called_off = True
        fixture.save(update_fields=["called_off"])


def discard(fixtures: Iterable[Fixture]) -> None:
    for fixture in fixtures:
        clear(fixture)
        fixture.delete()


def have_begun(fixtures: Iterable[Fixture]) -> bool:
    return any(fixture.outcome or fixture.live for fixture in fixtures)


def is_under_way(round: Round) -> bool:
    """Whether any of its games has a result that counts, a player's report of one, or a match in play."""
    fixtures = round.fixtures.exclude(result__void=True).select_related("result", "match__result", "report")
    return have_begun(fixtures) or any(hasattr(fixture, "report") for fixture in fixtures)


def unpair(round: Round) -> None:
    """Empty a round that is not under way, so that the season pairs it afresh."""
    discard(round.fixtures.all())
    round.proposal, round.proposal_basis = [], ""
    round.save(update_fields=["proposal", "proposal_basis"])
