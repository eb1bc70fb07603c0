"""What a season's players should have been told by now, and when each such notice still stands."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Notice, User
from leagues.access import own_leagues
from leagues.models import Announcement, Fixture, FixtureQuerySet, Report, Season
from leagues.queries.in_play import DEADLINE_IS_NEAR, is_near, rounds_in_play
from matches.models import Match

Kind = Notice.Kind


class Cause(NamedTuple):
    """A reason to tell one user something, once."""

    kind: Notice.Kind
    # The id of a fixture, or of a report.
    about: int
    user: int
    # If this changes, as when a deadline is moved, they are told again.
    detail: str

    @property
    def key(self) -> str:
        return f"{self.kind} {self.about} {self.user}: {self.detail}"


def causes(season: Season) -> list[Cause]:
    return [] if season.finished else [*_fixture_causes(season), *_report_causes(season)]


def _fixture_causes(season: Season) -> Iterator[Cause]:
    rounds = rounds_in_play(season)
    near = {round.pk: round.deadline for place, round in enumerate(rounds) if is_near(round, after=rounds[:place])}
    fixtures = season.fixtures.unplayed().filter(Q(round__in=rounds) | Q(round=None))
    for pk, round, blue, red, *owners in fixtures.values_list(
        "pk", "round", "blue", "red", "blue__team__owner", "red__team__owner"
    ):
        for owner in filter(None, owners):
            yield Cause(Kind.PAIRING, pk, owner, f"{blue} v {red}")
            if deadline := near.get(round):
                yield Cause(Kind.DEADLINE, pk, owner, f"{deadline.timestamp():.0f}")


def _report_causes(season: Season) -> Iterator[Cause]:
    for report in season.reports.select_related("blue__team", "red__team", "reporter__team"):
        for user in _to_answer(report):
            yield Cause(Kind.CONFIRM_RESULT, report.pk, user, "disputed" if report.disputed else "reported")


def _to_answer(report: Report) -> list[int]:
    """The opponent, or the organisers if the opponent disputes it or has no account. Its reporter can end a dispute."""
    opponent, reporter = report.opponent.team.owner_id, report.reporter.team.owner_id
    if opponent and not report.disputed:
        return [opponent]
    organisers = User.objects.filter(organised_leagues__seasons=report.season_id).values_list("pk", flat=True)
    return list({*organisers, reporter} if report.disputed and reporter else organisers)


def _unsettled(user: User, fixture: int) -> FixtureQuerySet:
    theirs = Q(blue__team__owner=user) | Q(red__team__owner=user)
    unplayed = Fixture.objects.unplayed().filter(theirs, pk=fixture)
    return unplayed.exclude(match__status=Match.Status.FINISHED).exclude(season__stage=Season.Stage.FINISHED)


def _is_unsettled(user: User, fixture: int) -> bool:
    return _unsettled(user, fixture).exists()


def _has_not_turned_up(user: User, fixture: int) -> bool:
    found = _unsettled(user, fixture).filter(report=None).first()
    if found is None:
        return False
    return not found.turned_up("blue" if found.sides()[0].team.owner_id == user.pk else "red")


def _is_due_soon(user: User, fixture: int) -> bool:
    now = timezone.now()
    return _unsettled(user, fixture).filter(report=None, round__deadline__range=(now, now + DEADLINE_IS_NEAR)).exists()


def _awaits_answer(user: User, report: int) -> bool:
    found = Report.objects.filter(pk=report).first()
    return found is not None and user.pk in _to_answer(found)


def unread_announcements(user: User) -> QuerySet[Announcement]:
    """Without those of a private league that the user has since been removed from."""
    return user.unread_announcements.filter(league__in=own_leagues(user))


def _is_unread(user: User, announcement: int) -> bool:
    return unread_announcements(user).filter(pk=announcement).exists()


NOTICE_CHECKS = {
    Kind.PAIRING: _has_not_turned_up,
    Kind.ARRANGING: _is_unsettled,
    Kind.DEADLINE: _is_due_soon,
    Kind.CONFIRM_RESULT: _awaits_answer,
    Kind.NUDGE: _is_unsettled,
    Kind.ANNOUNCEMENT: _is_unread,
}
