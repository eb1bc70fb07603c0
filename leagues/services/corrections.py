"""Correcting or voiding a league's result, with a preview of all that follows from it."""

from copy import copy

from accounts.models import User
from core.money import signed_dollars
from core.refusals import Refusal
from leagues.access import require_organiser
from leagues.models import Season
from leagues.queries.consequences import Effect, MoneyChange, Snapshot, consequences, money_since
from leagues.queries.moments import moment_of, stale_preview
from leagues.queries.results import names_in
from leagues.services import rounds
from leagues.services.locking import move_on, organising
from leagues.services.log import because, clean_reason, note, verdict
from leagues.services.membership import refresh_final_money
from leagues.services.rehearsal import rehearsal
from leagues.services.rescheduling import follow_correction, pair_again, revisit_title
from leagues.services.results import check_score
from matches.models import Match
from matches.services.corrections import correct_and_announce
from teams.models import Result
from teams.queries.replay import ledger_mark
from teams.services.corrections import Amendment


def preview(
    user: User, season: Season, result: Result, amendment: Amendment, *, reason: str = "", expect: str = ""
) -> Effect:
    """The correction itself, made on a copy of the league, so that the preview cannot differ from the deed."""
    require_organiser(user, season.league)
    with rehearsal(season.league):
        effect = correct(user, season, result, amendment, reason=reason)
    result.refresh_from_db()
    season.refresh_from_db(fields=["stage", "finished_at", "revision"])
    if expect and effect.changed and expect != effect.digest:
        raise stale_preview()
    return effect


def correct(
    user: User, season: Season, result: Result, amendment: Amendment, *, reason: str = "", expect: str = ""
) -> Effect:
    """With `expect`, a preview's digest, it is refused if the effect is no longer the one that was shown.

    Working out the effect takes two whole tables, so it is done while the league is not locked.
    """
    require_organiser(user, season.league)
    move_on(season)
    if not expect:
        return _apply_and_describe(user, season, result, amendment, reason)
    moment = moment_of(season)
    effect = preview(user, season, result, amendment, reason=reason, expect=expect)
    with organising(user, season):
        if effect.changed and moment_of(season) != moment:
            raise stale_preview()
        money = _apply(user, season, result, amendment, reason)
        if money is None:
            return _no_effect(result)
        effect = effect._replace(money=money)
        if effect.digest != expect:
            raise stale_preview()
    return effect


def _apply_and_describe(user: User, season: Season, result: Result, amendment: Amendment, reason: str) -> Effect:
    before = Snapshot(season)
    with organising(user, season):
        money = _apply(user, season, result, amendment, reason)
    if money is None:
        return _no_effect(result)
    # Leaving the block has moved the season on, so the comparison includes whatever that drew or decided.
    now = "The game is void." if result.void else f"{_in_words(result)}."
    return Effect(True, now, money, consequences(before, Snapshot(season), result))


def _no_effect(result: Result) -> Effect:
    return Effect(False, f"{_in_words(result)}.", [], [])


def _apply(user: User, season: Season, result: Result, amendment: Amendment, reason: str) -> list[MoneyChange] | None:
    """Change the result, and return the money that this moved. None means that the result already said so."""
    result.refresh_from_db()
    reason = clean_reason(reason)
    _check(result, amendment)
    rounds.hold_matches(season.fixtures.filter(match__status=Match.Status.PREPARING))
    was, mark = copy(result), ledger_mark()
    played_out = not season.fixtures.unplayed().exclude(round=None).exists()
    if not correct_and_announce([(result, amendment)], user, reason):
        return None
    result.refresh_from_db()
    money = money_since(season, mark)
    note(season, user, _log_line(was, result, money) + because(reason))
    refresh_final_money(season, result)
    follow_correction(season, result, was.void)
    if (was.winner, was.void) != (result.winner, result.void):
        pair_again(season, result)
    if season.finished:
        revisit_title(season, played_out)
    return money


def _log_line(was: Result, now: Result, money: list[MoneyChange]) -> str:
    if now.void:
        deed = f"Voided the result: {_in_words(was)}."
    else:
        deed = f"Corrected a result. It was: {_in_words(was)}. It is now: {_in_words(now)}."
    moved = ", ".join(f"{change.team} {signed_dollars(change.amount)}" for change in money)
    return f"{deed} Money: {moved}." if moved else deed


def _check(result: Result, amendment: Amendment) -> None:
    winner = amendment.applied_to(result).winner
    if winner == Result.Winner.NEITHER and result.kind != Result.Kind.FORFEIT:
        raise Refusal("bad_winner", "Only a forfeit can have no winner. Void the game if it should not count.")
    check_score(
        "draw" if winner == Result.Winner.NEITHER else winner, amendment.blue_kills or 0, amendment.red_kills or 0
    )


def _in_words(result: Result) -> str:
    words = verdict(*names_in(result), result.winner, result.blue_kills, result.red_kills)
    return words + ("" if result.moves_money else ", money waived") + (" (void)" if result.void else "")
