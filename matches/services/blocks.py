"""What a block refuses. Nothing here is asked of a league's fixture, which must be played whoever has blocked whom."""

from accounts.models import User
from core.refusals import Conflict, Refusal
from matches.models import Block, Match
from matches.queries.blocks import has_blocked


def require_not_blocking(user: User, other_id: int | None) -> None:
    """Refuse `user` if they have blocked the other player. It says so, since the block is their own."""
    if block := user.blocks.filter(blocked__in=[other_id]).select_related("blocked").first():
        raise _own_block(block)


def require_on_terms(user: User, other_id: int | None, otherwise: Refusal) -> None:
    """Refuse `user` if either has blocked the other.

    A blocked player is given `otherwise`, which must not mention the block.
    """
    require_not_blocking(user, other_id)
    if has_blocked(other_id, user.pk):
        raise otherwise


def not_available(name: object) -> Conflict:
    return Conflict("not_available", f"{name} is not available for a match.")


def _own_block(block: Block) -> Conflict:
    return Conflict("you_blocked", f"You have blocked {block.blocked}. You can unblock them on their page.")


def require_welcome(user: User, match: Match, host_id: int | None) -> None:
    """Refuse `user` the open seat if it is meant for another player, or if a block stands between them and its host."""
    not_theirs = Conflict("not_for_you", "This challenge is not open to you.")
    if match.invited_id not in (None, user.pk):
        raise not_theirs
    require_on_terms(user, host_id, not_theirs)
