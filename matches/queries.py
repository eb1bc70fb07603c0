"""Lists of matches for pages and the API. Each takes two queries, however long it is."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from accounts.refusals import Missing
from games.rules.basics import Json
from matches.models import Match, Seat
from matches.payloads import with_seats
from teams.models import Team

Status = Match.Status
UNFINISHED = (Status.OPEN, Status.PREPARING, Status.LIVE)


def find_match(code: str) -> Match:
    matches = with_seats(Match.objects.select_related("rematch", "circuit"))
    if not code.isalnum() or (match := matches.filter(code=code).first()) is None:
        raise Missing("no_such_match", "There is no match at this address.")
    return match


def listing() -> QuerySet[Match]:
    return with_seats(Match.objects.select_related("circuit").defer("state", "undo", "circuit__tables"))


def matches_of(user: User) -> QuerySet[Match]:
    """Newest first. `your_turn` is true where the match waits for this user's move."""
    return listing().filter(pk__in=Seat.objects.filter(user=user).values("match")).annotate(your_turn=_awaits(user))


def most_urgent_first(user: User) -> QuerySet[Match]:
    return matches_of(user).order_by(_awaits(user).desc(), "-pk")


def under_way(user: User) -> QuerySet[Match]:
    return most_urgent_first(user).filter(status__in=UNFINISHED)


def open_challenges() -> QuerySet[Match]:
    """Listed challenges, less those whose team has gone to play for stakes elsewhere."""
    busy = Seat.objects.filter(match=OuterRef("pk"), match__staked=True, ready=False, team__at_stake=True)
    return listing().filter(~Exists(busy), status=Status.OPEN, listed=True)


def to_watch() -> QuerySet[Match]:
    return listing().filter(status=Status.LIVE, listed=True)


def career_totals(team: Team) -> list[Json]:
    """Each counter's `name`, `games`, `damage`, `kills` and `captures` over every finished match, friendlies too."""
    totals: dict[str, Json] = {}
    for tally in team.seats.filter(match__status=Status.FINISHED).order_by("pk").values_list("tally", flat=True):
        for piece in tally:
            row = totals.setdefault(piece["name"], dict.fromkeys(("games", "damage", "kills", "captures"), 0))
            for key in row:
                row[key] += piece.get(key, 1)
    return [{"name": name, **row} for name, row in totals.items()]


def _awaits(user: User) -> Exists:
    return Exists(Seat.objects.filter(user=user, match=OuterRef("pk"), side=OuterRef("turn")))
