"""Taking back an organiser's act, with all that followed from it, until later play depends on it.

The season's rows are put back from the act's record. Money and results are never rewritten: the act's results are
voided, and its payments are answered by new ledger rows.
"""

import msgspec
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from core.money import dollars
from core.names import name_key
from core.refusals import Conflict, Refusal
from games.queries.options import check_bans
from leagues.access import require_not_archived, require_organiser
from leagues.models import Act, Entry, Fixture, League, PointsAdjustment, Round, Season
from leagues.services import knockout, rounds
from leagues.services.journal import Record
from leagues.services.locking import changing, reread
from leagues.services.log import note
from leagues.services.membership import played_since, refresh_final_money, release, reopen_entries
from leagues.services.new_tables import follow_new_tables, gear_terms
from leagues.services.next_season import close_again
from leagues.services.organisers import label_circuits
from leagues.services.progress import crown, set_stage
from leagues.services.restoring import restore_rows, too_late
from leagues.services.settings import TABLE_SETTINGS, restart_money
from matches.services.corrections import correct_and_announce
from teams.models import Correction, Equipment, LedgerEntry, Result, Team
from teams.services.corrections import Amendment, verdict_of
from teams.services.ledger import lock_team, lock_teams, post

Stage = Season.Stage


def take_back(user: User, act: Act) -> None:
    season = act.season
    require_organiser(user, season.league)
    with changing(season):
        if reread(act).taken_back:
            raise Conflict("already_taken_back", "That has already been taken back.")
        _undo(user, season, act)


def reinstate(user: User, league: League, entry: int) -> None:
    """Take back the withdrawal of the entry with that id, and any annulment that followed it."""
    require_organiser(user, league)
    season = league.season
    with changing(season):
        acts = list(withdrawals_of(season, entry))
        if not acts:
            found = season.entries.filter(pk=entry).first()
            if found and found.status in (Entry.Status.WITHDRAWN, Entry.Status.ANNULLED):
                raise too_late(f"no record was kept of what the withdrawal of {found} changed")
            raise Conflict("not_withdrawn", f"That team has not withdrawn from {season}.")
        for act in acts:
            _undo(user, season, act)


def withdrawals_of(season: Season, entry: int) -> QuerySet[Act]:
    """Latest first."""
    return season.acts.filter(withdrawn_entry=entry, taken_back=False)


def _undo(user: User, season: Season, act: Act) -> None:
    require_not_archived(season.league)
    record = msgspec.convert(act.record, Record)
    note(season, user, f"Took back: {act}")
    act.taken_back = True
    act.save(update_fields=["taken_back"])
    latest = season.league.season
    if record.opened_season == latest.pk:
        close_again(latest, season, record.last_entry)
        return
    if latest != season:
        raise too_late(f"{latest} has opened")
    rounds.hold_matches(season.fixtures.filter(result=None))
    results = list(act.results.filter(void=False))
    if voided := act.results.filter(void=True, fixture__isnull=False).first():
        raise too_late(f"{voided} has been voided since")
    if results or record.corrections or _moves_the_table(record):
        _rewind(season, record)
    elif season.finished and record.stage != Stage.FINISHED:
        raise too_late(f"{season} is over")
    starting_money, terms = season.circuit.starting_money, gear_terms(season)
    seated = set(season.entrants().values_list("team", flat=True))
    unearned = knockout.unearned_ties(season)
    restore_rows(season, record)
    season.league.refresh_from_db()
    season.refresh_from_db(fields=[field.name for field in Season._meta.concrete_fields if field.name != "league"])
    _require_no_games(season, seated - set(season.entrants().values_list("team", flat=True)), record)
    _restore_teams(season, record)
    _require_sound(season)
    _restore_results(user, season, results, record)
    _restore_money(season, record, season.circuit.starting_money - starting_money)
    _reopen_returns(record)
    _require_earned_ties(season, unearned, record)
    # A deadline that went by in the meantime must not forfeit games that nobody could play.
    touched = [edit.pk for edit in record.of(Round).edited] + [row["id"] for row in record.of(Round).removed]
    season.rounds.filter(pk__in=touched, deadline__lte=timezone.now()).update(deadline_fired=True)
    label_circuits(season.league)
    follow_new_tables(user, season, terms)
    _settle_stage(season)


def _moves_the_table(record: Record) -> bool:
    """Whether later pairings, play-offs or the title may have followed from the act."""
    entries, own_rounds = record.of(Entry), record.of(Round)
    settings = {field for edit in record.of(Season).edited for field in edit.after}
    return any(
        (
            entries.added or entries.edited,
            any(row["status"] != Entry.Status.PENDING for row in entries.removed),
            any("proposal" in edit.after for edit in own_rounds.edited),
            record.rows.keys() & {Fixture._meta.label, PointsAdjustment._meta.label},
            settings & {*TABLE_SETTINGS, "stage", "table_closed"},
        )
    )


def _rewind(season: Season, record: Record) -> None:
    """Undo what the season has done by itself since the act: later Swiss pairings, the play-offs, the crowning."""
    if season.format != record.format:
        raise too_late("the format has changed")
    if (season.stage == Stage.ENTRIES) != (record.stage == Stage.ENTRIES):
        raise too_late("the season has started since. Take that back first")
    abandoned = season.finished and record.stage != Stage.FINISHED and season.fixtures.unplayed().exists()
    if abandoned or season.table_closed != record.table_closed:
        raise too_late("an organiser has ended the season’s table or play-offs since. Take that back first")
    earlier = season.fixtures.filter(pk__lte=record.last_fixture).exclude(round=None).values("round")
    drawn_since = list(season.rounds.exclude(fixtures=None).exclude(pk__in=earlier))
    for round in drawn_since:
        if rounds.is_under_way(round):
            raise too_late(f"{round} was drawn after it, and has begun")
    moved_the_stage = any("stage" in edit.after for edit in record.of(Season).edited)
    if season.finished and (record.stage != Stage.FINISHED or moved_the_stage or drawn_since):
        if not reopen_entries(season):
            raise too_late("a team has played for stakes or joined a league since the season ended")
        set_stage(season, Stage.TABLE)
    for round in drawn_since:
        rounds.unpair(round)
        if round.knockout:
            round.delete()


def _settle_stage(season: Season) -> None:
    """Acts may be taken back in any order, so the stage goes by what the season now holds and not by the record."""
    if season.finished:
        release(season.entries.all())
        crown(season)
    elif season.stage != Stage.ENTRIES:
        season.entries.filter(champion=True).update(champion=False)
        set_stage(season, Stage.KNOCKOUT if season.rounds.filter(knockout=True).exists() else Stage.TABLE)


def _require_no_games(season: Season, leaving: set[int], record: Record) -> None:
    """A team that loses its place must not have played in it."""
    since = season.circuit.results.filter(pk__gt=record.last_result, void=False)
    if game := since.filter(Q(blue__in=leaving) | Q(red__in=leaving)).first():
        raise too_late(f"{game} has been played since")


def _require_earned_ties(season: Season, unearned_before: set[Fixture], record: Record) -> None:
    """A tie may have been seated by a later walkover, of which the act's record knows nothing."""
    if not season.rounds.filter(knockout=True).exists():
        return
    knockout.reconcile(season)
    for tie in knockout.unearned_ties(season) - unearned_before:
        if not tie.outcome or tie.outcome.pk > record.last_result:
            raise too_late(f"{tie} followed from it, and has begun")


def _restore_teams(season: Season, record: Record) -> None:
    for team in lock_teams(record.released).values():
        if team.circuit_id == season.circuit_id:
            continue
        if team.owner_id and not User.objects.filter(pk=team.owner_id, is_active=True).exists():
            raise too_late(f"the player of {team} has closed their account")
        if team.archived or team.deleted:
            raise too_late(f"{team} has been {'deleted' if team.deleted else 'archived'}")
        if team.circuit_id or team.at_stake:
            raise too_late(f"{team} is in another league or in a staked match")
    elsewhere = played_since(record.released, record.ledger_mark).filter(pk__gt=record.last_result)
    if game := elsewhere.exclude(circuit=season.circuit).first():
        raise too_late(f"{game} has been played for stakes outside the league")
    Team.objects.filter(pk__in=record.released).update(circuit=season.circuit)
    Team.objects.filter(pk__in=record.admitted, circuit=season.circuit).update(circuit=None)


def _require_sound(season: Season) -> None:
    """Each row may have gone back cleanly, and the whole still clash with something done since."""
    try:
        check_bans(season.league.game, season.options, season.circuit.own_edits)
    except Refusal:
        raise too_late(f"the season’s {season.league.rulebook.board_word} would then have a banned piece") from None
    out = [Entry.Status.WITHDRAWN, Entry.Status.ANNULLED]
    stranded = season.fixtures.unplayed().filter(round__knockout=False)
    if fixture := stranded.filter(Q(blue__status__in=out) | Q(red__status__in=out)).first():
        raise too_late(f"{fixture} would be left to play, and one of the two has withdrawn. Reinstate it first")
    names, players = set(), set()
    for entry in season.entries.select_related("team"):
        if entry.status in out and not entry.has_left:
            raise too_late(f"{entry} has withdrawn since. Reinstate it first")
        if name_key(entry.name) in names:
            raise too_late(f"another team is now called {entry}")
        names.add(name_key(entry.name))
        if entry.team.owner_id and entry.status not in out:
            if entry.team.owner_id in players:
                raise too_late(f"the player of {entry} would have two teams in the season")
            players.add(entry.team.owner_id)


def _restore_results(user: User, season: Season, results: list[Result], record: Record) -> None:
    amendments = [(result, Amendment(void=True)) for result in results]
    for correction in Correction.objects.filter(pk__in=record.corrections).select_related("result"):
        if verdict_of(correction.result) != correction.after:
            raise too_late(f"{correction.result} has been corrected again")
        before = {field: value for field, value in correction.before.items() if field != "kind"}
        amendments.append((correction.result, Amendment(**before)))
    if amendments:
        correct_and_announce(amendments, user, "Taken back")
        refresh_final_money(season, min((result for result, _ in amendments), key=lambda result: result.pk))


def _restore_money(season: Season, record: Record, starting_difference: int) -> None:
    for payment in LedgerEntry.objects.filter(pk__in=record.payments).select_related("team"):
        team = lock_team(payment.team)
        if team.circuit_id != season.circuit_id:
            raise too_late(f"{team} has left the season")
        if game := played_since([team.pk], payment.pk).first():
            advice = f"Give {team} a {'grant' if payment.amount < 0 else 'fine'} of {dollars(abs(payment.amount))}"
            raise too_late(f"{game} has been played for that money. {advice} instead")
        post(team, LedgerEntry.Kind.CORRECTION, -payment.amount, f"Taken back. {payment.note}")
    if starting_difference:
        if game := season.circuit.results.filter(pk__gt=record.last_result).first():
            raise too_late(f"{game} has been played for that starting money")
        restart_money(season, starting_difference)


def _reopen_returns(record: Record) -> None:
    gear = Equipment.objects.filter(pk__in=record.closed_returns, team__at_stake=False)
    games = played_since(list(gear.values_list("team", flat=True)), 0).filter(pk__gt=record.last_result)
    gear.exclude(team__in=games.values("blue")).exclude(team__in=games.values("red")).update(returnable=True)
