"""Shutting a player out, and letting them back in. `acts.moderate` checks who is asking."""

from accounts.models import User
from core.refusals import Conflict
from matches.models import Match
from matches.services.seating import cancel_all


def lock(player: User) -> None:
    User.objects.select_for_update(no_key=True).values("pk").get(pk=player.pk)


def hide(player: User) -> None:
    if player.is_superuser:
        raise Conflict("site_owner", "An owner of the site cannot be shut out. Change their rights in the admin first.")
    cancel_all(Match.objects.filter(pk__in=player.seats.values("match"), circuit=None, started_at=None))
    player.is_active = False
    player.save(update_fields=["is_active"])


def show(player: User) -> None:
    player.is_active = True
    player.save(update_fields=["is_active"])
