"""Who may do what in a match. Anyone with its address may watch it."""

from accounts.models import User
from core.refusals import Forbidden, Missing
from matches.models import Match, Seat, with_seats


def own_seat(user: User, match_id: int) -> Seat:
    if seat := Seat.objects.filter(match=match_id, user=user).first():
        return seat
    raise Forbidden("not_a_player", "Only the players can use this match's chat.")


def find_match(code: str) -> Match:
    matches = with_seats(Match.objects.select_related("rematch", "circuit", "result"))
    if not code.isalnum() or (match := matches.filter(code=code).first()) is None:
        raise Missing("no_such_match", "There is no match at this address.")
    return match
