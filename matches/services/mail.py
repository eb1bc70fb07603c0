"""One email for a turn that has been left waiting."""

import logging
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F
from django.template.loader import render_to_string

from accounts.services.stop_emails import is_stopped, stop_link
from matches.clocks import now_ms
from matches.models import Match, Seat

logger = logging.getLogger(__name__)

# Someone at the board moves before this, and so gets no mail.
WAIT_MS = 2 * 60 * 1000


def mail_waiting_players() -> None:
    if not settings.MAIL_ENABLED:
        return
    seats = Seat.objects.select_related("match", "user", "team").filter(
        side=F("match__turn"),
        user__email_turns=True,
        user__is_active=True,
        user__email__gt="",
        match__status=Match.Status.LIVE,
        match__moved_ms=F("match__turn_began_ms"),
        match__turn_began_ms__lt=now_ms() - WAIT_MS,
        match__turn_began_ms__gt=F("match__mailed_turn_ms"),
    )
    for seat in seats:
        turn, match = seat.match.turn_began_ms, Match.objects.filter(pk=seat.match_id)
        # Claimed before it is sent, so that of several workers only one sends.
        if match.filter(mailed_turn_ms__lt=turn).update(mailed_turn_ms=turn):
            try:
                _send(seat)
            except SMTPRecipientsRefused:
                logger.info("The mail server refused the address of user %s.", seat.user_id)
            except OSError as error:
                logger.warning("The mail server did not take a turn's email, which will be tried again: %r", error)
                match.filter(mailed_turn_ms=turn).update(mailed_turn_ms=seat.match.mailed_turn_ms)


def _send(seat: Seat) -> None:
    assert seat.user
    if is_stopped(seat.user.email):
        return
    stop = stop_link(seat.user.email)
    opponent = seat.match.seats.exclude(side=seat.side).get().team
    context = {
        "team": seat.team,
        "opponent": opponent,
        "match": seat.match,
        "board": settings.PUBLIC_URL + seat.match.get_absolute_url(),
        "stop": stop,
    }
    body = render_to_string("matches/email/your_turn.txt", context)
    headers = {"List-Unsubscribe": f"<{stop}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    EmailMessage(f"Your turn against {opponent.name}", body, to=[seat.user.email], headers=headers).send()
