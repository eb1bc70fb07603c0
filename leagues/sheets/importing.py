"""The frame around every import into a league."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from leagues.models import Season
from leagues.services.locking import organising, require_running


@contextmanager
def importing(user: User, season: Season, preview: bool) -> Iterator[None]:
    """All or nothing. A preview is the very same import, rolled back, so that the two cannot disagree."""
    with transaction.atomic():
        with organising(user, season):
            require_running(season)
            yield
        transaction.set_rollback(preview)
