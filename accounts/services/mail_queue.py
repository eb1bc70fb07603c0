"""Every email leaves through this queue, so no request waits for the mail server or fails with it."""

import logging
from contextlib import suppress
from datetime import timedelta
from email.utils import make_msgid
from smtplib import SMTPRecipientsRefused, SMTPResponseException
from time import monotonic
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.utils import timezone

from accounts.models import QueuedMail, User
from accounts.services.notice_wording import NOTICES, email_for
from accounts.services.notices import sift
from accounts.services.stop_emails import is_stopped, stop_link

logger = logging.getLogger(__name__)

# The topic of the one email that an unconfirmed address may get.
CONFIRMATION = "confirmation"
FIRST_WAIT = timedelta(seconds=30)
LONGEST_WAIT = timedelta(hours=1)
GIVEN_UP_AFTER = timedelta(days=2)
# Longer than the slowest exchange with a mail server. If a worker dies while sending, another tries after this.
CLAIMED_FOR = timedelta(minutes=10)
MOST_IN_ONE_RUN = 200
# A run that went on and on with a slow mail server would fail the health check, as a stuck job.
LONGEST_RUN_SECONDS = 60


@transaction.atomic
def queue_mail(user: User, subject: str, body: str, *, topic: str, stoppable: bool = True) -> QueuedMail | None:
    """Call this in the transaction of whatever caused the email.

    It replaces any unsent email to this user on the same `topic`. A `stoppable` one obeys the link that stops emails.
    """
    if not (settings.MAIL_ENABLED and user.email):
        return None
    if user.email_status == User.EmailStatus.UNCONFIRMED and topic != CONFIRMATION:
        return None
    user.queued_mail.filter(topic=topic).delete()
    return user.queued_mail.create(
        address=user.email,
        subject=" ".join(subject.split()),
        body=body,
        topic=topic,
        stoppable=stoppable,
        message_id=make_msgid(domain=urlsplit(settings.PUBLIC_URL).hostname or "localhost"),
    )


def deliver_mail() -> None:
    due = QueuedMail.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
    stop_at = monotonic() + LONGEST_RUN_SECONDS
    for pk in due.values_list("pk", flat=True)[:MOST_IN_ONE_RUN]:
        if monotonic() > stop_at:
            return
        # Of several workers, only one finds it still due.
        if not due.filter(pk=pk).update(due_at=timezone.now() + CLAIMED_FOR):
            continue
        mail = QueuedMail.objects.select_related("user").filter(pk=pk).first()
        if mail is None:
            continue
        if not (_is_wanted(mail) and _bring_up_to_date(mail)):
            mail.delete()
        elif timezone.now() - mail.created_at > GIVEN_UP_AFTER:
            _give_up(mail, f"it is too old, after {mail.attempts} attempts")
        elif not _send(mail):
            return


def _is_wanted(mail: QueuedMail) -> bool:
    still_theirs = mail.user.is_active and mail.user.email == mail.address
    return settings.MAIL_ENABLED and still_theirs and not (mail.stoppable and is_stopped(mail.address))


def _bring_up_to_date(mail: QueuedMail) -> bool:
    """Leave out any notice whose cause went while the email waited. Says whether anything is left to send."""
    if mail.topic != NOTICES:
        return True
    notices = sift(mail.notices.all())
    if notices:
        mail.subject, mail.body = email_for(notices)
    return bool(notices)


def _send(mail: QueuedMail) -> bool:
    """Send, postpone or give up one email. Says whether the mail server could be reached at all."""
    server = get_connection()
    try:
        server.open()
    except OSError as error:
        # A wrong password or certificate is no fault of this email's, so it waits for that to be mended.
        _postpone(mail, error)
        return False
    else:
        _hand_over(mail, server)
        return True
    finally:
        # By now the email's fate is saved, and a failed goodbye must not change it.
        with suppress(OSError):
            server.close()


def _hand_over(mail: QueuedMail, server: BaseEmailBackend) -> None:
    try:
        server.send_messages([_message(mail)])
    except (OSError, ValueError) as error:
        if _is_final(error):
            _give_up(mail, repr(error))
        else:
            _postpone(mail, error)
    else:
        mail.delete()


def _message(mail: QueuedMail) -> EmailMessage:
    headers = {"Message-ID": mail.message_id}
    if mail.stoppable:
        headers["List-Unsubscribe"] = f"<{stop_link(mail.address)}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return EmailMessage(mail.subject, mail.body, to=[mail.address], headers=headers)


def _is_final(error: Exception) -> bool:
    """In SMTP a code from 500 up means "never", and one from 400 means "not now"."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    if isinstance(error, SMTPResponseException):
        return error.smtp_code >= 500
    # What is not a fault of the network is an address that Django cannot write.
    return not isinstance(error, OSError)


def _postpone(mail: QueuedMail, error: Exception) -> None:
    wait = min(FIRST_WAIT * 2 ** min(mail.attempts, 20), LONGEST_WAIT)
    QueuedMail.objects.filter(pk=mail.pk).update(attempts=mail.attempts + 1, due_at=timezone.now() + wait)
    logger.warning("An email to user %s was not taken, and will be tried again in %s: %r", mail.user_id, wait, error)


def _give_up(mail: QueuedMail, reason: str) -> None:
    logger.warning("An email to user %s will not be sent: %s", mail.user_id, reason)
    mail.delete()
