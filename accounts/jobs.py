from django.core.management import call_command

from accounts.services.idempotency_keys import forget_old_keys


def forget_old_sessions() -> None:
    call_command("clearsessions")


JOBS = [(3600, forget_old_keys), (24 * 3600, forget_old_sessions)]
