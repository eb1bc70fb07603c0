"""Taking a name out of the ledgers' notes. No amount, balance or row changes."""

import re
from collections.abc import Collection

from django.db.models import Q

from teams.models import LedgerEntry
from teams.services.results import NOTES

# How a correction's note begins, unless it counts several games.
ONE_GAME = re.compile(r"(?![\d,]+ games (voided|corrected)(: |$)).*?(?= (voided|corrected)(: |$))")


def reword_notes(teams: Collection[int]) -> None:
    """Make every note about a game of these teams call them by the names that they have now."""
    rows = LedgerEntry.objects.filter(Q(result__blue__in=teams) | Q(result__red__in=teams))
    changed = []
    for row in rows.select_related("result__blue", "result__red"):
        note = _note_today(row, teams)
        if note != row.note:
            row.note = note
            changed.append(row)
    LedgerEntry.objects.bulk_update(changed, ["note"], batch_size=200)


def _note_today(row: LedgerEntry, teams: Collection[int]) -> str:
    result = row.result
    assert result is not None
    if row.kind == LedgerEntry.Kind.CORRECTION:
        game = ONE_GAME.match(row.note)
        return f"{result}{row.note[game.end() :]}"[:500] if game else row.note
    opponent = result.red if row.team_id == result.blue_id else result.blue
    return NOTES[LedgerEntry.Kind(row.kind)].format(opponent) if opponent.pk in teams else row.note
