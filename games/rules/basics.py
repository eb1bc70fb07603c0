"""Words that every game uses."""

from typing import Any, Literal, TypeVar

import msgspec

from games.rules.errors import Malformed

Json = dict[str, Any]
Side = Literal["blue", "red"]
Winner = Literal["blue", "red", "draw"]
Square = tuple[int, int]
Level = Literal["easy", "normal", "hard", "expert"]

SIDES: tuple[Side, Side] = ("blue", "red")
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard", "expert")

T = TypeVar("T")


def other(side: Side) -> Side:
    return "red" if side == "blue" else "blue"


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read(data: object, shape: type[T], what: str) -> T:
    """Check decoded JSON against `shape`. `what` names it in the error, as in "The setup"."""
    try:
        return msgspec.convert(data, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        reason = str(error).replace("`$.", "`").replace("`", "").replace(" - at ", " at ")
        raise Malformed(f"{what} is not well formed: {reason[:1].lower()}{reason[1:200]}.") from None
