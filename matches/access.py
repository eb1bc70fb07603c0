"""Who may do what in a match. Anyone with its address may watch it, unless it is in a private league."""

from collections.abc import Collection

from django.db.models import Q

from accounts.models import User
from core.refusals import Forbidden, Missing
from matches.models import Match, Seat, with_seats
from teams.access import NOBODY, Visitor, hidden_circuits, may_see_circuit


def own_seat(user: User, match_id: int) -> Seat:
    if seat := Seat.objects.filter(match=match_id, user=user).first():
        return seat
    raise Forbidden("not_a_player", "Only the players can use this match's chat.")


def find_match(code: str, visitor: Visitor = NOBODY) -> Match:
    """A match that `visitor` may not watch looks just like one that does not exist."""
    matches = with_seats(Match.objects.select_related("rematch", "circuit", "result"))
    match = matches.filter(code=code).first() if code.isalnum() else None
    if match is None or not may_watch(visitor, match):
        raise no_such_match()
    return match


def no_such_match() -> Missing:
    detail = "There is no match at this address, or it is in a private league. If you are in that league, sign in."
    return Missing("no_such_match", detail)


def may_watch(visitor: Visitor, match: Match) -> bool:
    """Its players always may, even one who has since been removed from its league."""
    # A match that was played on from another holds that one's teams and moves, so it is as private as that one.
    circuit = _circuit_played_on_from(match) if match.kind == Match.Kind.POSITION else match.circuit_id
    if circuit is None:
        return True
    played = visitor.is_authenticated and any(seat.user_id == visitor.pk for seat in match.seats.all())
    return played or may_see_circuit(visitor, circuit)


def _circuit_played_on_from(match: Match) -> int | None:
    return Match.objects.filter(code=match.about).values_list("circuit", flat=True).first()


def private_among(matches: Collection[int]) -> list[int]:
    hidden = Q(circuit__in=hidden_circuits(NOBODY))
    played_on = Q(kind=Match.Kind.POSITION, about__in=Match.objects.filter(hidden).values("code"))
    private = Match.objects.filter(hidden | played_on, pk__in=matches)
    return list(private.order_by().values_list("pk", flat=True))


def offered_to(visitor: Visitor) -> Q:
    """The matches that `visitor` is shown without having their link. A league's follow who may see it today."""
    in_a_league = Q(circuit__closed=False) & ~Q(circuit__in=hidden_circuits(visitor))
    return Q(circuit=None, listed=True) | in_a_league


def played_by(visitor: Visitor) -> Q:
    return Q(pk__in=Seat.objects.filter(user__isnull=False, user=visitor.pk).values("match"))
