"""What players write on Paperfield's sheet. A `piece` or a `target` is a unit's id."""

from typing import Literal

from games.rules.basics import Side
from games.rules.status_sheet import Mark


class Begin(Mark, frozen=True, tag="begin"):
    """With no `first`, the server rolls for it."""

    first: Side | None = None


class Throw(Mark, frozen=True, tag="roll"):
    die: Literal["construction", "movement", "firing"]


class Shoot(Mark, frozen=True, tag="shoot"):
    """`cover` says that the target stands in one of its own base lands. The sheet knows who is in the town."""

    piece: str
    target: str
    cover: bool = False


class Demolish(Mark, frozen=True, tag="demolish"):
    piece: str
    what: Literal["tent", "bridge", "base"]


class Destroy(Mark, frozen=True, tag="destroy"):
    """A hit that was rolled with real dice."""

    piece: str
    target: str


class Rebuild(Mark, frozen=True, tag="rebuild"):
    piece: str


class Town(Mark, frozen=True, tag="town"):
    piece: str
    inside: bool


class End(Mark, frozen=True, tag="end"):
    pass


FieldMark = Begin | Throw | Shoot | Demolish | Destroy | Rebuild | Town | End
