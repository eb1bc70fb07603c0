"""Blocking a player, and taking that back. `matches.services.blocks` has what a block refuses."""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from core.caps import check_cap
from core.refusals import Refusal
from games.rules.basics import Json
from matches.models import Block, Match
from matches.queries.invitations import challenges_to
from matches.services.seating import leave, lock_match


@transaction.atomic
def block(user: User, player: User) -> None:
    """It also leaves any match between the two that has yet to start, unless that is a league's."""
    if player == user:
        raise Refusal("same_player", "You cannot block yourself.")
    check_cap("blocks", user.blocks.exclude(blocked=player))
    Block.objects.get_or_create(blocker=user, blocked=player)
    _leave_all(user, Match.objects.filter(_involving(user), _involving(player), circuit=None))


def unblock(user: User, player: User) -> None:
    user.blocks.filter(blocked=player).delete()


def export_blocks(user: User) -> list[Json]:
    """Only the blocks that they made. Who has blocked them is other people's to know."""
    return [{"username": name, "at": at} for name, at in user.blocks.values_list("blocked__username", "created_at")]


def forget_player(user: User) -> None:
    """For an account that is being deleted: turn down its challenges, and drop every block that names it."""
    _leave_all(user, challenges_to(user))
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()


def _involving(user: User) -> Q:
    return Q(pk__in=user.seats.values("match")) | Q(invited=user)


def _leave_all(user: User, matches: QuerySet[Match]) -> None:
    waiting = matches.filter(status__in=[Match.Status.OPEN, Match.Status.PREPARING])
    for match in [lock_match(match) for match in waiting.order_by("pk")]:
        if match.waiting:
            leave(user, match)
