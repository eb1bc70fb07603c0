from django.urls import reverse

from accounts.models import User
from games.rules.basics import Level, Side
from matches.models import Match
from matches.services.set_positions import play_on_from


def play_from_here(user: User, match: Match, seq: int, side: Side, level: Level) -> Match:
    """A friendly from the position after step `seq`, whose page leads back to the review."""
    return play_on_from(user, match, seq, side, level, home=reverse("reviews:detail", args=[match.code]))
