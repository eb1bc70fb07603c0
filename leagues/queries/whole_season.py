"""All that is needed to carry a season on in another league, with no ids and no secrets.

Rows name a team by its label, and any other row by its place in its list, counted from 1.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, Literal

from django.db.models import Q
from django.db.models.functions import Coalesce
from msgspec import Meta, Struct

from core.names import name_key
from core.spreadsheets.grid import INVISIBLE
from leagues.models import Entry, PointsAdjustment, Season
from leagues.queries.standings import gear_values
from leagues.queries.statistics import linked_teams
from teams.models import Equipment, LedgerEntry, Result, Team
from teams.queries.settlement import transfers

Count = Annotated[int, Meta(ge=0, le=10**9)]
Place = Annotated[int, Meta(ge=1, le=10**9)]
Kills = Annotated[int, Meta(ge=0, le=9999)]
Money = Annotated[int, Meta(ge=-(10**13), le=10**13)]


class Entrant(Struct, kw_only=True):
    # Its name, with a number after it if an earlier team of the season had the same one.
    label: str
    called: str = ""
    roster: str = ""
    status: Literal["pending", "active", "withdrawn", "annulled", "replaced"]
    seed: Count = 0
    # The team that now holds its place.
    replaced_by: str = ""
    founded_for_season: bool = False
    champion: bool = False
    gear_value: Count = 0


class Stage(Struct, kw_only=True):
    round: Annotated[str, Meta(max_length=40)]
    knockout: bool = False
    deadline: datetime | None = None


class Pairing(Struct, kw_only=True):
    round_number: Place | None = None
    slot: Count
    blue_side: str = ""
    red_side: str = ""
    bye: bool = False
    called_off: bool = False
    game_number: Place | None = None


class Played(Struct, kw_only=True):
    blue_side: str
    red_side: str
    verdict: Literal["blue", "red", "draw", "neither"]
    blue_kills: Kills = 0
    red_kills: Kills = 0
    forfeit: bool = False
    money_waived: bool = False
    void: bool = False
    losers_grant: Count = 0
    purse: Count = 0
    date: datetime


class Dealing(Struct, kw_only=True):
    """Money that no game of the season moved."""

    # How many games had been settled by then.
    after_game: Count
    account: str
    kind: Literal["start", "purchase", "return", "fine", "award", "correction"]
    amount: Money
    note: Annotated[str, Meta(max_length=500)] = ""
    date: datetime


class Gear(Struct, kw_only=True):
    owner: str
    weapon: str
    price_paid: Count
    returnable: bool = False
    # Each is a dealing's number. Gear that was bought before the season has none.
    bought_in: Place | None = None
    returned_in: Place | None = None


class Adjustment(Struct, kw_only=True):
    given_to: str
    points: Annotated[float, Meta(ge=-100, le=100)]
    reason: Annotated[str, Meta(max_length=200)]


class WholeSeason(Struct, kw_only=True):
    entrants: list[Entrant]
    rounds: list[Stage]
    pairings: list[Pairing]
    games: list[Played]
    dealings: list[Dealing]
    gear: list[Gear]
    adjustments: list[Adjustment]


def whole_season(season: Season) -> WholeSeason:
    entries = list(season.entries.select_related("team").prefetch_related("former_teams"))
    entrants = _entrants(season, entries)
    labels = {team: entrant.label for team, entrant in entrants.items()}
    places = {entry.pk: labels[entry.team_id] for entry in entries}
    books = _Books(season, entries, labels)
    rounds = list(season.rounds.all())
    adjustments = PointsAdjustment.objects.filter(entry__season=season)
    return WholeSeason(
        entrants=list(entrants.values()),
        rounds=[Stage(round=round.name, knockout=round.knockout, deadline=round.deadline) for round in rounds],
        pairings=list(_pairings(season, _numbers(rounds), places, _numbers(books.results))),
        games=[_played(result, labels) for result in books.results],
        dealings=books.dealings,
        gear=list(books.gear()),
        adjustments=[
            Adjustment(given_to=places[each.entry_id], points=each.points, reason=each.reason) for each in adjustments
        ],
    )


def _numbers(rows: list[Any]) -> dict[int, int]:
    return {row.pk: number for number, row in enumerate(rows, 1)}


def _entrants(season: Season, entries: list[Entry]) -> dict[int, Entrant]:
    """By team id, in seed order, and then those that were replaced."""
    gear, taken = gear_values(season), set[str]()

    def entrant(team: Team, name: str, **more: Any) -> Entrant:
        label, number = name, 1
        while (key := name_key(label.translate(INVISIBLE))) in taken:
            number += 1
            label = f"{name} ({number})"
        taken.add(key)
        return Entrant(label=label, called=name if number > 1 else "", roster=team.roster, **more)

    found = {
        entry.team_id: entrant(
            entry.team,
            entry.name,
            status=entry.status,
            seed=entry.seed,
            founded_for_season=entry.fresh,
            champion=entry.champion,
            gear_value=entry.final_gear if entry.has_left else gear.get(entry.team_id, 0),
        )
        for entry in entries
    }
    for entry in entries:
        for team in entry.former_teams.all():
            found[team.pk] = entrant(team, team.name, status="replaced", replaced_by=found[entry.team_id].label)
    return found


def _pairings(
    season: Season, rounds: dict[int, int], places: dict[int, str], games: dict[int, int]
) -> Iterator[Pairing]:
    # An online result counts a moment before it is copied to its fixture.
    fixtures = season.fixtures.values_list(
        "round", "slot", "blue", "red", "bye", "called_off", Coalesce("result", "match__result")
    )
    for round, slot, blue, red, bye, called_off, result in fixtures:
        yield Pairing(
            round_number=rounds.get(round),
            slot=slot,
            blue_side=places.get(blue, ""),
            red_side=places.get(red, ""),
            bye=bye,
            called_off=called_off,
            game_number=games.get(result),
        )


def _played(result: Result, labels: dict[int, str]) -> Played:
    winner: Any = result.winner
    return Played(
        blue_side=labels[result.blue_id],
        red_side=labels[result.red_id],
        verdict=winner,
        blue_kills=result.blue_kills,
        red_kills=result.red_kills,
        forfeit=result.kind == Result.Kind.FORFEIT,
        money_waived=not result.moves_money,
        void=result.void,
        losers_grant=result.losers_grant,
        purse=result.purse,
        date=result.played_at,
    )


class _Books:
    """The season's games and dealings in the order in which they were settled, as corrections now have them.

    Whatever a team gained or lost outside the season becomes one dealing, just before its next game or dealing.
    """

    def __init__(self, season: Season, entries: list[Entry], labels: dict[int, str]) -> None:
        self.circuit, self.labels = season.circuit_id, labels
        self.results: list[Result] = []
        self.dealings: list[Dealing] = []
        # For each team, when each of its own dealings was made and its number.
        self.made: dict[int, list[tuple[datetime, int]]] = defaultdict(list)
        # Each team's real balance, and the one that the games and dealings so far would give it.
        self.actual: dict[int, int] = defaultdict(int)
        self.carried: dict[int, int] = defaultdict(int)
        self.spans = {entry.team_id: (0 if entry.fresh else entry.joined_mark, entry.left_mark) for entry in entries}
        self.spans |= {team.pk: (0, entry.joined_mark) for entry in entries for team in entry.former_teams.all()}
        # For each team that is older than the season, the time of its last dealing before it joined.
        self.joined_at: dict[int, datetime] = {}
        self.latest = season.league.created_at
        self._replay(season)
        for entry in entries:
            self._bring_up_to(entry.team_id, entry.money, self.latest)

    def gear(self) -> Iterator[Gear]:
        for item in Equipment.objects.filter(team__in=self.labels).select_related("weapon"):
            made = self.made[item.team_id]
            # The shop writes its ledger row just after it stamps the gear.
            bought = next((number for when, number in made if when >= item.bought_at), None)
            returned = next((number for when, number in made if item.returned_at and when >= item.returned_at), None)
            joined = self.joined_at.get(item.team_id)
            if joined and item.returned_at and item.returned_at <= joined:
                continue
            earlier = joined and item.bought_at <= joined
            if earlier or bought:
                yield Gear(
                    owner=self.labels[item.team_id],
                    weapon=item.weapon.slug,
                    price_paid=item.price_paid,
                    returnable=item.returnable,
                    bought_in=None if earlier else bought,
                    returned_in=returned,
                )

    def _replay(self, season: Season) -> None:
        linked = linked_teams(season)
        # A result that was taken back has no place in the season, and can never count again.
        taken_back = set(season.acts.filter(taken_back=True, results__void=True).values_list("results", flat=True))
        results = Result.objects.filter(Q(blue__in=linked) | Q(circuit=season.circuit_id))
        events: dict[tuple[int, int], Result | LedgerEntry] = {(each.ledger_mark, each.pk): each for each in results}
        events |= {(row.pk, 0): row for row in LedgerEntry.objects.filter(team__in=linked, result=None)}
        for _, event in sorted(events.items()):
            if isinstance(event, LedgerEntry):
                self._deal(event)
                continue
            teams = (event.blue_id, event.red_id)
            own = event.circuit_id == season.circuit_id and all(team in self.labels for team in teams)
            if own and event.pk not in taken_back:
                self._settle(event)
            for transfer in transfers(event, self.actual):
                self.actual[transfer.team] += transfer.amount

    def _settle(self, result: Result) -> None:
        for team in (result.blue_id, result.red_id):
            self._bring_up_to(team, self.actual[team], self.latest)
        for transfer in transfers(result, self.carried):
            self.carried[transfer.team] += transfer.amount
        self.results.append(result)

    def _deal(self, row: LedgerEntry) -> None:
        team = row.team_id
        if team in self.spans:
            start, end = self.spans[team]
            if row.pk <= start:
                self.joined_at[team] = row.created_at
            elif (end is None or row.pk <= end) and not self._is_foreign(row):
                self.latest = row.created_at
                self._bring_up_to(team, self.actual[team], row.created_at)
                self._add(team, row.kind, row.amount, row.note, row.created_at)
                self.made[team].append((row.created_at, len(self.dealings)))
        self.actual[team] += row.amount

    def _is_foreign(self, row: LedgerEntry) -> bool:
        """Another league's fine or grant, whose reason may be private."""
        return row.kind in LedgerEntry.RULINGS and row.circuit_id != self.circuit

    def _bring_up_to(self, team: int, balance: int, when: datetime) -> None:
        if difference := balance - self.carried[team]:
            self._add(team, LedgerEntry.Kind.START.value, difference, "Brought from outside the season", when)

    def _add(self, team: int, kind: Any, amount: int, note: str, when: datetime) -> None:
        self.carried[team] += amount
        after = len(self.results)
        self.dealings.append(
            Dealing(after_game=after, account=self.labels[team], kind=kind, amount=amount, note=note, date=when)
        )
