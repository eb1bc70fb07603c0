"""A rating's history as the points of a line."""

from typing import NamedTuple

from players.maths.elo import START

WIDTH, HEIGHT, MARGIN = 400, 110, 8
MOST_POINTS = 100
# So that one game does not look like a cliff.
LEAST_RANGE = 80


class Chart(NamedTuple):
    line: str
    # The height of the rating that everyone starts on, and the place of the latest.
    start: str
    end_x: str
    end_y: str


def rating_chart(history: list[int]) -> Chart:
    ratings = [START, *history]
    last = len(ratings) - 1
    steps = min(last, MOST_POINTS)
    shown = [ratings[round(step * last / steps)] for step in range(steps + 1)]
    middle = (min(shown) + max(shown)) / 2
    scale = (HEIGHT - 2 * MARGIN) / max(max(shown) - min(shown), LEAST_RANGE)
    xs = [f"{MARGIN + step * (WIDTH - 2 * MARGIN) / steps:.1f}" for step in range(steps + 1)]
    ys = [f"{HEIGHT / 2 - (rating - middle) * scale:.1f}" for rating in shown]
    return Chart(" ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True)), ys[0], xs[-1], ys[-1])
