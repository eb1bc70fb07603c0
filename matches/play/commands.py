"""What can be asked of a match under way."""

from typing import Literal

from msgspec import Struct


class Command(Struct, frozen=True):
    match: int
    # None is the server itself, which acts for computer players and for the clock.
    user: int | None


class Act(Command, frozen=True):
    seq: int
    action: object


class FireAll(Command, frozen=True):
    """Take every remaining shot of this turn at the best targets."""

    seq: int


class StandingOrder(Command, frozen=True):
    """Have every shot from now on taken as by `FireAll`, or no longer."""

    fire: bool


class Undo(Command, frozen=True):
    seq: int | None = None


class Resign(Command, frozen=True):
    pass


class Draw(Command, frozen=True):
    answer: Literal["offer", "accept", "decline"]


class CallTime(Command, frozen=True):
    """End the match if the side to act is out of time, or has abandoned the match."""
