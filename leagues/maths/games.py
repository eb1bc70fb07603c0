from typing import NamedTuple

# Blue's id, then Red's. A team paired with None has a bye.
Pair = tuple[int, int | None]


class Game(NamedTuple):
    blue: int
    red: int
    # "blue", "red", "draw", or "neither" when both forfeit.
    winner: str
    blue_kills: int = 0
    red_kills: int = 0
    forfeit: bool = False
