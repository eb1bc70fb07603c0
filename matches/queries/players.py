"""Finding a player by the name in an address."""

from accounts.models import User
from core.refusals import Missing

# A browser would fold "." and ".." out of a path. No username holds this mark, so it can stand before those.
DOTS_MARK = "~"


def name_in_address(username: str) -> str:
    return username if username.strip(".") else DOTS_MARK + username


def find_player(name: str) -> User:
    """Letter case matters only where two names differ by nothing else. A closed account is nobody."""
    username = name.removeprefix(DOTS_MARK)
    players = User.objects.filter(is_active=True) if username.isprintable() else User.objects.none()
    player = players.filter(username=username).first() or players.filter(username__iexact=username).first()
    if player is None:
        raise Missing("no_such_player", "There is no player of that name. They may have left the site.")
    return player
