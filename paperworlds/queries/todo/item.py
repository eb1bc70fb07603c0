"""One line of a player's to-do list."""

from collections.abc import Mapping
from datetime import datetime
from types import MappingProxyType
from typing import NamedTuple

from django.utils import timezone

from leagues.models import League

# In the order of the list. Within a kind, the earliest deadline comes first.
KINDS = (
    *("turn", "get_ready", "confirm_result", "challenge", "proposed_time", "fixture"),
    *("dispute", "approval", "review_pairings", "overdue", "announcement", "word_from_owner", "reports"),
)


class Press(NamedTuple):
    """A button. With `fields` it posts them to `url`, and without it is a link."""

    label: str
    url: str
    fields: Mapping[str, object] | None = None


class Item(NamedTuple):
    kind: str
    title: str
    # The page on which it is dealt with.
    url: str
    # Empty for what concerns the whole site.
    game: str
    presses: tuple[Press, ...]
    detail: str = ""
    league: League | None = None
    due: datetime | None = None
    # The time that is agreed or proposed for the game.
    at: datetime | None = None
    nudged: bool = False
    # The last word on a fixture, if it was somebody else's, or the words of an announcement.
    comment: str = ""
    # False for what keeps nobody waiting yet. It is listed, but not counted.
    owed: bool = True
    # The ids that the API needs in order to act on it, such as `match` or `fixture`.
    ids: Mapping[str, int | str] = MappingProxyType({})

    @property
    def overdue(self) -> bool:
        return self.kind == "fixture" and self.due is not None and self.due <= timezone.now()

    @property
    def leads(self) -> bool:
        """Whether its first button is the one to press. A dispute's must favour neither side."""
        return self.owed and self.kind != "dispute"
