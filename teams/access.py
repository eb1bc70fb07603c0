"""Who may act for a team."""

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from accounts.refusals import Forbidden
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
