"""Round robins on Berger tables."""

from collections.abc import Sequence

from leagues.maths.games import Pair


def round_robin(teams: Sequence[int], cycles: int = 1) -> list[list[Pair]]:
    """Every round's pairs, for teams in seed order. Each further cycle swaps the colours."""
    places: list[int | None] = [*teams, None] if len(teams) % 2 else [*teams]
    table = [[(places[blue], places[red]) for blue, red in pairs] for pairs in _berger_table(len(places))]
    return [
        [_pair(red, blue) if cycle % 2 else _pair(blue, red) for blue, red in pairs]
        for cycle in range(cycles)
        for pairs in table
    ]


def _berger_table(size: int) -> list[list[tuple[int, int]]]:
    """The last place stays put and changes colour, while the rest turn by half the table each round."""
    last, half = size - 1, size // 2
    table = []
    for number in range(last):
        top = number * half % last
        first = (last, top) if number % 2 else (top, last)
        table.append([first, *(((top + step) % last, (top - step) % last) for step in range(1, half))])
    return table


def _pair(blue: int | None, red: int | None) -> Pair:
    if blue is not None:
        return blue, red
    assert red is not None
    return red, None
