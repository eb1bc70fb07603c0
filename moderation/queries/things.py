"""Everything that users make, described in one shape for the site's owner."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet
from django.urls import reverse

from accounts.models import User
from core.names import name_key
from core.refusals import Missing
from games.models import Board
from games.rules.registry import rulebook
from leagues.models import Announcement, Comment, League
from matches.models import ChatMessage
from moderation.models import MESSAGES, Act, Complaint, Kind, LogLine, Original
from moderation.queries.stand_ins import every_stand_in
from players.queries.addresses import player_url
from teams.models import Team

ACTS: dict[str, tuple[Act, ...]] = {
    Kind.LEAGUE: tuple(Act),
    Kind.TEAM: tuple(Act),
    Kind.BOARD: (Act.HIDE, Act.SHOW, Act.RENAME, Act.REASSIGN, Act.DELETE),
    Kind.PLAYER: (Act.HIDE, Act.SHOW),
    **dict.fromkeys(MESSAGES, (Act.HIDE, Act.SHOW, Act.DELETE)),
}
# The field that a search reads, and the path to whoever answers for the thing.
SEARCHED: dict[str, tuple[str, str]] = {
    Kind.LEAGUE: ("name", "organisers__username"),
    Kind.TEAM: ("name", "owner__username"),
    Kind.BOARD: ("name", "owner__username"),
    Kind.PLAYER: ("username", "username"),
    **dict.fromkeys(MESSAGES, ("text", "author__username")),
}


class Thing(NamedTuple):
    kind: Kind
    row: Any
    # What it is to a player, such as "map" for a board.
    noun: str
    # Its real name, also while it is hidden. A message has none.
    name: str
    words: str
    makers: list[User]
    # The game or league that it belongs to.
    place: str = ""
    # Its own page, if the site's owner can open that.
    page: str = ""

    @property
    def id(self) -> int:
        return self.row.pk

    @property
    def hidden(self) -> bool:
        return not self.row.is_active if self.kind == Kind.PLAYER else self.row.hidden

    @property
    def made_at(self) -> datetime:
        return self.row.date_joined if self.kind == Kind.PLAYER else self.row.created_at

    @property
    def title(self) -> str:
        return self.name or f"{self.noun.capitalize()} by {self.makers[0]}"

    @property
    def url(self) -> str:
        return reverse("moderation:thing", args=[self.kind.value, self.id])

    @property
    def acts(self) -> list[Act]:
        return [act for act in ACTS[self.kind] if act != (Act.HIDE if self.hidden else Act.SHOW)]


def kind_or_404(name: str) -> Kind:
    if name not in Kind.values:
        raise Missing("no_such_kind", f"The kinds are: {', '.join(Kind.values)}.")
    return Kind(name)


def rows_of(kind: Kind) -> QuerySet[Any]:
    """Chat and comments are private, so the site's owner reaches only those of players who have been reported."""
    within_reach = Q(author__in=Complaint.objects.exclude(accused=None).values("accused")) | Q(hidden=True)
    match kind:
        case Kind.LEAGUE:
            return League.objects.prefetch_related("organisers")
        case Kind.TEAM:
            teams = Team.objects.filter(deleted=False, character="").exclude(pk__in=every_stand_in().values("pk"))
            return teams.select_related("owner", "circuit")
        case Kind.BOARD:
            return Board.objects.filter(deleted=False).select_related("owner")
        case Kind.PLAYER:
            # A deleted account and a guest who has signed in are inactive too, and must stay so.
            shut_out = Q(pk__in=LogLine.objects.filter(kind=kind).values("thing"), username__startswith="Guest ")
            has_password = ~Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)
            return User.objects.filter(Q(is_active=True) | has_password | shut_out)
        case Kind.ANNOUNCEMENT:
            return Announcement.objects.select_related("author", "league")
        case Kind.COMMENT:
            return Comment.objects.filter(within_reach).select_related("author", "arrangement__season__league")
        case Kind.CHAT:
            return ChatMessage.objects.filter(within_reach).select_related("author")


def find_thing(kind: Kind, pk: int) -> Thing:
    found = describe_all(kind, rows_of(kind).filter(pk=pk))
    if not found:
        raise Missing("not_found", f"There is no such {kind.label}. It may have been deleted.")
    return found[0]


def search(kind: Kind, sought: str = "", *, hidden: bool = False) -> QuerySet[Any]:
    """Newest first: those with `sought` in their name or words, and those of the player of that name."""
    rows = rows_of(kind).order_by("-pk")
    if hidden:
        rows = rows.filter(is_active=False) if kind == Kind.PLAYER else rows.filter(hidden=True)
    sought = "".join(filter(str.isprintable, sought)).strip()
    if not sought:
        return rows
    field, maker = SEARCHED[kind]
    originals = Original.objects.filter(kind=kind)
    concealed = [original.thing for original in originals if name_key(sought) in name_key(str(original))]
    found = Q(**{f"{field}__icontains": sought}) | Q(**{f"{maker}__iexact": sought}) | Q(pk__in=concealed)
    return rows.filter(pk__in=rows.filter(found).order_by().values("pk"))


def describe_all(kind: Kind, rows: Iterable[Any]) -> list[Thing]:
    rows = list(rows)
    originals = Original.objects.filter(kind=kind, thing__in=[row.pk for row in rows])
    fields = dict(originals.values_list("thing", "fields"))
    return [_describe(kind, row, fields.get(row.pk, {})) for row in rows]


def _describe(kind: Kind, row: Any, original: dict[str, Any]) -> Thing:
    match kind:
        case Kind.LEAGUE:
            page = row.get_absolute_url() if row.public else ""
            place = row.rulebook.name if row.public else f"{row.rulebook.name}, private"
            return Thing(kind, row, "league", row.name, row.description, list(row.organisers.all()), place, page)
        case Kind.TEAM:
            name, owners = original.get("name", row.name), [row.owner] if row.owner else []
            counters = ", ".join(original.get("counter_names", row.counter_names).values())
            words = "\n".join(filter(None, [original.get("motto", row.motto), counters]))
            place = row.circuit.name if row.circuit else row.rulebook.name
            return Thing(kind, row, "team", name, words, owners, place, row.get_absolute_url() if row.owner else "")
        case Kind.BOARD:
            book, owners = rulebook(row.game), [row.owner] if row.owner else []
            page = "" if row.hidden else reverse("games:board", args=[row.game, row.slug])
            return Thing(kind, row, book.board_word, original.get("name", row.name), "", owners, book.name, page)
        case Kind.PLAYER:
            page = player_url(row.username) if row.is_active else ""
            return Thing(kind, row, "player", row.username, "", [row], "", page)
        case _:
            return Thing(kind, row, str(kind.label), "", row.text, [row.author], _league_name(row))


def _league_name(message: Announcement | Comment | ChatMessage) -> str:
    if isinstance(message, Comment):
        return message.arrangement.season.league.name
    return message.league.name if isinstance(message, Announcement) else ""
