from django.core.management import call_command

from accounts.services.idempotency_keys import forget_old_keys
from accounts.services.mail_queue import deliver_mail


def forget_old_sessions() -> None:
    call_command("clearsessions")


JOBS = [(2, deliver_mail), (3600, forget_old_keys), (24 * 3600, forget_old_sessions)]
