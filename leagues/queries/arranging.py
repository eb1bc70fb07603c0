"""A game's comments and times, which only its two players and the organisers may read."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from core.refusals import Forbidden
from leagues.access import Visitor, is_organiser, plays_for
from leagues.models import Arrangement, Comment, Entry, Fixture, ProposedTime
from matches.queries.blocks import blocked_by

BETWEEN_NUDGES = timedelta(hours=12)


class Plan(NamedTuple):
    """Where the arranging of one game stands."""

    agreed: ProposedTime | None = None
    # Those that are still to come, earliest first.
    proposed: tuple[ProposedTime, ...] = ()
    nudged_at: datetime | None = None
    nudged_teams: tuple[int, ...] = ()
    revision: int = 0
    arrangement: int | None = None

    @property
    def may_nudge(self) -> bool:
        return self.nudged_at is None or self.nudged_at + BETWEEN_NUDGES <= timezone.now()

    @property
    def is_ahead(self) -> bool:
        """Whether a time is agreed, and is still to come."""
        return self.agreed is not None and self.agreed.at > timezone.now()


def may_arrange(user: Visitor, fixture: Fixture) -> bool:
    return own_side(user, fixture) is not None or is_organiser(user, fixture.season.league)


def require_party(user: Visitor, fixture: Fixture) -> None:
    if not may_arrange(user, fixture):
        raise Forbidden("not_your_game", "Only its two players and the organisers can see how this game is arranged.")


def own_side(user: Visitor, fixture: Fixture) -> Entry | None:
    return next((entry for entry in (fixture.blue, fixture.red) if plays_for(user, entry)), None)


def arrangement_key(fixture: Fixture) -> tuple[int, int, int, int]:
    """As `Arrangement.key`. It matches nothing while a side is still to be decided."""
    one, other = sorted(entry.team_id if entry else 0 for entry in (fixture.blue, fixture.red))
    return fixture.season_id, fixture.round.number if fixture.round else 0, one, other


def arrangement_of(fixture: Fixture) -> QuerySet[Arrangement]:
    season, round_number, one, other = arrangement_key(fixture)
    return Arrangement.objects.filter(season=season, round_number=round_number, one=one, other=other)


def comments_on(fixture: Fixture, reader: User) -> QuerySet[Comment]:
    """Without those of anyone whom the reader has blocked."""
    comments = Comment.objects.filter(arrangement__in=arrangement_of(fixture), hidden=False)
    return comments.exclude(author__in=blocked_by(reader)).select_related("author")


def last_comments(plans: Iterable[Plan], reader: User) -> dict[int | None, Comment]:
    """The newest that the reader may see, by each plan's `arrangement`."""
    comments = Comment.objects.filter(arrangement__in=[plan.arrangement for plan in plans], hidden=False)
    newest = comments.exclude(author__in=blocked_by(reader)).values("arrangement").annotate(last=Max("pk"))
    found = Comment.objects.filter(pk__in=newest.order_by().values("last")).select_related("author")
    return {comment.arrangement_id: comment for comment in found}


def times_of(fixture: Fixture) -> QuerySet[ProposedTime]:
    """The agreed time, and the proposals that are still to come."""
    standing = Q(accepted=True) | Q(at__gt=timezone.now())
    return ProposedTime.objects.filter(standing, arrangement__in=arrangement_of(fixture)).select_related("team")


def plan_of(fixture: Fixture) -> Plan:
    return plans_of([fixture])[fixture.pk]


def plans_of(fixtures: Collection[Fixture]) -> dict[int, Plan]:
    """By fixture id, in two queries. The fixtures should come with their rounds and entries."""
    keys = {fixture.pk: arrangement_key(fixture) for fixture in fixtures}
    seasons, rounds, ones, others = ({key[part] for key in keys.values()} for part in range(4))
    near = Arrangement.objects.filter(season__in=seasons, round_number__in=rounds, one__in=ones, other__in=others)
    plans = {each.key: _plan(each, each.times.all()) for each in near.prefetch_related("times")}
    return {pk: plans.get(key, Plan()) for pk, key in keys.items()}


def _plan(arrangement: Arrangement, times: Iterable[ProposedTime]) -> Plan:
    now = timezone.now()
    return Plan(
        agreed=next((time for time in times if time.accepted), None),
        proposed=tuple(time for time in times if not time.accepted and time.at > now),
        nudged_at=arrangement.nudged_at,
        nudged_teams=tuple(arrangement.nudged_teams),
        revision=arrangement.revision,
        arrangement=arrangement.pk,
    )


def fixture_version(fixture: Fixture) -> str:
    """Changes whenever the fixture's page would look different."""
    revision = arrangement_of(fixture).values_list("revision", flat=True).first() or 0
    return f"{fixture.season.revision}.{revision}.{fixture.state}"
