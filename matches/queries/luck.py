"""How the dice fell, beside what was to be expected."""

from collections import Counter
from collections.abc import Sequence

from games.rules.basics import Json
from games.rules.dice import Die, Roll


def luck(dice: Sequence[Die], rolls: Sequence[Roll], side: str) -> list[Json]:
    """How often each face came up for one side, beside how often it was to be expected."""
    rows = []
    for die in dice:
        seen = Counter(roll.face for roll in rolls if roll.side == side and roll.die == die.name)
        faces = [
            {"face": face, "count": seen[face], "expected": round(seen.total() * share / len(die.faces), 2)}
            for face, share in Counter(die.faces).items()
        ]
        rows.append({"die": die.name, "rolled": seen.total(), "faces": faces})
    return rows
