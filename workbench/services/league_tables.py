"""An organiser's changes to their league's tables. Each is an act, so it is in the log and can be taken back."""

from accounts.models import User
from core.names import clean_name
from core.refusals import Conflict, Missing
from games.tables.base import Edits
from games.tables.editing import LONGEST_REASON
from games.tables.overlay import BAN
from games.tables.validation import Change
from leagues.models import LogEntry, Season
from leagues.services.locking import organising, require_running
from leagues.services.log import because
from leagues.services.new_tables import follow_new_tables, gear_terms
from workbench.models import LeagueEdit
from workbench.queries.league_tables import Plan, edits_in, overlay_of, plan_edits, plan_for, revision_of

RESTORED = "Went back to the site’s tables"
# The log names this many rows, and counts the rest.
MOST_NAMED = 12


def edit_tables(user: User, season: Season, edits: Edits, seen: Edits | None = None, reason: str = "") -> list[Change]:
    reason = clean_name(reason, "A reason", LONGEST_REASON) if reason.strip() else ""
    with organising(user, season):
        require_running(season)
        return _save(user, season, plan_edits(season, edits, seen), reason)


def restore_tables(user: User, season: Season) -> list[Change]:
    """Drop all of the league's own edits. Tables that it has pinned stay pinned."""
    with organising(user, season):
        require_running(season)
        return _save(user, season, plan_for(season, overlay_of(season), {}), RESTORED)


def revert(user: User, season: Season, table: str, revision_id: int) -> list[Change]:
    """Put back the cells that one edit changed."""
    with organising(user, season):
        game = season.league.game
        edit = edits_in(season.league).filter(table=table, pk=revision_id).first()
        if edit is None:
            raise Missing("no_such_edit", "The history has no such edit.")
        revision = revision_of(game, edit)
        if not revision.stands(game, overlay_of(season).rows):
            detail = f"{revision.change.label} has changed again since. Revert the newer edit first."
            raise Conflict("edited_since", detail)
        reason = f"Reverted the edit of {revision.at:%Y-%m-%d %H:%M} UTC"
        return edit_tables(user, season, revision.as_edits(revision.undoing), reason=reason)


def _save(user: User, season: Season, plan: Plan, reason: str) -> list[Change]:
    if plan.after.own == plan.before.own:
        return []
    terms = gear_terms(season)
    season.circuit.own_edits = plan.after.own
    season.circuit.save(update_fields=["own_edits"])
    phrases = [_phrase(change) for change in plan.changes[:MOST_NAMED]] or ["dropped edits that had no effect"]
    if len(plan.changes) > MOST_NAMED:
        phrases.append(f"and {len(plan.changes) - MOST_NAMED} more")
    text = f"Changed the league’s tables: {'; '.join(phrases)}.{because(reason)}"
    line = LogEntry.objects.create(season=season, by=user, text=text)
    LeagueEdit.objects.bulk_create(
        LeagueEdit(line=line, table=each.table.key, row=each.row, before=each.before, after=each.after, reason=reason)
        for each in plan.changes
    )
    follow_new_tables(user, season, terms)
    return plan.changes


def _phrase(change: Change) -> str:
    cells = [
        ("banned" if change.after[BAN] else "no longer banned")
        if cell.column == BAN
        else f"{cell.heading} from {cell.before} to {cell.after}"
        for cell in change.differences
    ]
    return f"{change.label}, {', '.join(cells)}"
