"""Correcting or voiding a result: the money through `teams.services.corrections`, and the season's shape here.

Games already played always stand. What has not begun follows the correction, except published Swiss pairings.
"""

from hashlib import sha256
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from core.money import dollars
from core.refusals import Conflict, Refusal
from leagues.maths import bracket
from leagues.models import Entry, Fixture, Season
from leagues.queries.consequences import Snapshot, consequences
from leagues.queries.statistics import linked_teams
from leagues.services import knockout, rounds
from leagues.services.locking import organising
from leagues.services.log import because, clean_reason, note, verdict
from leagues.services.membership import take_back
from leagues.services.progress import advance, crown, qualifiers, set_stage, title_sentence
from leagues.services.results import check_score
from matches.models import Match
from teams.models import LedgerEntry, Result, Team
from teams.queries.replay import ledger_mark, replayed_balances
from teams.services import corrections

Stage = Season.Stage


class Change(NamedTuple):
    team: Team
    before: int
    after: int

    @property
    def amount(self) -> int:
        return self.after - self.before


class Effect(NamedTuple):
    """What a correction does. With `changed` false, the result already said this."""

    changed: bool
    verdict: str
    money: list[Change]
    consequences: list[str]

    @property
    def digest(self) -> str:
        seen = [(change.team.pk, change.amount) for change in self.money], self.consequences
        return sha256(repr(seen).encode()).hexdigest()[:16]


def preview(user: User, season: Season, result: Result, **changes: Any) -> Effect:
    """The correction itself, rolled back, so that the preview cannot differ from the deed."""
    with transaction.atomic():
        effect = correct(user, season, result, **changes)
        transaction.set_rollback(True)
    result.refresh_from_db()
    season.refresh_from_db(fields=["stage", "finished_at", "revision"])
    return effect


def correct(
    user: User, season: Season, result: Result, *, reason: str = "", expect: str = "", **changes: Any
) -> Effect:
    """Set any of `winner`, `blue_kills`, `red_kills`, `moves_money` and `void`.

    With `expect`, a preview's digest, it is refused if the effect is no longer the one that was shown.
    """
    with organising(user, season):
        result.refresh_from_db()
        reason = clean_reason(reason)
        _check(result, changes)
        rounds.hold_matches(season.fixtures.filter(match__status=Match.Status.PREPARING))
        before, was_void, was = Snapshot(season), result.void, _in_words(result)
        mark = ledger_mark()
        if corrections.correct_result(result, user, reason, **changes) is None:
            return Effect(False, f"{was}.", [], [])
        rows = result.entries.filter(pk__gt=mark).select_related("team")
        money = [Change(row.team, row.balance - row.amount, row.balance) for row in rows]
        deed = f"Voided the result: {was}" if result.void else f"Corrected a result. It was: {was}"
        deed += "" if result.void else f". It is now: {_in_words(result)}"
        moved = ", ".join(f"{change.team} {'+' * (change.amount > 0)}{dollars(change.amount)}" for change in money)
        note(season, user, f"{deed}.{f' Money: {moved}.' if moved else ''}{because(reason)}")
        _refresh_final_money(season, result)
        _reshape(season, result, was_void)
        if season.finished:
            _revisit_title(season, played_out=not any(fixture.unplayed for fixture in before.fixtures))
        advance(season)
        now = "The game is void." if result.void else f"{_in_words(result)}."
        effect = Effect(True, now, money, consequences(before, Snapshot(season), result))
        if expect and expect != effect.digest:
            raise Conflict("preview_stale", "The league has moved on since that preview. Look at the new one first.")
    return effect


def _check(result: Result, changes: dict[str, Any]) -> None:
    winner = changes.get("winner", result.winner)
    if winner == Result.Winner.NEITHER and result.kind != Result.Kind.FORFEIT:
        raise Refusal("bad_winner", "Only a forfeit can have no winner. Void the game if it should not count.")
    kills = [changes.get(key, 0) for key in ("blue_kills", "red_kills")]
    check_score("draw" if winner == Result.Winner.NEITHER else winner, *kills)


def _in_words(result: Result) -> str:
    words = verdict(result.blue.name, result.red.name, result.winner, result.blue_kills, result.red_kills)
    return words + ("" if result.moves_money else ", money waived") + (" (void)" if result.void else "")


def _refresh_final_money(season: Season, result: Result) -> None:
    """A team that has left a season shows what it would have left with, in this league or any later one."""
    linked = linked_teams(season)
    gone = Entry.objects.filter(team__in=linked, left_mark__gte=result.ledger_mark).select_related("season")
    departures: dict[tuple[int | None, int], list[Entry]] = {}
    for entry in gone:
        departures.setdefault((entry.left_mark, entry.season.circuit_id), []).append(entry)
    for (mark, circuit), entries in departures.items():
        balances = replayed_balances(
            LedgerEntry.objects.filter(team__in=linked, result=None, pk__lte=mark),
            Result.objects.filter(Q(ledger_mark__lt=mark) | Q(circuit=circuit, ledger_mark=mark), blue__in=linked),
        )
        for entry in entries:
            entry.final_money = balances[entry.team_id]
        Entry.objects.bulk_update(entries, ["final_money"], batch_size=200)


def _reshape(season: Season, result: Result, was_void: bool) -> None:
    fixture = season.fixtures.filter(result=result).select_related("round").first()
    in_bracket = bool(fixture and fixture.round and fixture.round.knockout)
    ties = list(season.fixtures.filter(round__knockout=True, called_off=False))
    table_is_history = season.format == Season.Format.KNOCKOUT or rounds.have_begun(ties)
    if fixture and result.void != was_void:
        if result.void:
            _order_replay(fixture, in_bracket or not (season.table_closed or table_is_history))
        else:
            _reinstate(fixture, in_bracket)
    if season.stage == Stage.KNOCKOUT and not in_bracket and not table_is_history:
        _redraw_if_needed(season, ties)


def _order_replay(fixture: Fixture, replayable: bool) -> None:
    fixture.called_off = True
    fixture.save(update_fields=["called_off"])
    if fixture.round and replayable and (fixture.round.knockout or all(entry.active for entry in fixture.sides())):
        Fixture.objects.create(
            season=fixture.season, round=fixture.round, slot=fixture.slot, blue=fixture.blue, red=fixture.red
        )


def _reinstate(fixture: Fixture, in_bracket: bool) -> None:
    if fixture.round:
        since = fixture.round.fixtures.filter(slot=fixture.slot, pk__gt=fixture.pk).exclude(result__void=True)
        if rounds.have_begun(since):
            raise Conflict("replayed", f"{fixture} has been played again since. Void that game first.")
        if in_bracket and any({game.blue, game.red} != {fixture.blue, fixture.red} for game in since):
            raise Conflict("redrawn", f"{fixture} is no longer a tie in the bracket, so it cannot count again.")
        rounds.discard(since)
    fixture.called_off = False
    fixture.save(update_fields=["called_off"])


def _redraw_if_needed(season: Season, ties: list[Fixture]) -> None:
    """Play-offs that nobody has begun go back to the table, which draws them again once it is complete."""
    seeded = qualifiers(season)
    drawn = [(tie.blue_id, tie.red_id) for tie in ties if tie.round_id == ties[0].round_id]
    unfinished = season.fixtures.unplayed().filter(round__knockout=False).exists()
    ever_played = season.fixtures.filter(round__knockout=True, result__isnull=False).exists()
    if ever_played:
        rounds.call_off(season.fixtures.unplayed().filter(round__knockout=False))
    elif unfinished or len(seeded) < 2 or drawn != bracket.first_round(seeded):
        rounds.discard(ties)
        season.rounds.filter(knockout=True).delete()
        set_stage(season, Stage.TABLE)


def _revisit_title(season: Season, played_out: bool) -> None:
    has_bracket = season.rounds.filter(knockout=True).exists()
    champions = set(season.entries.filter(champion=True))
    unsettled = not knockout.reconcile(season).decided if has_bracket else season.fixtures.unplayed().exists()
    if unsettled and played_out and take_back(season):
        set_stage(season, Stage.KNOCKOUT if has_bracket else Stage.TABLE)
        note(season, None, f"{season} is open again, with a game to be played.")
    elif set(crowned := crown(season)) != champions:
        note(season, None, f"The title of {season} is reconsidered. {title_sentence(crowned)}")
