"""One email carries all of a reader's notices that are due."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Notice, User
from accounts.queries.pace import EMAIL_PACE
from accounts.services.mail_queue import queue_mail
from accounts.services.notice_wording import NOTICES, email_for
from accounts.services.notices import sift

MOST_IN_ONE_RUN = 200


def queue_notice_emails() -> None:
    for pk in _ready_readers().values_list("pk", flat=True)[:MOST_IN_ONE_RUN]:
        if notices := sift(_due().filter(user=pk)):
            _queue(notices)


def _due() -> QuerySet[Notice]:
    return Notice.objects.filter(device=None, mail=None, due_at__lte=timezone.now())


def _ready_readers() -> QuerySet[User]:
    """While one such email waits for the mail server, further notices wait for the next."""
    waiting = User.objects.filter(EMAIL_PACE.has_room("mail_pace"), pk__in=_due().values("user"))
    return waiting.exclude(queued_mail__topic=NOTICES)


def _queue(notices: list[Notice]) -> None:
    user = notices[0].user
    subject, body = email_for(notices)
    with transaction.atomic():
        # Of several workers, only one finds the pace as it was.
        unchanged = User.objects.filter(pk=user.pk, mail_pace=user.mail_pace)
        if unchanged.update(mail_pace=EMAIL_PACE.after_one_more(user.mail_pace)):
            mail = queue_mail(user, subject, body, topic=NOTICES)
            Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(mail=mail)
