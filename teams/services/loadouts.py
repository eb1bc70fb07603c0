"""Keeping a team's choice of loadout."""

from django.db import transaction

from accounts.models import User
from teams.access import require_manager
from teams.models import Team
from teams.queries.loadouts import Carried, Locker
from teams.services.ledger import lock_team


@transaction.atomic
def save_loadout(user: User, team: Team, carried: Carried) -> None:
    """Keep a loadout for the team's next match."""
    require_manager(user, team)
    locker = Locker(lock_team(team))
    remember_loadout(locker, locker.check(carried))


def remember_loadout(locker: Locker, carried: Carried) -> None:
    """For a caller that has locked the team and checked `carried`."""
    team = locker.team
    team.loadout, team.loadout_mark = carried, max(locker.weapons, default=0)
    team.save(update_fields=["loadout", "loadout_mark"])
