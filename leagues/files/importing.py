"""What importing teams and importing results have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from django.db import transaction

from accounts.models import User
from accounts.names import name_key
from games.sheets.grid import INVISIBLE
from leagues.models import Entry, Season
from leagues.services.acts import organising, require_running

# Spreadsheets and phones swap these as people type.
PLAIN_PUNCTUATION = str.maketrans("‘’`“”‐–—", "'''\"\"---") | INVISIBLE
MOST_HINTS = 20


@contextmanager
def importing(user: User, season: Season, preview: bool) -> Iterator[None]:
    """All or nothing. A preview is the very same import, rolled back, so that the two cannot disagree."""
    with transaction.atomic():
        with organising(user, season):
            require_running(season)
            yield
        transaction.set_rollback(preview)


def spelling(name: str) -> str:
    return name_key(name.translate(PLAIN_PUNCTUATION))


class Directory:
    """A season's entries, found by their names as people type them."""

    def __init__(self, season: Season) -> None:
        self.exact: dict[str, Entry] = {}
        self.loose: dict[str, Entry] = {}
        self.hints = 0
        for entry in season.entries.select_related("team"):
            self.add(entry)

    def add(self, entry: Entry) -> Entry:
        self.exact[name_key(entry.name)] = self.loose[spelling(entry.name)] = entry
        return entry

    def find(self, name: str) -> Entry | None:
        return self.exact.get(name_key(name)) or self.loose.get(spelling(name))

    def resembling(self, name: str) -> Entry | None:
        """The team that `name` may be a slip for. Only the first few slips get a hint, as each reads every name."""
        self.hints += 1
        if self.hints > MOST_HINTS:
            return None
        close = get_close_matches(spelling(name)[:100], self.loose, n=1, cutoff=0.8)
        # Team 1 and Team 2 are alike on purpose.
        if close and list(filter(str.isdigit, close[0])) == list(filter(str.isdigit, name)):
            return self.loose[close[0]]
        return None
