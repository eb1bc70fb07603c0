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


class Undo(Command, frozen=True):
    seq: int | None = None


class Resign(Command, frozen=True):
    pass


class Draw(Command, frozen=True):
    answer: Literal["offer", "accept", "decline"]


class CallTime(Command, frozen=True):
    """End the match if the side to act is out of time, or has abandoned the match."""
