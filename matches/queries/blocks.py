"""Who has blocked whom. Only the blocker may ever learn of a block."""

from django.db.models import Q, QuerySet

from accounts.models import User
from matches.models import Block, Seat
from teams.access import Visitor


def blocked_by(reader: Visitor | int | None) -> QuerySet[Block, int]:
    """The ids of the players whose words `reader`, a visitor or a user's id, does not want to see."""
    reader_id = reader if reader is None or isinstance(reader, int) else reader.pk
    return Block.objects.filter(blocker__in=[reader_id]).values_list("blocked", flat=True)


def blocked_players(user: User) -> QuerySet[User]:
    return User.objects.filter(pk__in=blocked_by(user), is_active=True).order_by("username")


def has_blocked(blocker_id: int | None, blocked_id: int | None) -> bool:
    return Block.objects.filter(blocker__in=[blocker_id], blocked__in=[blocked_id]).exists()


def blockers_of(user: User) -> QuerySet[Block, int]:
    return Block.objects.filter(blocked=user).values_list("blocker", flat=True)


def with_someone_kept_apart(user: User) -> Q:
    """The matches that seat a player whom `user` has blocked, or who has blocked `user`."""
    seats = Seat.objects.filter(Q(user__in=blocked_by(user)) | Q(user__in=blockers_of(user)))
    return Q(pk__in=seats.values("match"))
