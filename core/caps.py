"""The most that one account may make. A cap refuses only what is new, so whoever is over one keeps everything."""

from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import QuerySet

from core.refusals import Refusal


class Cap(NamedTuple):
    most: int
    # Says what to do next. The number goes in its braces.
    refusal: str


CAPS = {
    "teams": Cap(1000, "An account may make {} teams. Choose one that you already have, which you can rename."),
    "purchases": Cap(5000, "A team may make {} purchases, counting those it returned. Make a new team to shop again."),
    "waiting_matches": Cap(
        100, "You may have {} matches waiting to start. Open one from the lobby, and start it or call it off."
    ),
    "solo_matches": Cap(
        100,
        "You may have {} matches under way against the computer or at one screen. "
        "Open one from the lobby, and finish or resign it.",
    ),
    "matches_a_day": Cap(500, "You may set up {} matches in a day. Play one that you have, or try again tomorrow."),
    "messages": Cap(1000, "A player may send {} messages in one match. You can play on, and chat again in the next."),
    "blocks": Cap(500, "You may block {} players. Unblock one from your own page first."),
    "leagues": Cap(100, "You may organise {} leagues. Open a new season in one, or hand one to another organiser."),
    "devices": Cap(10, "You may have push on {} devices. Remove one that you no longer use."),
    "webhooks": Cap(5, "A league may have {} webhooks. Remove one first."),
    "comments": Cap(200, "You may write {} comments on one game. Delete one of yours to write another."),
    "announcements": Cap(500, "A league may keep {} announcements. Delete an old one to post another."),
    "sheets": Cap(200, "You may have {} status sheets with no league. Delete one that you no longer need."),
    "boards": Cap(200, "You may have {} boards on your list. Shelve one that you no longer use, and save again."),
    "boards_a_day": Cap(200, "You may save {} boards in a day. Try again tomorrow."),
}


def check_cap(kind: str, existing: QuerySet[Any], adding: int = 1) -> None:
    """Refuse to add to the `existing` rows if that would pass the cap."""
    cap = CAPS[kind]
    if settings.RATE_LIMITS and existing.count() + adding > cap.most:
        raise Refusal("cap_reached", cap.refusal.format(f"{cap.most:,}"), cap=kind, most=cap.most)
