"""The matches that wait for a player."""

from collections.abc import Iterator
from datetime import UTC, datetime

from django.db.models import F, Q
from django.urls import reverse

from accounts.models import User
from matches.models import Match, Seat
from matches.queries.invitations import challenges_to
from matches.queries.lists import NOT_A_LESSON, listing
from paperworlds.queries.todo.item import Item, Press

Status = Match.Status


def match_items(user: User) -> Iterator[Item]:
    to_move = Q(match__status=Status.LIVE, side=F("match__turn"))
    to_get_ready = Q(match__status=Status.PREPARING, ready=False)
    # A league's match that has not started is listed as its fixture.
    seats = Seat.objects.filter(to_move | (to_get_ready & Q(match__circuit=None)), user=user)
    for match in listing().filter(NOT_A_LESSON, pk__in=seats.values("match")):
        yield _turn(match, user) if match.status == Status.LIVE else _get_ready(match, user)
    for match in challenges_to(user):
        yield _challenge(match)


def _turn(match: Match, user: User) -> Item:
    waiting = next(seat for seat in match.seats.all() if seat.side != match.turn)
    url = match.get_absolute_url()
    in_a_league = bool(match.circuit and not match.circuit.closed)
    return Item(
        "turn",
        f"Your move against {waiting.team.name}",
        url,
        match.game,
        (Press("Play", url),),
        detail=match.circuit.name if match.circuit else _what(match),
        due=datetime.fromtimestamp(match.deadline_ms / 1000, UTC) if match.deadline_ms else None,
        owed=_keeps_someone_waiting(match, user) or in_a_league or bool(match.deadline_ms),
        ids={"match": match.code},
    )


def _what(match: Match) -> str:
    game = match.rulebook.name
    return game if match.kind == Match.Kind.ORDINARY else f"{game} · {match.get_kind_display()}"


def _get_ready(match: Match, user: User) -> Item:
    url = reverse("lobby:seat", args=[match.code])
    return Item(
        "get_ready",
        f"Get ready for {match}",
        url,
        match.game,
        (Press("Get ready", url),),
        detail=match.rulebook.name,
        owed=_keeps_someone_waiting(match, user),
        ids={"match": match.code},
    )


def _challenge(match: Match) -> Item:
    """Accepting takes a team, and may stake its money, so that is done where the terms are shown."""
    host, url = match.seats.all()[0], reverse("lobby:seat", args=[match.code])
    return Item(
        "challenge",
        f"{host.user} challenges you with {host.team.name}",
        url,
        match.game,
        (Press("Answer", url),),
        detail=" · ".join([match.rulebook.name, *match.summary]),
        due=match.expires_at,
        ids={"match": match.code},
    )


def _keeps_someone_waiting(match: Match, user: User) -> bool:
    return any(seat.user_id not in (None, user.pk) for seat in match.seats.all())
