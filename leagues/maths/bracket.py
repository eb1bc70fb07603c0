"""The shape of a seeded knockout."""

from collections.abc import Sequence

from leagues.maths.games import Pair


def rounds_needed(teams: int) -> int:
    return max(teams - 1, 1).bit_length()


def first_round(teams: Sequence[int]) -> list[Pair]:
    """Ties from the top of the bracket down, for teams in seed order. The best seeds get the byes and meet last."""
    order = [0]
    for _ in range(rounds_needed(len(teams))):
        order = [seed for high in order for seed in (high, 2 * len(order) - 1 - high)]
    ties = zip(order[::2], order[1::2], strict=True)
    return [(teams[high], teams[low] if low < len(teams) else None) for high, low in ties]


def round_name(ties: int) -> str:
    return {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(ties, f"Round of {2 * ties}")
