"""A match as the API and the sockets describe it. Everyone sees the same, apart from `you` and `legal_actions`."""

from collections.abc import Sequence
from typing import Any

import msgspec

from games.rules.basics import SIDES, Json, other, to_json
from games.rules.protocol import Action, Event
from matches.broadcast import Position, Update
from matches.clocks import TimeControl, now_ms
from matches.models import Match, Seat, with_seats
from matches.queries.arrivals import excused_sides
from matches.queries.progress import Progress, abandoned
from matches.queries.records import require_started
from matches.queries.results import describe_result, standing_winner
from matches.queries.setup_cache import MatchSetup, cached_setup


def outline(match: Match) -> Json:
    """Enough for a list."""
    return {
        "id": match.code,
        "game": match.game,
        "kind": match.kind,
        "home": match.home or None,
        "status": match.status,
        "staked": match.staked,
        "options": match.options,
        "summary": match.summary,
        "time_control": match.clock,
        "turn": match.turn or None,
        "winner": standing_winner(match),
        "seats": {side: _seat(match.seat(side)) for side in SIDES},
        "invited": match.invited and str(match.invited),
    }


def describe(match: Match, user: int | None) -> Json:
    body, legal = _whole(match)
    you = [seat.side for seat in match.seats.all() if user is not None and seat.user_id == user]
    orders = own_orders(match.standing_orders, you)
    return body | {"you": you, "standing_orders": orders, "legal_actions": legal if match.turn in you else []}


def own_orders(standing_orders: str, sides: Sequence[str]) -> list[str]:
    """An order is its player's secret, since an opponent who knew of it could set out a decoy for its shots."""
    return [side for side in sides if side in standing_orders]


def advice_for(match: Match) -> Json:
    require_started(match)
    game = cached_setup(match.code).game
    state = game.load(match.state)
    return {"seq": match.seq, "advice": None if state.outcome else game.advice(state)}


def advice_at(position: Position) -> Json:
    """Parts of it may be encoded already, so only `to_json` can read it."""
    game = cached_setup(position.code).game
    return game.advice_to_send(game.load(position.state))


def whole_update(match_id: int) -> Update:
    match = with_seats(Match.objects.select_related("rematch", "circuit", "result")).get(pk=match_id)
    body, legal = _whole(match)
    blue, red = (seat.user_id if seat else None for seat in map(match.seat, SIDES))
    return _update(match, body, legal, blue, red, whole=True)


def update_after(progress: Progress, state: Any, events: list[Event], now: int) -> Update:
    """Only what a move changes. The end of a match changes more, so sockets then fetch the whole."""
    if not progress.live:
        return Update(progress.id, progress.revision)
    setup = cached_setup(progress.code)
    body = _changing(progress, setup, state, events, now)
    return _update(progress, body, setup.game.legal_actions(state), progress.blue_user, progress.red_user)


def _update(
    match: Match | Progress, body: Json, legal: Sequence[Action], blue: int | None, red: int | None, whole: bool = False
) -> Update:
    return Update(
        match=match.id,
        revision=match.revision,
        body=to_json(body),
        legal=to_json(legal),
        turn=match.turn,
        blue_user=blue,
        red_user=red,
        computer_to_act=bool(match.turn) and match.turn in cached_setup(match.code).computers,
        whole=whole,
        position=Position(match.code, match.seq, match.state) if match.turn else None,
        new_turn=match.moved_ms == match.turn_began_ms,
        standing_orders=match.standing_orders,
    )


def _whole(match: Match) -> tuple[Json, Sequence[Action]]:
    rematch = match.rematch if match.rematch and match.rematch.status != Match.Status.CANCELLED else None
    body = outline(match) | {
        "commitment": match.commitment,
        "league": match.circuit and {"name": match.circuit.name, "url": match.circuit.url},
        "rematch": rematch and rematch.code,
        "rematch_status": rematch and rematch.status,
        "excused": excused_sides(match.pk) if any(seat.awaited for seat in match.seats.all()) else [],
        "called_off": (match.reason or None) if match.status == Match.Status.CANCELLED else None,
        "scenery": None,
        "result": None,
    }
    if match.started_at is None:
        return body | _changing(match, None, None, [], 0), []
    setup = cached_setup(match.code)
    state = setup.game.load(match.state)
    events = msgspec.json.decode(match.log.values_list("events", flat=True).get(seq=match.seq))
    body |= _changing(match, setup, state, events, now_ms()) | {"scenery": setup.game.scenery()}
    if state.outcome:
        return body | {"result": describe_result(match, state.outcome.text)}, []
    return body, setup.game.legal_actions(state)


def _changing(match: Match | Progress, setup: MatchSetup | None, state: Any, events: Any, now: int) -> Json:
    return {
        "seq": match.seq,
        "revision": match.revision,
        "turn": match.turn or None,
        "position": setup and setup.game.view(state),
        "events": events,
        "can_undo": bool(match.undo),
        "can_claim": abandoned(match, now),
        "draw_offer": match.draw_offer or None,
        "clock": setup and _clock(match, setup.clock, now),
    }


def _clock(match: Any, control: TimeControl, now: int) -> Json | None:
    if match.deadline_ms is None:
        return None
    running = max(control.running_ms(now, match.deadline_ms), 0)
    clock = {"kind": control.kind, "running": match.turn, match.turn: running, other(match.turn): match.waiting_ms}
    if quiet := control.quiet_hours:
        # Counted from now, so that a browser whose own clock is wrong still pauses at the right moment.
        clock["pauses"] = [[begins - now, ends - now] for begins, ends in quiet.pauses(now, match.deadline_ms)]
    return clock


def _seat(seat: Seat | None) -> Json | None:
    if seat is None:
        return None
    return {
        "team": {"id": seat.team_id, "name": seat.team.name},
        "player": seat.user and str(seat.user),
        "computer": seat.team.computer or None,
        "ready": seat.ready,
        "seed": seat.seed,
    }
