"""What one account has written in leagues, for its export and its deletion."""

from typing import Any

from django.db.models import F, Q, QuerySet

from accounts.models import User
from leagues.models import Arrangement, ProposedTime, Report, Season


def export_writings(user: User) -> dict[str, list[Any]]:
    game = {"league": F("arrangement__season__league__name"), "round": F("arrangement__round_number")}
    return {
        "comments": list(user.fixture_comments.values("text", "created_at", **game)),
        "proposed_times": list(ProposedTime.objects.filter(team__owner=user).values("at", "accepted", **game)),
        "disputes": list(_disputes_by(user).values(reason=F("dispute_reason"), league=F("season__league__name"))),
        "announcements": list(user.announcements.values("text", "pinned", "created_at", league_name=F("league__name"))),
        "unread_announcements": list(user.unread_announcements.values("created_at", league_name=F("league__name"))),
    }


def delete_writings(user: User) -> None:
    """Raising the revisions takes the words off the pages that are open."""
    arrangements = Arrangement.objects.filter(pk__in=user.fixture_comments.values("arrangement"))
    arrangements.update(revision=F("revision") + 1)
    Season.objects.filter(league__in=user.announcements.values("league")).update(revision=F("revision") + 1)
    user.fixture_comments.all().delete()
    user.announcements.all().delete()
    user.unread_announcements.clear()
    ProposedTime.objects.filter(team__owner=user).delete()
    _disputes_by(user).update(dispute_reason="")


def _disputes_by(user: User) -> QuerySet[Report]:
    theirs = Report.objects.filter(Q(blue__team__owner=user) | Q(red__team__owner=user), disputed=True)
    return theirs.exclude(reporter__team__owner=user)
