"""What a player may report: only what they can see. Anything else looks as if it did not exist."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from core.refusals import Missing
from games.models import Board
from leagues.access import find_league, visible_leagues
from leagues.models import Announcement, Comment
from matches.models import ChatMessage, Match
from matches.queries.players import find_player, name_in_address
from moderation.models import Kind
from moderation.queries.things import Thing, describe_all
from teams.access import Visitor, team_to_show

LINES_BEFORE, LINES_AFTER = 10, 5


def key_of(kind: str, row: Any) -> str:
    """What the thing's own address has: a board's slug, a player's name, or else an id."""
    if kind == Kind.PLAYER:
        return name_in_address(row.username)
    return row.slug if kind == Kind.BOARD else str(row.pk)


def find_reportable(user: User, kind: Kind, key: str, invitation: str = "") -> Thing:
    row = _find(user, kind, key, invitation)
    if row is None or getattr(row, "hidden", False):
        raise Missing("not_found", f"There is no such {kind.label} to report. It may have been taken down already.")
    return describe_all(kind, [row])[0]


def _find(user: User, kind: Kind, key: str, invitation: str) -> Any:
    pk = int(key) if key.isascii() and key.isdigit() and len(key) < 18 else 0
    match kind:
        case Kind.LEAGUE:
            return find_league(user, pk, invitation)
        case Kind.TEAM:
            team = team_to_show(user, pk)
            return None if team.character else team
        case Kind.BOARD:
            return Board.objects.filter(slug=key).first() if key.isprintable() else None
        case Kind.PLAYER:
            return find_player(key)
        case Kind.ANNOUNCEMENT:
            return Announcement.objects.filter(pk=pk, league__in=visible_leagues(user)).first()
        case Kind.COMMENT:
            players = Q(arrangement__one__owner=user) | Q(arrangement__other__owner=user)
            parties = players | Q(arrangement__season__league__organisers=user)
            return Comment.objects.filter(parties, pk=pk, arrangement__season__league__in=visible_leagues(user)).first()
        case Kind.CHAT:
            return ChatMessage.objects.filter(pk=pk, match__seats__user=user).first()


def conversation_around(message: Announcement | Comment | ChatMessage) -> list[Any]:
    """The message, with enough of both sides' words for the site's owner to judge it."""
    if isinstance(message, Announcement):
        return [message]
    said: QuerySet[Any] = (
        message.match.chat.all() if isinstance(message, ChatMessage) else message.arrangement.comments.all()
    )
    before = said.filter(pk__lt=message.pk).order_by("-pk")[:LINES_BEFORE]
    return [*reversed(before), message, *said.filter(pk__gt=message.pk)[:LINES_AFTER]]


def reportable_in(match: Match, visitor: Visitor) -> list[tuple[Kind, str, str]]:
    """The kind, key and name of whatever other users have put on a match's page, apart from its chat."""
    found: list[tuple[Kind, Any]] = []
    for seat in match.seats.all():
        team = seat.team
        if seat.user and seat.user != visitor and seat.user.is_active:
            found.append((Kind.PLAYER, seat.user))
        made_by_another = team.circuit_id if team.owner_id is None else team.owner_id != visitor.pk
        if made_by_another and not (team.hidden or team.character):
            found.append((Kind.TEAM, team))
    board = Board.objects.filter(slug=match.options.get(match.rulebook.board_word), hidden=False).first()
    if board and board.owner != visitor:
        found.append((Kind.BOARD, board))
    return [(kind, key_of(kind, row), str(row)) for kind, row in found]
