"""Fines and grants."""

from accounts.models import User
from core.money import dollars
from core.refusals import Conflict, Refusal
from leagues.models import Entry
from leagues.services.locking import organising, require_running, reread
from leagues.services.log import because, clean_reason, note
from teams.models import LedgerEntry
from teams.queries.shop import armoury_of
from teams.services.ledger import lock_team, post

MOST_MONEY = 1_000_000


def adjust_money(user: User, entry: Entry, amount: int, reason: str) -> LedgerEntry:
    """A grant, or a fine if `amount` is negative. A fine may leave the team in debt."""
    season = entry.season
    with organising(user, season):
        require_running(season)
        armoury_of(reread(entry).team)
        if not entry.active:
            raise Conflict("not_playing", f"{entry} is not playing in this season.")
        if not 0 < abs(amount) <= MOST_MONEY:
            raise Refusal("bad_amount", f"A fine or grant must be from $1 to {dollars(MOST_MONEY)}.")
        reason = clean_reason(reason, required=True)
        kind, verb = (LedgerEntry.Kind.FINE, "Fined") if amount < 0 else (LedgerEntry.Kind.AWARD, "Granted")
        note(season, user, f"{verb} {entry} {dollars(abs(amount))}.{because(reason)}")
        return post(lock_team(entry.team), kind, amount, f"{kind.label}: {reason}")
