"""The games that a team has played, online or on paper, less those of a private league that the reader is not in."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet, Sum, Value

from games.rules.basics import Json
from matches.access import offered_to, played_by
from matches.models import Match
from matches.queries import lists
from teams.access import NOBODY, Visitor, hidden_circuits, owns
from teams.models import Circuit, Result, Team

GAMES_PER_PAGE = 15


class Game(NamedTuple):
    when: datetime | None
    opponent: Team
    outcome: str
    how: str
    money: int | None
    # The match to replay, unless it was by link only and the reader did not play in it.
    url: str


def history_page(team: Team, visitor: Visitor, number: str | None) -> tuple["Page[Any]", list[Game]]:
    """Newest first."""
    results = _results(team).exclude(circuit__in=_kept_from(visitor, team))
    friendlies = Match.objects.filter(seats__team=team, status=Match.Status.FINISHED, result=None)
    keys = (
        results.order_by()
        .values_list("played_at", "pk", Value(True))
        .union(friendlies.order_by().values_list("finished_at", "pk", Value(False)))
        .order_by("-played_at", "-pk")
    )
    page = Paginator(keys, GAMES_PER_PAGE).get_page(number)
    result_ids = [pk for _, pk, counts in page if counts]
    friendly_ids = [pk for _, pk, counts in page if not counts]
    matches = lists.listing().filter(Q(result__in=result_ids) | Q(pk__in=friendly_ids))
    linked = set(matches.filter(offered_to(visitor) | played_by(visitor)).values_list("pk", flat=True))
    games, urls = {}, {}
    for match in matches:
        url = match.get_absolute_url() if match.pk in linked else ""
        if match.result_id is None:
            games[False, match.pk] = _friendly(team, match, url)
        else:
            urls[match.result_id] = url
    money = dict(team.ledger.filter(result__in=result_ids).order_by().values_list("result").annotate(Sum("amount")))
    for result in results.filter(pk__in=result_ids).select_related("blue", "red"):
        games[True, result.pk] = _counted(team, result, money.get(result.pk), urls.get(result.pk, ""))
    return page, [games[bool(counts), pk] for _, pk, counts in page]


def has_private_games(team: Team, visitor: Visitor) -> bool:
    """Whether the team's record counts games that its history does not show to `visitor`."""
    return _results(team).filter(circuit__in=_kept_from(visitor, team), void=False).exists()


def _results(team: Team) -> QuerySet[Result]:
    return Result.objects.filter(Q(blue=team) | Q(red=team))


def _kept_from(visitor: Visitor, team: Team) -> QuerySet[Circuit]:
    """A player keeps their own games, even if they are removed from the league."""
    return Circuit.objects.none() if owns(visitor, team) else hidden_circuits(visitor)


def _counted(team: Team, result: Result, money: int | None, url: str) -> Game:
    side, opponent = ("blue", result.red) if result.blue_id == team.pk else ("red", result.blue)
    how = {"online": "Staked" if team.rulebook.armoury else "Online", "paper": "On paper", "forfeit": "Forfeit"}
    outcome = "Void" if result.void else _outcome(result.winner, side)
    return Game(result.played_at, opponent, outcome, how[result.kind], money, url)


def _friendly(team: Team, match: Match, url: str) -> Game:
    ours, theirs = sorted(match.seats.all(), key=lambda seat: seat.team_id != team.pk)
    outcome = _outcome(match.winner, ours.side)
    how = "Friendly" if match.kind == Match.Kind.ORDINARY else match.get_kind_display()
    return Game(match.finished_at, theirs.team, outcome, how, None, url)


def _outcome(winner: str, side: str) -> str:
    return {side: "Won", "draw": "Drew"}.get(winner, "Lost")


def career_totals(team: Team, visitor: Visitor = NOBODY, elsewhere: Sequence[list[Json]] = ()) -> list[Json]:
    """Each counter's `name`, `games`, `damage`, `kills` and `captures` over every finished match, friendlies too.

    `elsewhere` holds the tallies of games that were not matches, such as those played at a table.
    """
    totals: dict[str, Json] = {}
    # A counter that was renamed keeps its career, under the name that it last played with.
    names: dict[str, str] = {}
    finished = team.seats.filter(match__status=Match.Status.FINISHED)
    seats = finished.exclude(match__circuit__in=_kept_from(visitor, team))
    for tally in (*seats.order_by("pk").values_list("tally", flat=True), *elsewhere):
        for piece in tally:
            counter = piece.get("printed_name") or piece["name"]
            names[counter] = piece["name"]
            row = totals.setdefault(counter, dict.fromkeys(("games", "damage", "kills", "captures"), 0))
            for key in row:
                row[key] += piece.get(key, 1)
    return [{"name": names[counter], **row} for counter, row in totals.items()]
