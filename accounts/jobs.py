from django.core.management import call_command

from accounts.services.idempotency_keys import forget_old_keys
from accounts.services.mail_queue import deliver_mail
from accounts.services.notice_emails import queue_notice_emails
from accounts.services.push_key import make_push_key
from accounts.services.pushing import deliver_pushes


def forget_old_sessions() -> None:
    call_command("clearsessions")


# Every job also runs as the server starts.
JOBS = [
    (1, deliver_pushes),
    (2, queue_notice_emails),
    (2, deliver_mail),
    (3600, forget_old_keys),
    (24 * 3600, forget_old_sessions),
    (24 * 3600, make_push_key),
]
