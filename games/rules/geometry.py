"""Distance, neighbours and sight on a square grid, the same in every game."""

from collections.abc import Container
from functools import lru_cache

from games.rules.basics import Square

# Both are in reading order.
STEPS: tuple[Square, ...] = ((0, -1), (-1, 0), (1, 0), (0, 1))
AROUND: tuple[Square, ...] = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))


def distance(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def around(square: Square) -> list[Square]:
    return [(square[0] + dx, square[1] + dy) for dx, dy in AROUND]


def is_around(a: Square, b: Square) -> bool:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def in_sight(a: Square, b: Square, blocking: Container[Square]) -> bool:
    """Whether the line between two centres is clear. The two ends never block it."""
    x, y = a
    crossed, corners = _line(b[0] - x, b[1] - y)
    for dx, dy in crossed:
        if (x + dx, y + dy) in blocking:
            return False
    return not corners or not any(
        (x + p[0], y + p[1]) in blocking and (x + q[0], y + q[1]) in blocking for p, q in corners
    )


def square_name(square: Square) -> str:
    """The name a player reads: [0, 0] is A1, and the column after Z is AA."""
    return f"{_column_name(square[0])}{square[1] + 1}"


@lru_cache(maxsize=256)
def _column_name(x: int) -> str:
    letters, column = "", x + 1
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


@lru_cache(maxsize=8192)
def _line(dx: int, dy: int) -> tuple[tuple[Square, ...], tuple[tuple[Square, Square], ...]]:
    """The squares a line from the origin crosses, and the pairs it slips between at a corner."""
    wide, tall = abs(dx), abs(dy)
    step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    crossed: list[Square] = []
    corners: list[tuple[Square, Square]] = []
    x = y = 0
    while (x, y) != (dx, dy):
        # Negative when the next vertical grid line comes before the next horizontal one.
        lead = (2 * abs(x) + 1) * tall - (2 * abs(y) + 1) * wide
        if lead == 0:
            corners.append(((x + step_x, y), (x, y + step_y)))
        if lead <= 0:
            x += step_x
        if lead >= 0:
            y += step_y
        crossed.append((x, y))
    return tuple(crossed[:-1]), tuple(corners)
