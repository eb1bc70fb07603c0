"""How this worker's background work is doing, for the health check and the status page."""

import math
import time
from dataclasses import dataclass
from datetime import UTC, datetime

FAILURES_UNTIL_DEAD = 3
FAILURES_LAPSE_SECONDS = 30


@dataclass
class Watch:
    """How one piece of background work is doing. Its instants in seconds are from `time.monotonic`."""

    stuck_at: float = math.inf
    failures: int = 0
    failed_at: float = -math.inf
    fault: str = ""
    worked_at: datetime | None = None

    @property
    def state(self) -> str:
        if self.has_stopped():
            return "stopped"
        return "failing" if self.failures and time.monotonic() - self.failed_at < FAILURES_LAPSE_SECONDS else "working"

    def has_stopped(self) -> bool:
        now = time.monotonic()
        # Work that never ends has no success to clear its failures, so they also lapse.
        keeps_failing = self.failures >= FAILURES_UNTIL_DEAD and now - self.failed_at < FAILURES_LAPSE_SECONDS
        return keeps_failing or now > self.stuck_at

    def succeed(self) -> None:
        self.failures, self.fault, self.worked_at = 0, "", datetime.now(UTC)

    def fail(self, fault: str = "") -> None:
        self.fault = fault
        self.failures += 1
        self.failed_at = time.monotonic()


watches: dict[str, Watch] = {}


def is_running() -> bool:
    return bool(watches)


def stopped_jobs() -> list[str]:
    """The names of the jobs that are stuck, or that fail every time."""
    return [name for name, watch in watches.copy().items() if watch.has_stopped()]
