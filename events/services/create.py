"""Making a one-day event, which is a Swiss league whose rounds wait for the organiser's word."""

from typing import Any

from django.db import transaction

from accounts.models import User
from core.refusals import Refusal
from events.models import Event
from leagues.access import require_organiser
from leagues.models import Season
from leagues.services.create import create_league
from leagues.services.locking import changing

USUAL_MINUTES, FEWEST_MINUTES, MOST_MINUTES = 40, 5, 240
# Pairings that wait give players time to shop, and take in whoever arrives or leaves in the break.
PRESET = {"format": Season.Format.SWISS, "review_pairings": True}


@transaction.atomic
def create_event(user: User, name: str, game: str, round_minutes: int = USUAL_MINUTES, **settings: Any) -> Event:
    """`settings` are a league's."""
    _check_minutes(round_minutes)
    league = create_league(user, name, game, **(PRESET | settings))
    return Event.objects.create(league=league, round_minutes=round_minutes)


def set_round_minutes(user: User, event: Event, round_minutes: int) -> None:
    """It applies from the next round that starts."""
    require_organiser(user, event.league)
    _check_minutes(round_minutes)
    with changing(event.league.season):
        event.round_minutes = round_minutes
        event.save(update_fields=["round_minutes"])


def _check_minutes(minutes: int) -> None:
    if not FEWEST_MINUTES <= minutes <= MOST_MINUTES:
        raise Refusal("bad_minutes", f"A round lasts from {FEWEST_MINUTES} to {MOST_MINUTES} minutes.")
