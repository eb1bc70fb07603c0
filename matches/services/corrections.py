"""Correcting results, some of which were played on the site and may be on somebody's screen."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from matches.models import Match
from matches.services.seating import announce_again
from teams.models import Correction, Result
from teams.services.corrections import Amendment, correct_results


def correct_and_announce(
    amendments: Sequence[tuple[Result, Amendment]], by: User | None, reason: str
) -> list[Correction]:
    """As `correct_results`, and then the pages of those matches show the new result."""
    corrections = correct_results(amendments, by, reason)
    matches = Match.objects.filter(result__in=[correction.result_id for correction in corrections])
    # Only after the commit: the teams are locked by now, and a match must never be locked after its teams.
    transaction.on_commit(lambda: announce_again(matches), robust=True)
    return corrections
