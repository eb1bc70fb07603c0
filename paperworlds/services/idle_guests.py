"""Removing guests who can never come back, and whom nobody else's history needs."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.services.sessions import signed_in_user_ids
from matches.models import Match, Seat
from teams.models import Circuit, Equipment, LedgerEntry, Result, Team

KEPT_AT_LEAST = timedelta(days=30)


def purge_idle_guests() -> None:
    # An admin may have given a guest a password, with which they can come back at any time.
    guests = User.objects.filter(is_guest=True, password__startswith=UNUSABLE_PASSWORD_PREFIX)
    old_guests = guests.filter(date_joined__lt=timezone.now() - KEPT_AT_LEAST)
    candidates = set(old_guests.values_list("pk", flat=True))
    if not candidates:
        return
    for guest_id in sorted(candidates - signed_in_user_ids()):
        if _is_needed(guest_id):
            continue
        # One guest at a time, so that no move waits long. Any other row that protects theirs keeps the guest whole.
        with suppress(ProtectedError), transaction.atomic():
            if guest := old_guests.select_for_update().filter(pk=guest_id).first():
                _purge(guest)


def _is_needed(guest_id: int) -> bool:
    in_a_league_or_made_a_board = Q(teams__circuit__closed=False) | Q(boards__isnull=False)
    if User.objects.filter(in_a_league_or_made_a_board, pk=guest_id).exists():
        return True
    other_teams_seats = Seat.objects.filter(match__in=_match_ids(guest_id)).exclude(_own_seats(guest_id))
    return other_teams_seats.filter(Q(team__computer="") | Q(team__circuit__closed=False)).exists()


def _match_ids(guest_id: int) -> QuerySet[Seat, int]:
    return Seat.objects.filter(_own_seats(guest_id)).values_list("match", flat=True)


def _own_seats(guest_id: int) -> Q:
    """In a lesson or the like, a player has a stand-in team that nobody owns."""
    return Q(team__owner=guest_id) | Q(user=guest_id, team__owner=None, team__circuit=None)


def _purge(guest: User) -> None:
    matches = list(_match_ids(guest.pk))
    # The computer's teams and stand-ins are made for one player's matches, so they go with the guest's.
    unowned = Team.objects.filter(seats__match__in=matches, owner=None)
    teams = [*guest.teams.values_list("pk", flat=True), *unowned.values_list("pk", flat=True)]
    campaigns = list(Circuit.objects.filter(closed=True, teams__owner=guest).values_list("pk", flat=True))
    Match.objects.filter(pk__in=matches).delete()
    LedgerEntry.objects.filter(team__in=teams).delete()
    Result.objects.filter(blue__in=teams, red__in=teams).delete()
    Equipment.objects.filter(team__in=teams).delete()
    Team.objects.filter(pk__in=teams).delete()
    Circuit.objects.filter(pk__in=campaigns).delete()
    guest.delete()
