"""The saved answers that let a repeated write happen once."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import IdempotencyKey

KEPT_FOR = timedelta(days=1)


def forget_old_keys() -> None:
    IdempotencyKey.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
