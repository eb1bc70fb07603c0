"""Teams that leave a season, and those that take their places."""

from django.db.models import Q

from accounts.models import User
from core.refusals import Conflict, Refusal
from leagues.access import is_organiser, plays_for, require_organiser
from leagues.models import Entry, Season
from leagues.services import rounds
from leagues.services.entries import found_team
from leagues.services.locking import acting, organising, require_running, reread
from leagues.services.log import because, clean_reason, note
from leagues.services.membership import release
from leagues.services.results import save_forfeit
from teams.models import LedgerEntry, Team
from teams.queries.replay import ledger_mark


def withdraw(user: User, entry: Entry, *, annul: bool = False, waive: bool = False, reason: str = "") -> None:
    """Take a team out, which also declines a pending entry. A team with no history leaves no trace.

    Otherwise its unplayed fixtures are forfeited, or with `annul` its games leave the table while their money stands.
    A player may withdraw their own team, but only an organiser may annul or waive.
    """
    season = entry.season
    if annul or waive or not plays_for(user, entry):
        require_organiser(user, season.league)
    with acting(user, season, withdrawn_entry=entry.pk):
        require_running(season)
        if not plays_for(user, reread(entry)):
            require_organiser(user, season.league)
        if entry.status == Entry.Status.ANNULLED or (entry.status == Entry.Status.WITHDRAWN and not annul):
            raise Conflict("already_withdrawn", f"{entry} has already withdrawn.")
        if not is_organiser(user, season.league) and any(fixture.live for fixture in season.fixtures.of(entry)):
            raise Conflict("being_played", f"{entry} is in a match. Finish or resign it first.")
        if entry.active and entry.team.owner and not plays_for(user, entry):
            season.league.removed_players.add(entry.team.owner)
        note(season, user, take_out(season, entry, annul, waive) + because(clean_reason(reason)))


def take_out(season: Season, entry: Entry, annul: bool = False, waive: bool = False) -> str:
    """For a caller that is already `changing` the season. Returns a sentence for the log."""
    rounds.hold_matches(season.fixtures.unplayed().of(entry))
    _drop_informal_games(season, entry)
    if not has_history(season, entry):
        Team.objects.filter(pk=entry.team_id).update(circuit=None)
        entry.delete()
        return f"{'Removed' if entry.active else 'Dropped the entry of'} {entry}."
    remaining = season.fixtures.unplayed().of(entry).order_by("round__number", "pk")
    if annul:
        for tie in remaining.filter(round__knockout=True):
            rounds.clear(tie)
        rounds.call_off(remaining.filter(round__knockout=False))
        outcome = "Its games are annulled in the table."
    else:
        lost = [save_forfeit(season, game, "blue" if game.blue == entry else "red", waive) for game in remaining]
        outcome = "Its results stand."
        if lost:
            outcome = f"It forfeits its {len(lost)} remaining {'game' if len(lost) == 1 else 'games'}"
            outcome += ", with the money waived." if waive else "."
    entry.status = Entry.Status.ANNULLED if annul else Entry.Status.WITHDRAWN
    entry.save(update_fields=["status"])
    release(season.entries.filter(pk=entry.pk))
    return f"Withdrew {entry}. {outcome}"


def has_history(season: Season, entry: Entry) -> bool:
    """Games and fixtures are history, and so are fines and deductions, which leaving must not wipe out."""
    traces = (
        season.circuit.results.filter(Q(blue=entry.team) | Q(red=entry.team)),
        season.fixtures.of(entry),
        entry.former_teams.all(),
        entry.adjustments.all(),
        entry.team.ledger.filter(pk__gt=entry.joined_mark, kind=LedgerEntry.Kind.FINE),
    )
    return any(rows.exists() for rows in traces)


def replace(
    user: User, entry: Entry, *, reserve: Entry | None = None, name: str = "", roster: str = "", computer: str = ""
) -> Entry:
    """Give `entry`'s place, points and fixtures to a pending `reserve`, or to a new paper or computer team.

    Money is a team's own, so the newcomer brings its own and the leaver keeps what it has.
    """
    season = entry.season
    with organising(user, season):
        require_running(season)
        if not reread(entry).active:
            raise Conflict("not_playing", f"{entry} is not playing in this season, so it has no place to give.")
        if reserve and (reread(reserve).season_id != season.pk or reserve.status != Entry.Status.PENDING):
            raise Refusal("not_pending", f"{reserve} is not waiting for a place in this season.")
        leaver = entry.team
        newcomer = reserve.team if reserve else found_team(season, name, roster, computer=computer)
        for fixture in season.fixtures.unplayed().of(entry):
            rounds.clear(fixture)
        _drop_informal_games(season, entry)
        Team.objects.filter(pk=leaver.pk).update(circuit=None)
        entry.team, entry.fresh = newcomer, reserve.fresh if reserve else True
        entry.joined_mark = ledger_mark()
        if reserve:
            reserve.delete()
        entry.save(update_fields=["team", "fresh", "joined_mark"])
        entry.former_teams.add(leaver)
        note(season, user, f"Replaced {leaver} with {newcomer}, which takes over its points and fixtures.")
    return entry


def _drop_informal_games(season: Season, entry: Entry) -> None:
    """Its unplayed challenges and unconfirmed reports."""
    rounds.discard(season.fixtures.unplayed().of(entry).filter(round=None))
    season.reports.filter(Q(blue=entry) | Q(red=entry)).delete()
