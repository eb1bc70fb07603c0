"""What a review finds, as it is stored. Every chance is Blue's. A new field needs a default."""

from msgspec import Struct

from games.rules.basics import Json, Side
from games.rules.dice import Face


class Swing(Struct, frozen=True, array_like=True):
    """What came of one decision. `dice` and `decision` add up to the change in the chance."""

    # Its last step.
    seq: int
    round: int
    side: Side
    chance: float
    dice: float
    decision: float


class TurningPoint(Struct, frozen=True):
    # Its place among the swings.
    swing: int
    # The step before the decision, and the saved state then.
    seq: int
    state: str
    played: list[Json]
    faces: list[Face]
    expert: list[Json]
    # What the expert's choice was worth before its dice.
    experts_chance: float


class Findings(Struct, frozen=True):
    # The step and the chance that the review starts from. Only a very long match leaves earlier steps out.
    seq: int
    chance: float
    swings: list[Swing]
    turning_points: list[TurningPoint]
    # The result on the board, if a resignation, the clock or an agreed draw gave it.
    ending: float | None = None

    @property
    def chances(self) -> list[float]:
        return [self.chance, *(swing.chance for swing in self.swings), *([] if self.ending is None else [self.ending])]
