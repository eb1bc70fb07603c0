"""Putting a team away, and deleting one."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat

from accounts.models import User
from core.refusals import Conflict
from teams.access import require_manager
from teams.models import Team
from teams.queries.archiving import has_played, why_busy
from teams.services.ledger import lock_team
from teams.services.ledger_notes import reword_notes

DELETED = "Deleted team "


@transaction.atomic
def archive_team(user: User, team: Team, archived: bool = True) -> None:
    require_manager(user, lock_team(team))
    if archived or team.on_paper:
        _require_idle(team)
    team.archived = archived
    team.save(update_fields=["archived"])


@transaction.atomic
def delete_team(user: User, team: Team) -> None:
    require_manager(user, lock_team(team))
    if has_played(team):
        raise Conflict("has_played", f"{team} has played, so its opponents' records need it. Archive it instead.")
    _require_idle(team)
    bury([team.pk])


def bury(teams: Collection[int]) -> None:
    """Leave nothing of these teams but nameless rows. A ledger only ever grows, and a replay needs both sides."""
    Team.objects.filter(pk__in=teams).update(
        name=Concat(Value(DELETED), Cast("pk", CharField())),
        motto="",
        crest_code="",
        counter_names={},
        hidden=True,
        deleted=True,
    )
    reword_notes(teams)


def _require_idle(team: Team) -> None:
    if reason := why_busy(team):
        raise Conflict("team_busy", reason)
