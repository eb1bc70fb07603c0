"""The geometry of the money chart. Positions are percentages, so its text stays one size on any screen."""

from collections.abc import Iterable, Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from core.money import dollars
from leagues.models import Entry

# A shape for each line, so that colour is never the only way to tell them apart.
MARKERS = (
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z",
    "M-4.5-4.5h9v9h-9z",
    "M0-6 6 5H-6z",
    "M0-6.5 6.5 0 0 6.5-6.5 0z",
    "M0 6 6-5H-6z",
    "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
    "M0-7 2-2 7-2 3 1 4 6 0 3-4 6-3 1-7-2-2-2z",
    "M-6-5H6L0 0 6 5H-6L0 0z",
)
MOST_TICKS, MOST_MARKED = 6, 16


class Point(NamedTuple):
    x: str
    y: str
    label: str


class Series(NamedTuple):
    entry: Entry
    balances: Sequence[int]
    marker: str
    line: str
    points: list[Point]


class Chart(NamedTuple):
    series: list[Series]
    x_ticks: list[tuple[str, str]]
    y_ticks: list[tuple[str, str]]


def money_chart(histories: Sequence[tuple[Entry, Sequence[int]]]) -> Chart:
    """Each team's balance after its first game, its second and so on, and then as it stands."""
    amounts = [0, 100, *(amount for entry, balances in histories for amount in (*balances, entry.money))]
    step = _step(max(amounts) - min(amounts))
    low, high = floor(min(amounts) / step) * step, ceil(max(amounts) / step) * step
    last = max((len(balances) for _, balances in histories), default=1)

    def x(game: int) -> str:
        return f"{100 * game / last:.2f}"

    def y(amount: int) -> str:
        return f"{100 * (high - amount) / (high - low):.2f}"

    series = []
    for marker, (entry, balances) in zip(MARKERS, histories, strict=False):
        moments = [
            (game, amount, f"after game {game}" if game else "at the start") for game, amount in enumerate(balances)
        ]
        points = [
            Point(x(game), y(amount), f"{entry}: {dollars(amount)} {when}")
            for game, amount, when in (*moments, (last, entry.money, "now"))
        ]
        line = " ".join(f"{point.x},{point.y}" for point in points)
        series.append(Series(entry, balances, marker, line, points[:: -ceil(len(points) / MOST_MARKED)]))
    games: Iterable[int] = (game for game in range(0, last, _step(last)) if game == 0 or last - game >= _step(last) / 2)
    x_ticks = [*((x(game), str(game or "Start")) for game in games), (x(last), "Now")]
    return Chart(series, x_ticks, [(y(amount), dollars(amount)) for amount in range(low, high + 1, step)])


def _step(span: int) -> int:
    """The smallest of 1, 2, 5, 10, 20… that covers `span` in few enough ticks."""
    return next(step for power in count() for unit in (1, 2, 5) if (step := unit * 10**power) * MOST_TICKS >= span)
