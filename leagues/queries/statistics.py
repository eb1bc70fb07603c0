"""The cross-table, ratings and money over a season. The last two replay every game, so they are cached."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar, cast

from django.core.cache import cache
from django.db.models import OuterRef, Q, Subquery

from leagues.maths.ratings import Rating, rate
from leagues.maths.standings import MARKS
from leagues.models import Season
from leagues.queries.standings import Row, Standings, version
from teams.models import LedgerEntry, Result
from teams.queries.replay import linked_to, replay

T = TypeVar("T")
KEPT_SECONDS = 3600


class Meeting(NamedTuple):
    """A game from one team's side."""

    mark: str
    kills: int
    kills_against: int
    forfeit: bool


def meetings(standings: Standings, rows: Sequence[Row]) -> dict[int, dict[int, list[Meeting]]]:
    """For each of these teams, its games against each opponent, all by entry id."""
    found: dict[int, dict[int, list[Meeting]]] = {row.entry.pk: defaultdict(list) for row in rows}
    for blue, red, winner, blue_kills, red_kills, forfeit in standings.games:
        if blue in found:
            found[blue][red].append(Meeting(MARKS[winner][0], blue_kills, red_kills, forfeit))
        if red in found:
            found[red][blue].append(Meeting(MARKS[winner][1], red_kills, blue_kills, forfeit))
    return found


def ratings(standings: Standings) -> list[Rating]:
    """From every game of the season, play-offs included."""
    season = standings.season
    found = _cached(
        "ratings", season, lambda: rate(standings.entries, standings.as_games(season.circuit.results.all()))
    )
    return [rating for rating in found if rating.entry in standings.entries]


def money_history(standings: Standings) -> dict[int, list[int]]:
    """Each entry's balance when it joined and after each of its games, as corrections now have them."""
    found = _cached("money", standings.season, lambda: _replay_money(standings.season))
    return {pk: found.get(pk, [entry.money]) for pk, entry in standings.entries.items()}


def money_to_date(standings: Standings) -> dict[int, list[int]]:
    """`money_history`, ending with the present balance of any team that was fined or paid after its last game."""
    season = standings.season
    paid = LedgerEntry.objects.filter(
        team__league_entries__season=season, kind__in=[LedgerEntry.Kind.FINE, LedgerEntry.Kind.AWARD]
    )
    last_paid = dict(paid.order_by("pk").values_list("team", "pk"))
    last_played: dict[int, int] = {}
    for blue, red, mark in season.circuit.results.filter(void=False).values_list("blue", "red", "ledger_mark"):
        last_played[blue] = last_played[red] = mark
    history = money_history(standings)
    for pk, entry in standings.entries.items():
        since = last_played.get(entry.team_id, entry.joined_mark)
        if last_paid.get(entry.team_id, 0) > since and history[pk][-1] != entry.money:
            history[pk] = [*history[pk], entry.money]
    return history


def linked_teams(season: Season) -> set[int]:
    """The season's teams, and every team whose money may have reached them through games elsewhere."""
    return linked_to({team for pair in season.entries.values_list("team", "former_teams") for team in pair if team})


def _cached(name: str, season: Season, work: Callable[[], T]) -> T:
    # The feed key keeps apart two databases that share a cache and reuse ids.
    key = f"league-{name}-{season.league.feed_key}-{version(season)}"
    return cast(T, cache.get_or_set(key, work, KEPT_SECONDS))


def _replay_money(season: Season) -> dict[int, list[int]]:
    start = Q(pk__lte=OuterRef("joined_mark")) | Q(kind=LedgerEntry.Kind.START)
    opening = LedgerEntry.objects.filter(start, team=OuterRef("team")).order_by("-pk").values("balance")[:1]
    entries = list(season.entries.annotate(opening=Subquery(opening)).values_list("pk", "team", "opening"))
    history = {team: [balance or 0] for _, team, balance in entries}
    linked = linked_teams(season)
    dealings = LedgerEntry.objects.filter(team__in=linked, result=None).only("team", "amount", "result")
    for game, balances in replay(dealings, Result.objects.filter(blue__in=linked)):
        if game and game.circuit_id == season.circuit_id and not game.void:
            for team in {game.blue_id, game.red_id} & history.keys():
                history[team].append(balances[team])
    return {pk: history[team] for pk, team, _ in entries}
