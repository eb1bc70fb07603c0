"""Time controls. A match keeps the running side's deadline, and the time left for the side that waits.

Clocks run only while every worker can save a move. Each worker's `Pulse` row says when it last could.
"""

from typing import Literal
from zoneinfo import ZoneInfo

from django.db import connection, transaction
from django.db.models import F
from msgspec import Struct

from core.quiet_hours import QuietHours
from core.refusals import Refusal
from core.time_zones import time_zones, zone_in_words
from games.rules.basics import read
from matches.models import Match, Pulse
from matches.workers import is_alive, now_ms, this_worker

HOUR_MS = 3600 * 1000
DAY_MS = 24 * HOUR_MS
MOST_BANK_DAYS = 30
MOST_QUIET_HOURS = 16
PULSE_SECONDS = 1
# A longer silence than this, from any worker, is an outage.
OUTAGE_MS = 3000
# How long clocks wait for a silent worker on another machine, which may have died.
GIVE_UP_MS = 60_000
# The row that is no worker's. Up to its instant, all time has been either charged to the clocks or given back.
SETTLED = 1


class TimeControl(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A `correspondence` clock gives `days` for each turn, and a `bank` gives `days` and `hours` for the whole game."""

    kind: Literal["none", "live", "correspondence", "bank"]
    minutes: int = 0
    increment: int = 0
    days: int = 0
    hours: int = 0
    # A bank stands still between these hours of each day, as the clocks of `time_zone` show them.
    quiet_from: int | None = None
    quiet_until: int | None = None
    time_zone: str = ""

    @classmethod
    def of(cls, data: object) -> "TimeControl":
        """Read and check `{"kind": "live", "minutes": 10, "increment": 5}` or the like. None means no clock."""
        control = read(data or {"kind": "none"}, cls, "The clock")
        if control.kind == "live" and not (1 <= control.minutes <= 180 and 0 <= control.increment <= 180):
            raise Refusal("bad_clock", "A live clock has 1 to 180 minutes, and an increment of 0 to 180 seconds.")
        if control.kind == "correspondence" and not 1 <= control.days <= 14:
            raise Refusal("bad_clock", "A correspondence clock gives 1 to 14 days a turn.")
        control._check_bank()
        control._check_quiet_hours()
        return control

    def __str__(self) -> str:
        if self.kind == "live":
            return f"{self.minutes} min + {self.increment} s a turn"
        if self.kind == "correspondence":
            return f"{hours_in_words(self.days * 24)} a turn"
        if self.kind == "none":
            return "No clock"
        bank = f"{hours_in_words(self.bank_hours)} each for the game"
        return f"{bank}, paused {self.quiet_in_words}" if self.time_zone else bank

    @property
    def bank_hours(self) -> int:
        return self.days * 24 + self.hours

    @property
    def over_days(self) -> bool:
        """Whether the players are expected to come and go, rather than sit at the board."""
        return self.kind in ("correspondence", "bank")

    @property
    def quiet_hours(self) -> QuietHours | None:
        if self.quiet_from is None or self.quiet_until is None:
            return None
        return QuietHours(self.quiet_from, self.quiet_until, ZoneInfo(self.time_zone))

    @property
    def quiet_hours_a_day(self) -> int:
        return ((self.quiet_until or 0) - (self.quiet_from or 0)) % 24

    @property
    def quiet_in_words(self) -> str:
        return f"{self.quiet_from:02}:00–{self.quiet_until:02}:00 {zone_in_words(self.time_zone)}"

    @property
    def starting_ms(self) -> int:
        if self.kind == "bank":
            return self.bank_hours * HOUR_MS
        return self.minutes * 60_000 if self.kind == "live" else self.days * DAY_MS

    def after_turn(self, left_ms: int) -> int:
        """What a side has for its next turn, having finished this one with `left_ms`."""
        if self.kind == "bank":
            return left_ms
        return left_ms + self.increment * 1000 if self.kind == "live" else self.starting_ms

    def deadline(self, start_ms: int, left_ms: int) -> int:
        """When a clock runs out, if it has `left_ms` on it at `start_ms`."""
        quiet = self.quiet_hours
        return quiet.after(start_ms, left_ms) if quiet else start_ms + left_ms

    def running_ms(self, start_ms: int, end_ms: int) -> int:
        """How much of the time between two instants counts against a clock."""
        quiet = self.quiet_hours
        return quiet.running_ms(start_ms, end_ms) if quiet else end_ms - start_ms

    def _check_bank(self) -> None:
        if self.kind != "bank":
            if self.hours:
                raise Refusal("bad_clock", "Only a time bank is given in hours.")
        elif min(self.days, self.hours) < 0 or not 1 <= self.bank_hours <= MOST_BANK_DAYS * 24:
            raise Refusal("bad_clock", f"A time bank gives each player from 1 hour to {MOST_BANK_DAYS} days.")
        elif self.minutes or self.increment:
            raise Refusal("bad_clock", "A time bank has days and hours, and no minutes or increment.")

    def _check_quiet_hours(self) -> None:
        ends = (self.quiet_from, self.quiet_until)
        if ends == (None, None) and not self.time_zone:
            return
        if self.kind != "bank":
            raise Refusal("bad_clock", "Only a time bank has quiet hours.")
        if not all(hour in range(24) for hour in ends):
            raise Refusal("bad_clock", "Quiet hours need a start and an end, each a whole hour from 0 to 23.")
        if not 1 <= self.quiet_hours_a_day <= MOST_QUIET_HOURS:
            raise Refusal("bad_clock", f"Quiet hours last from 1 to {MOST_QUIET_HOURS} hours a day.")
        if self.time_zone not in time_zones():
            raise Refusal("bad_clock", "Quiet hours need a time zone that the site knows, such as Europe/London.")


NO_CLOCK = TimeControl("none")


def hours_in_words(hours: int) -> str:
    parts = zip(divmod(hours, 24), ("day", "hour"), strict=True)
    return " ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in parts if count)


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
            _give_back(min(settled.at_ms, now), now)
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


def _give_back(since_ms: int, now: int) -> None:
    running = Match.objects.filter(status=Match.Status.LIVE, deadline_ms__isnull=False)
    # In the order that a batch of moves locks them, or the two would deadlock on PostgreSQL.
    list(running.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    # A clock with quiet hours lost only the time in which it was running, and what it gets back may cross a night.
    moved = []
    for pk, clock, deadline_ms in running.filter(clock__has_key="time_zone").values_list("pk", "clock", "deadline_ms"):
        control = TimeControl(**clock)
        moved.append(Match(pk=pk, deadline_ms=control.deadline(deadline_ms or 0, control.running_ms(since_ms, now))))
    running.update(deadline_ms=F("deadline_ms") + (now - since_ms), revision=F("revision") + 1)
    Match.objects.bulk_update(moved, ["deadline_ms"], batch_size=100)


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
