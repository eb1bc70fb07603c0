"""How far a match has got, in the light form that a move works on."""

from typing import Any

from msgspec import Struct

from games.rules.basics import SIDES, Side
from matches.clocks import DAY_MS
from matches.models import Match
from matches.queries.setup_cache import cached_setup

# With no clock or a large time bank, a vanished opponent would otherwise keep a team's shop shut for ever.
ABANDONED_AFTER_DAYS = 14
# Django's choices are slow to look up, and every move asks.
_LIVE = Match.Status.LIVE.value


class Progress(Struct, kw_only=True):
    """The columns of a `Match` that a move reads or writes, and who sits in its seats."""

    id: int
    code: str
    status: str
    seq: int
    revision: int
    state: str
    turn: Any
    dice_rolled: int
    undo: str
    draw_offer: Any
    standing_orders: str
    moved_ms: int
    turn_began_ms: int
    deadline_ms: int | None
    waiting_ms: int
    blue_user: int | None
    red_user: int | None

    @property
    def live(self) -> bool:
        return self.status == _LIVE

    def sides_of(self, user: int) -> list[Side]:
        return [side for side, player in zip(SIDES, (self.blue_user, self.red_user), strict=True) if player == user]


def abandoned(progress: Progress | Match, now: int) -> bool:
    """Whether the waiting side may claim a match in which no clock limits a single turn.

    It counts from the start of the turn, since a player can move and undo for ever without finishing one.
    """
    idle = now - progress.turn_began_ms >= ABANDONED_AFTER_DAYS * DAY_MS
    return idle and progress.status == _LIVE and cached_setup(progress.code).clock.kind in ("none", "bank")
