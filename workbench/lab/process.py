"""Plays a trial in a process of its own, at the lowest priority. It reports its totals after each game."""

from collections.abc import Iterator

from core.idle_process import IdleProcess, do_work
from workbench.lab.plan import Entry, Plan, play

LOWEST_PRIORITY = 19


class Player(IdleProcess[list[Entry]]):
    def __init__(self, plan: Plan, entries: list[Entry]) -> None:
        super().__init__(__name__, [plan, entries], list[Entry], entries, LOWEST_PRIORITY)

    @property
    def entries(self) -> list[Entry]:
        return self.latest


def _totals(work: tuple[Plan, list[Entry]]) -> Iterator[list[Entry]]:
    plan, entries = work
    return (entries for _ in play(plan, entries))


if __name__ == "__main__":
    do_work(tuple[Plan, list[Entry]], _totals)
