"""Coming to a match that started while its player was elsewhere."""

from django.db import transaction

from accounts.models import User
from core.refusals import Forbidden
from matches.clocks import TimeControl, forgive_downtime, now_ms
from matches.models import Match
from matches.play.notices import tell_awaited
from matches.queries.arrivals import excused_sides
from matches.services.seating import lock_match, save_and_announce


def arrive(user: User, match: Match) -> None:
    """Note that the user has the board in front of them.

    From now on they can lose on time, so a player who was excused begins with a full clock.
    """
    seat = next((seat for seat in match.seats.all() if seat.user_id == user.pk), None)
    if seat is None:
        raise Forbidden("not_a_player", "You are watching this match, not playing in it.")
    if not seat.awaited:
        return
    forgive_downtime()
    with transaction.atomic():
        match = lock_match(match)
        excused = seat.side in excused_sides(match.pk)
        match.seats.filter(pk=seat.pk).update(awaited=False)
        if excused:
            if match.turn == seat.side:
                _restart_turn(match)
            save_and_announce(match)
        tell_awaited([seat])


def _restart_turn(match: Match) -> None:
    # With no clock, the days until the opponent may claim the match count from here.
    match.turn_began_ms = now_ms()
    if match.deadline_ms is not None:
        clock = TimeControl.of(match.clock)
        match.deadline_ms = clock.deadline(match.turn_began_ms, clock.starting_ms)
