"""The hours of each day in which a clock stands still. Instants are in milliseconds since the epoch."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)


class QuietHours(NamedTuple):
    """They follow the wall clock of their zone, so a night on which the clocks change is longer or shorter."""

    first_hour: int
    until_hour: int
    zone: ZoneInfo

    def pauses(self, start_ms: int, end_ms: int) -> Iterator[tuple[int, int]]:
        """The beginning and end of each quiet spell between two instants, cut to fit them."""
        for begins, ends in self._spells_from(start_ms):
            if begins >= end_ms:
                return
            yield begins, min(ends, end_ms)

    def running_ms(self, start_ms: int, end_ms: int) -> int:
        """How much of the time between two instants is not quiet."""
        quiet = sum(ends - begins for begins, ends in self.pauses(start_ms, end_ms))
        return end_ms - start_ms - quiet

    def after(self, start_ms: int, running_ms: int) -> int:
        """The first instant by which a clock has run for this long."""
        end_ms = start_ms + running_ms
        for begins, ends in self._spells_from(start_ms):
            if begins >= end_ms:
                break
            end_ms += ends - begins
        return end_ms

    def _spells_from(self, start_ms: int) -> Iterator[tuple[int, int]]:
        day = datetime.fromtimestamp(start_ms // 1000, self.zone).date() - DAY
        overnight = self.until_hour < self.first_hour
        while True:
            begins = max(start_ms, self._instant(day, self.first_hour))
            ends = self._instant(day + DAY if overnight else day, self.until_hour)
            if begins < ends:
                yield begins, ends
                start_ms = ends
            day += DAY

    def _instant(self, day: date, hour: int) -> int:
        return int(datetime.combine(day, time(hour), self.zone).timestamp()) * 1000
