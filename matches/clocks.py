"""Time controls. A match keeps the running side's deadline, and the time left for the side that waits.

Clocks run only while every worker can save a move. Each worker's `Pulse` row says when it last could.
"""

from typing import Literal

from django.db import connection, transaction
from django.db.models import F
from msgspec import Struct

from core.refusals import Refusal
from games.rules.basics import read
from matches.models import Match, Pulse
from matches.workers import is_alive, now_ms, this_worker

DAY_MS = 24 * 3600 * 1000
PULSE_SECONDS = 1
# A longer silence than this, from any worker, is an outage.
OUTAGE_MS = 3000
# How long clocks wait for a silent worker on another machine, which may have died.
GIVE_UP_MS = 60_000
# The row that is no worker's. Up to its instant, all time has been either charged to the clocks or given back.
SETTLED = 1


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


def forgive_downtime() -> None:
    """Call before reading any deadline. It gives every running clock back the time that the site was away."""
    if not site_is_up():
        beat()


def site_is_up() -> bool:
    # In SQL, because every clocked move asks, and the ORM would cost as much as the move.
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM matches_pulse WHERE id = %s AND at_ms >= %s", [SETTLED, now_ms() - OUTAGE_MS])
        return cursor.fetchone() is not None


def beat() -> None:
    """Settle the time since the last beat, and say how this worker is doing."""
    with transaction.atomic():
        settled, _ = Pulse.objects.select_for_update().get_or_create(pk=SETTLED, defaults={"at_ms": now_ms()})
        now = now_ms()
        pulses = dict(Pulse.objects.exclude(pk=SETTLED).values_list("pk", "at_ms"))
        all_were_away = now - settled.at_ms > OUTAGE_MS
        silent = {number: at_ms for number, at_ms in pulses.items() if now - at_ms > OUTAGE_MS}
        if this_worker.number:
            pulses[this_worker.number] = _write_own_pulse(this_worker.number, now)
        if all_were_away or silent:
            _give_back(max(0, now - settled.at_ms))
            _review_silent_workers(silent, now, all_were_away)
            settled.at_ms = now
        else:
            # Never past `now`, in case the machine's own clock was put back.
            settled.at_ms = min(now, max(settled.at_ms, min(pulses.values(), default=now)))
        settled.save()
    this_worker.pulsed_ms = now_ms()


def all_caught_up_ms() -> int:
    """No move made before this instant is still waiting to be saved, on any worker."""
    others = Pulse.objects.exclude(pk__in=[SETTLED, this_worker.number or SETTLED])
    return min([this_worker.caught_up_ms(), *others.values_list("at_ms", flat=True)])


def stop_waiting_for(worker: int) -> None:
    Pulse.objects.filter(pk=worker).delete()


def forget_workers() -> None:
    Pulse.objects.exclude(pk=SETTLED).delete()


def _write_own_pulse(number: int, now: int) -> int:
    # A worker that is behind must look silent, but never so silent that the others give up on it.
    at_ms = max(this_worker.caught_up_ms(), _just_silent(now))
    Pulse(pk=number, at_ms=at_ms).save()
    return at_ms


def _give_back(lost_ms: int) -> None:
    running = Match.objects.filter(status=Match.Status.LIVE, deadline_ms__isnull=False)
    # In the order that a batch of moves locks them, or the two would deadlock on PostgreSQL.
    list(running.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    running.update(deadline_ms=F("deadline_ms") + lost_ms, revision=F("revision") + 1)


def _review_silent_workers(silent: dict[int, int], now: int, all_were_away: bool) -> None:
    for number, at_ms in silent.items():
        alive = number == this_worker.number or is_alive(number)
        if alive:
            continue
        if alive is None and all_were_away:
            # It could not have answered until now, so the wait for it starts here.
            Pulse.objects.filter(pk=number).update(at_ms=_just_silent(now))
        elif alive is False or now - at_ms > GIVE_UP_MS:
            stop_waiting_for(number)


def _just_silent(now: int) -> int:
    return now - OUTAGE_MS - 1
