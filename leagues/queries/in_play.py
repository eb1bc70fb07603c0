"""Whose games should be played now. Notices, webhooks and the to-do list all go by this."""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from leagues.models import Fixture, Round, Season

DEADLINE_IS_NEAR = timedelta(hours=24)


def rounds_in_play(*seasons: Season) -> list[Round]:
    """A round robin has all its fixtures from the start, but usually one such round.

    A round comes into play once every round before it is complete or overdue, once its own deadline is near or past,
    or as soon as a knockout tie is known.
    """
    unplayed = Fixture.objects.unplayed().filter(season__in=seasons)
    by_season: dict[int, list[Round]] = defaultdict(list)
    for round in Round.objects.filter(pk__in=unplayed.values("round")).defer("proposal"):
        earlier = by_season[round.season_id]
        is_due = round.overdue or is_near(round, after=earlier)
        if round.knockout or is_due or all(each.overdue for each in earlier):
            earlier.append(round)
    return [round for rounds in by_season.values() for round in rounds]


def is_near(round: Round, after: list[Round]) -> bool:
    """Only the next deadline is near, even if a one-day event has several within hours."""
    if round.deadline is None or any(earlier.deadline and not earlier.overdue for earlier in after):
        return False
    return timedelta(0) < round.deadline - timezone.now() <= DEADLINE_IS_NEAR
