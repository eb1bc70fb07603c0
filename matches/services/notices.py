"""Notices of a challenge, of a match that has started, and of a turn that has been left waiting."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.urls import reverse

from accounts.models import Notice, User
from accounts.queries.notices import is_looking_at, reachable_users
from accounts.services.notices import Draft, notify, save_drafts
from matches.clocks import now_ms
from matches.models import Match, Seat
from matches.queries.notices import seats_to_move

# An email is more of a bother than a push, so it waits until the turn is this old.
EMAIL_AFTER_MS = 2 * 60 * 1000


def notify_of_challenge(match: Match, challenger: User, invited: User) -> None:
    notify(
        [invited],
        Notice.Kind.CHALLENGE,
        about=match.pk,
        title=f"{challenger} challenges you to {match.rulebook.name}",
        text=f"{', '.join(match.summary)}.",
        path=reverse("lobby:seat", args=[match.code]),
    )


def notify_of_start(match: Match, seats: list[Seat]) -> None:
    """To those who did not start it themselves. Opening the board within a few seconds is soon enough to get none."""
    for seat, rival in zip(seats, reversed(seats), strict=True):
        if seat.awaited and seat.user:
            notify(
                [seat.user],
                Notice.Kind.MATCH_START,
                about=seat.pk,
                title=f"Your match against {rival.team.name} has started",
                text=_description(match, seat, rival),
                path=match.get_absolute_url(),
            )


def notify_waiting_players() -> None:
    """The turn itself is the record of what caused this notice, so a move has nothing more to save.

    A player who is thinking at the board is told only if they leave it without moving.
    """
    waiting = seats_to_move().filter(
        ~Q(match__kind=Match.Kind.LESSON),
        user__in=reachable_users(),
        match__turn_began_ms__gt=F("match__mailed_turn_ms"),
        match__turn_began_ms__lt=now_ms() - settings.TURN_WAIT_SECONDS * 1000,
    )
    for seat in waiting.select_related("match", "user", "team"):
        if seat.user_id and not is_looking_at(seat.user_id, seat.match.get_absolute_url()):
            _notify_of_turn(seat)


def _notify_of_turn(seat: Seat) -> None:
    assert seat.user
    match, began = seat.match, seat.match.turn_began_ms
    rival = match.seats.exclude(side=seat.side).select_related("team").get()
    delay = timedelta(milliseconds=max(0, began + EMAIL_AFTER_MS - now_ms()))
    # Against the computer, or at one screen, the turn is no news to its player.
    is_news = rival.user_id not in (None, seat.user_id)
    draft = Draft(
        seat.user,
        Notice.Kind.TURN,
        about=seat.pk,
        title=f"Your turn against {rival.team.name}",
        text=_description(match, seat, rival),
        path=match.get_absolute_url(),
        email_delay=delay,
        push_delay=timedelta(0) if is_news else delay,
    )
    with transaction.atomic():
        # Of several workers, only one finds the turn still untold.
        if Match.objects.filter(pk=match.pk, mailed_turn_ms__lt=began).update(mailed_turn_ms=began):
            save_drafts([draft])


def _description(match: Match, seat: Seat, rival: Seat) -> str:
    return f"{match.rulebook.name}: {seat.team.name} against {rival.team.name}. {', '.join(match.summary)}."
