"""One email for a turn that has been left waiting."""

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.template.loader import render_to_string

from accounts.models import QueuedMail
from accounts.services.mail_queue import queue_mail
from accounts.services.stop_emails import stop_link
from matches.clocks import now_ms
from matches.models import Match, Seat

# Someone at the board moves before this, and so gets no mail.
WAIT_MS = 2 * 60 * 1000
# An email's topic is this and the id of its seat.
TOPIC = "turn of seat "


def mail_waiting_players() -> None:
    if not settings.MAIL_ENABLED:
        return
    _withdraw_stale_emails()
    unmailed = _waiting_seats().filter(match__turn_began_ms__gt=F("match__mailed_turn_ms"))
    for seat in unmailed.select_related("match", "user", "team"):
        _queue(seat)


def _waiting_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(
        side=F("match__turn"),
        user__email_turns=True,
        user__is_active=True,
        user__email__gt="",
        match__status=Match.Status.LIVE,
        match__moved_ms=F("match__turn_began_ms"),
        match__turn_began_ms__lt=now_ms() - WAIT_MS,
    )


def _withdraw_stale_emails() -> None:
    """A turn that was played while the mail server was down needs no reminder once it is back."""
    for mail in QueuedMail.objects.filter(topic__startswith=TOPIC).only("topic"):
        if not _waiting_seats().filter(pk=mail.topic.removeprefix(TOPIC)).exists():
            mail.delete()


def _queue(seat: Seat) -> None:
    assert seat.user
    opponent = seat.match.seats.exclude(side=seat.side).get().team
    context = {
        "team": seat.team,
        "opponent": opponent,
        "match": seat.match,
        "board": settings.PUBLIC_URL + seat.match.get_absolute_url(),
        "stop": stop_link(seat.user.email),
    }
    body = render_to_string("matches/email/your_turn.txt", context)
    turn = seat.match.turn_began_ms
    with transaction.atomic():
        # Of several workers, only one finds the turn still unmailed.
        if Match.objects.filter(pk=seat.match_id, mailed_turn_ms__lt=turn).update(mailed_turn_ms=turn):
            queue_mail(seat.user, f"Your turn against {opponent.name}", body, topic=f"{TOPIC}{seat.pk}")
