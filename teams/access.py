"""Who may act for a team."""

from django.contrib.auth.models import AnonymousUser
from django.shortcuts import get_object_or_404

from accounts.access import SignedIn
from accounts.models import User
from core.refusals import Forbidden
from teams.models import Team


def may_manage(user: User | AnonymousUser, team: Team) -> bool:
    """Its owner may. So may its circuit's keepers, if its player has no account."""
    if not user.is_authenticated:
        return False
    return team.owner_id == user.pk or bool(
        team.on_paper and team.circuit and team.circuit.keepers.filter(pk=user.pk).exists()
    )


def require_manager(user: User | AnonymousUser, team: Team) -> None:
    if not may_manage(user, team):
        raise Forbidden("not_your_team", f"{team.name} is not your team.")


def find_team(pk: int) -> Team:
    return get_object_or_404(Team.objects.select_related("owner", "circuit"), pk=pk)


def managed_team(request: SignedIn, pk: int) -> Team:
    team = find_team(pk)
    require_manager(request.user, team)
    return team
