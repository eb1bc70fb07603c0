"""How nobody is flooded. A reader may get a few messages at once, and after that one in each interval.

Notices that fall due in between are not lost, since the next message carries them all. One moment is stored for each
mailbox and device: when it would have its whole allowance back.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone


class Pace(NamedTuple):
    at_once: int
    interval: timedelta

    def has_room(self, field: str) -> Q:
        latest = timezone.now() + self.interval * (self.at_once - 1)
        return Q(**{field: None}) | Q(**{f"{field}__lte": latest})

    def after_one_more(self, stored: datetime | None) -> datetime:
        now = timezone.now()
        return max(stored or now, now) + self.interval


EMAIL_PACE = Pace(6, timedelta(minutes=30))
PUSH_PACE = Pace(10, timedelta(minutes=3))
