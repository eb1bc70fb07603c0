"""Lists of matches for pages and the API. Each takes two queries, however long it is."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import User
from matches.access import offered_to
from matches.models import DECLINED, Match, Seat, with_seats
from matches.queries.arrivals import NEVER_ARRIVED
from teams.access import Visitor

Status = Match.Status
UNFINISHED = (Status.OPEN, Status.PREPARING, Status.LIVE)
# A lesson takes a minute and has a list of its own, so one that is left unfinished waits for nobody.
NOT_A_LESSON = ~Q(kind=Match.Kind.LESSON)


def listing() -> QuerySet[Match]:
    matches = Match.objects.select_related("circuit", "result", "invited")
    return with_seats(matches.defer("state", "undo", "circuit__tables"))


def matches_of(user: User) -> QuerySet[Match]:
    """Newest first. `your_turn` is true where the match waits for this user's move."""
    return listing().filter(pk__in=Seat.objects.filter(user=user).values("match")).annotate(your_turn=_awaits(user))


def most_urgent_first(user: User) -> QuerySet[Match]:
    return matches_of(user).order_by(_awaits(user).desc(), "-pk")


def under_way(user: User) -> QuerySet[Match]:
    return most_urgent_first(user).filter(NOT_A_LESSON, status__in=UNFINISHED).annotate(on_hold=_on_hold())


def recently_over(user: User) -> QuerySet[Match]:
    """With those that were declined or that a player never came to, or nobody would learn what became of them."""
    over = Q(status=Status.FINISHED) | Q(status=Status.CANCELLED, reason__in=[NEVER_ARRIVED, DECLINED])
    return (
        matches_of(user).filter(NOT_A_LESSON, over).order_by(Coalesce("finished_at", "started_at", "created_at").desc())
    )


def open_challenges() -> QuerySet[Match]:
    """Listed challenges, less those whose team has gone to play for stakes elsewhere."""
    return listing().filter(~_on_hold(), status=Status.OPEN, listed=True)


def is_on_hold(match: Match) -> bool:
    return Match.objects.filter(_on_hold(), pk=match.pk).exists()


def binding_seats() -> QuerySet[Seat]:
    """The seats that keep their team out of any other staked match: it is ready there, or has an opponent.

    One player can ask for a rematch alone, so that binds a team only once the team is ready.
    """
    is_rematch = Exists(Match.objects.filter(rematch=OuterRef("match")))
    has_opponent = Q(match__status=Status.PREPARING) & ~is_rematch
    return Seat.objects.filter(Q(ready=True) | has_opponent, match__staked=True, match__status__in=UNFINISHED)


def to_watch(visitor: Visitor) -> QuerySet[Match]:
    return listing().filter(offered_to(visitor), status=Status.LIVE)


def _awaits(user: User) -> Exists:
    return Exists(Seat.objects.filter(user=user, match=OuterRef("pk"), side=OuterRef("turn")))


def _on_hold() -> Exists:
    """True of a staked challenge that nobody can join for now, because its team is bound to another match."""
    elsewhere = binding_seats().filter(team=OuterRef("team")).exclude(match=OuterRef("match"))
    hosts = Seat.objects.filter(match=OuterRef("pk"), match__staked=True, match__status=Status.OPEN)
    return Exists(hosts.filter(Exists(elsewhere)))
