"""What players write on The Arena's sheet. A `piece` or a `target` is a counter's id."""

from typing import Annotated, Literal

from msgspec import Meta

from games.rules.arena.setup import MOST_NUMBER, MOST_PIECES
from games.rules.basics import Side
from games.rules.status_sheet import Mark

HitPoints = Annotated[int, Meta(ge=1, le=MOST_NUMBER)]


class Shoot(Mark, frozen=True, tag="shoot"):
    piece: str
    target: str
    gun: str


class Splash(Mark, frozen=True, tag="splash"):
    """Who stood in the blast of the earliest hit that is still waiting for it."""

    pieces: Annotated[tuple[str, ...], Meta(max_length=2 * MOST_PIECES)]


class Fight(Mark, frozen=True, tag="fight"):
    piece: str
    target: str


class BreakOff(Mark, frozen=True, tag="break_off"):
    piece: str


class Hurt(Mark, frozen=True, tag="hurt"):
    """Damage that was rolled with real dice. `piece` dealt it, and is left out if nobody did."""

    target: str
    damage: HitPoints
    piece: str | None = None


class Hit(Mark, frozen=True, tag="hit"):
    """An attack that hit with real dice. The sheet works out its damage and its effects, apart from splash."""

    piece: str
    target: str
    weapon: str
    hits: HitPoints = 1


class Heal(Mark, frozen=True, tag="heal"):
    """Puts right a slip that is too far back to undo."""

    target: str
    hp: HitPoints


class Errand(Mark, frozen=True, tag="errand"):
    piece: str
    what: Literal["take_flag", "capture", "hold", "take_orb", "steal_orb", "bank"]


class Give(Mark, frozen=True, tag="give"):
    piece: str
    target: str


class DropIn(Mark, frozen=True, tag="drop_in"):
    """An orb was dropped on this side's flag square (A20)."""

    side: Side


class Stand(Mark, frozen=True, tag="stand"):
    """The half of the map that a counter is in, for ground (A22)."""

    piece: str
    half: Literal["own", "enemy"]


class End(Mark, frozen=True, tag="end"):
    pass


ArenaMark = Shoot | Splash | Fight | BreakOff | Hurt | Hit | Heal | Errand | Give | DropIn | Stand | End
