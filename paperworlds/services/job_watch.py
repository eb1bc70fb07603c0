"""How this worker's background work is doing, for the health check."""

import math
import time
from dataclasses import dataclass

FAILURES_UNTIL_DEAD = 3
FAILURES_LAPSE_SECONDS = 30


@dataclass
class Watch:
    """How one piece of background work is doing. Its instants are from `time.monotonic`."""

    stuck_at: float = math.inf
    failures: int = 0
    failed_at: float = -math.inf

    def has_stopped(self) -> bool:
        now = time.monotonic()
        # Work that never ends has no success to clear its failures, so they also lapse.
        keeps_failing = self.failures >= FAILURES_UNTIL_DEAD and now - self.failed_at < FAILURES_LAPSE_SECONDS
        return keeps_failing or now > self.stuck_at

    def fail(self) -> None:
        self.failures += 1
        self.failed_at = time.monotonic()


watches: dict[str, Watch] = {}


def is_running() -> bool:
    return bool(watches)


def stopped_jobs() -> list[str]:
    """The names of the jobs that are stuck, or that fail every time."""
    return [name for name, watch in watches.copy().items() if watch.has_stopped()]
