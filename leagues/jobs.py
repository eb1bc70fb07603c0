"""What leagues do with nobody asking. Each takes the league's lock and looks again, so two workers may run at once."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from leagues.models import Fixture, Round, Season
from leagues.queries.in_play import DEADLINE_IS_NEAR
from leagues.services.deadlines import fire_deadline
from leagues.services.locking import catch_up_notices, move_on
from leagues.services.notices import told_of, untold_causes
from leagues.services.online import computer_fixtures, start_computer_games
from leagues.services.progress import OVER
from leagues.services.webhook_delivery import deliver_webhook_posts

logger = logging.getLogger(__name__)
T = TypeVar("T")


def follow_matches() -> None:
    """A finished match may complete a round, a table or a season."""
    over = Fixture.objects.filter(result=None, match__status__in=OVER)
    _each(Season.objects.filter(pk__in=over.values("season")), move_on)


def play_computer_fixtures() -> None:
    earliest = Fixture.objects.unplayed().filter(season=OuterRef("season")).order_by("round__number").values("round")
    due = computer_fixtures().annotate(current=Subquery(earliest[:1])).filter(round=F("current"))
    _each(Season.objects.filter(pk__in=due.values("season")), start_computer_games)


def fire_deadlines() -> None:
    _each(Round.objects.filter(deadline_fired=False, deadline__lte=timezone.now()), fire_deadline)


def warn_of_deadlines() -> None:
    now = timezone.now()
    near = Round.objects.filter(deadline_fired=False, deadline__range=(now, now + DEADLINE_IS_NEAR))
    seasons = Season.objects.filter(pk__in=near.values("season"))
    _each((season for season in seasons if untold_causes(season, told_of(season))), catch_up_notices)


def _each(items: Iterable[T], act: Callable[[T], None]) -> None:
    for item in items:
        try:
            act(item)
        except Exception:
            # One league's trouble must not hold up the others.
            logger.exception("%s failed for %r", act.__name__, item)


JOBS = [
    (2, follow_matches),
    (3, play_computer_fixtures),
    (15, fire_deadlines),
    (30, warn_of_deadlines),
    (1, deliver_webhook_posts),
]
