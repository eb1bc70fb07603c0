"""Filling many fixtures with paper results, to the same effect as entering them one by one."""

from collections import defaultdict

from leagues.models import Entry, Fixture, Season
from leagues.services import rounds
from leagues.services.progress import advance
from leagues.services.results import fixture_for
from teams.models import Result
from teams.services.results import record_results


class FixtureFiller:
    """Results wait and are settled together, until one needs a round that they may let the season draw."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self.filled: list[tuple[Fixture, Result]] = []
        self.waiting = self._waiting()

    def add(self, blue: Entry, red: Entry, result: Result) -> None:
        """Give the unsaved `result` the pair's earliest fixture, or refuse it."""
        pair = frozenset((blue.pk, red.pk))
        if not self._is_plain(pair):
            self.settle()
        if self._is_plain(pair):
            fixture = self.waiting[pair].pop(0)
        else:
            found = fixture_for(self.season, blue, red)
            assert found is not None
            fixture = found
            rounds.clear(fixture)
            self.waiting[pair] = []
        # The colours on the day are the ones that count.
        fixture.blue, fixture.red = blue, red
        self.filled.append((fixture, result))

    def settle(self) -> None:
        if not self.filled:
            return
        record_results(self.season.circuit, [result for _, result in self.filled])
        for fixture, result in self.filled:
            fixture.result = result
        # An upsert, because `bulk_update` is slow to build its CASE for every cell.
        Fixture.objects.bulk_create(
            [fixture for fixture, _ in self.filled],
            update_conflicts=True,
            update_fields=["blue", "red", "result"],
            unique_fields=["pk"],
        )
        self.filled = []
        advance(self.season)
        self.waiting = self._waiting()

    def _is_plain(self, pair: frozenset[int | None]) -> bool:
        """Whether the pair's next fixture is known, and has no match or report to deal with."""
        fixtures = self.waiting.get(pair)
        return bool(fixtures and not fixtures[0].match_id and not hasattr(fixtures[0], "report"))

    def _waiting(self) -> dict[frozenset[int | None], list[Fixture]]:
        waiting = defaultdict(list)
        if not self.season.finished:
            for fixture in self.season.fixtures.unplayed().select_related("report").order_by("round__number", "pk"):
                waiting[frozenset((fixture.blue_id, fixture.red_id))].append(fixture)
        return waiting
