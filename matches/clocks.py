"""Time controls. A match keeps the running side's deadline, and the time left for the side that waits."""

import time
from typing import Literal

from django.db import transaction
from django.db.models import F
from msgspec import Struct

from core.refusals import Refusal
from games.rules.basics import read
from matches.models import Match, Pulse

DAY_MS = 24 * 3600 * 1000
PULSE_SECONDS = 1
# A longer silence than this, from every worker, is an outage.
OUTAGE_MS = 3000


class TimeControl(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: Literal["none", "live", "correspondence"]
    minutes: int = 0
    increment: int = 0
    days: int = 0

    @classmethod
    def of(cls, data: object) -> "TimeControl":
        """Read and check `{"kind": "live", "minutes": 10, "increment": 5}` or the like. None means no clock."""
        control = read(data or {"kind": "none"}, cls, "The clock")
        if control.kind == "live" and not (1 <= control.minutes <= 180 and 0 <= control.increment <= 180):
            raise Refusal("bad_clock", "A live clock has 1 to 180 minutes, and an increment of 0 to 180 seconds.")
        if control.kind == "correspondence" and not 1 <= control.days <= 14:
            raise Refusal("bad_clock", "A correspondence clock gives 1 to 14 days a turn.")
        return control

    def __str__(self) -> str:
        if self.kind == "live":
            return f"{self.minutes} min + {self.increment} s a turn"
        return f"{self.days} day{'s' * (self.days != 1)} a turn" if self.kind == "correspondence" else "No clock"

    @property
    def starting_ms(self) -> int:
        return self.minutes * 60_000 if self.kind == "live" else self.days * DAY_MS

    def after_turn(self, left_ms: int) -> int:
        """What a side has for its next turn, having finished this one with `left_ms`."""
        return left_ms + self.increment * 1000 if self.kind == "live" else self.starting_ms


NO_CLOCK = TimeControl("none")


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def forgive_downtime() -> None:
    """Call before reading any deadline. It gives every running clock back the time that the site was away."""
    if not site_is_up():
        beat()


@transaction.atomic
def beat() -> None:
    pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at_ms": now_ms()})
    now = now_ms()
    if now - pulse.at_ms > OUTAGE_MS:
        running = Match.objects.filter(status=Match.Status.LIVE, deadline_ms__isnull=False)
        running.update(deadline_ms=F("deadline_ms") + (now - pulse.at_ms), revision=F("revision") + 1)
    pulse.at_ms = now
    pulse.save()


def site_is_up() -> bool:
    return Pulse.objects.filter(at_ms__gte=now_ms() - OUTAGE_MS).exists()
