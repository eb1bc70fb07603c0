"""The end of every match, whatever ended it. It runs once, in the transaction that saves the last move."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module

import msgspec
from django.apps import apps
from django.utils import timezone
from django.utils.module_loading import module_has_submodule

from matches.models import Match, Seat
from matches.play.judge import Verdict
from matches.play.notices import tell_awaited
from matches.queries.arrivals import NEVER_ARRIVED
from matches.queries.luck import luck
from matches.queries.records import rolls_of
from teams.models import Result, Team
from teams.services.ledger import lock_teams
from teams.services.results import record_result


def finish(verdicts: Sequence[Verdict]) -> None:
    if len(verdicts) > 1:
        # Locked match by match, the teams would not be in id order, and could deadlock with an import or a correction.
        staked = Seat.objects.filter(match__in=[verdict.progress.id for verdict in verdicts], match__staked=True)
        lock_teams(list(staked.values_list("team", flat=True)))
    for verdict in verdicts:
        _finish(verdict)


def _finish(verdict: Verdict) -> None:
    match = Match.objects.select_related("circuit").get(pk=verdict.progress.id)
    seats = list(match.seats.all())
    tell_awaited(seats)
    if verdict.progress.status == Match.Status.CANCELLED:
        return _call_off(match, seats, NEVER_ARRIVED)
    game, outcome = verdict.setup.game, verdict.state.outcome
    tally = game.tally(verdict.state)
    if match.staked and seats[0].user_id is not None and seats[0].user_id == seats[1].user_id:
        # A guest signed in to their opponent's account in mid-match, and one owner's teams never play for stakes.
        match.staked = False
        Team.objects.filter(pk__in=lock_teams(seat.team_id for seat in seats)).update(at_stake=False)
    if match.staked:
        match.result = _settle(match, seats, outcome.winner, tally.kills["blue"], tally.kills["red"])
    rolls = rolls_of(match)
    for seat in seats:
        seat.tally = msgspec.to_builtins([piece for piece in tally.pieces if piece.side == seat.side])
        seat.rolls = luck(game.dice, rolls, seat.side)
        seat.save(update_fields=["tally", "rolls", "money_change", "balance"])
    match.status, match.finished_at = Match.Status.FINISHED, timezone.now()
    match.winner, match.reason = outcome.winner, outcome.reason
    match.save(update_fields=["status", "finished_at", "winner", "reason", "result", "staked"])
    if follow_up := _follow_ups().get(match.kind):
        follow_up(match)


@cache
def _follow_ups() -> dict[str, Callable[[Match], None]]:
    """What higher apps do when a match of their kind ends. Each has it as `AFTER_FINISH` in `services.finishing`."""
    found = [app for app in apps.get_app_configs() if module_has_submodule(app.module, "services.finishing")]
    modules = [import_module(f"{app.name}.services.finishing") for app in found]
    return {kind: follow_up for module in modules for kind, follow_up in module.AFTER_FINISH.items()}


def _call_off(match: Match, seats: Sequence[Seat], reason: str) -> None:
    if match.staked:
        Team.objects.filter(pk__in=lock_teams(seat.team_id for seat in seats)).update(at_stake=False)
    match.seats.update(ready=False)
    match.status, match.reason = Match.Status.CANCELLED, reason
    match.save(update_fields=["status", "reason"])


def _settle(match: Match, seats: Sequence[Seat], winner: str, blue_kills: int, red_kills: int) -> Result:
    teams = lock_teams(seat.team_id for seat in seats)
    blue, red = (teams[seat.team_id] for seat in seats)
    result = record_result(
        blue,
        red,
        winner,
        kind=Result.Kind.ONLINE,
        circuit=match.circuit,
        blue_kills=blue_kills,
        red_kills=red_kills,
        moves_money=match.moves_money or not match.rulebook.armoury,
    )
    Team.objects.filter(pk__in=teams).update(at_stake=False)
    if match.rulebook.armoury:
        for seat, settled in zip(seats, (result.blue, result.red), strict=True):
            seat.balance, seat.money_change = settled.money, settled.money - teams[seat.team_id].money
    return result
