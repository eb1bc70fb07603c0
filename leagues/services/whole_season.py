"""Building a whole season in one that has no teams. It runs on a rehearsal's copy, where new ids follow one another."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection
from django.utils import timezone

from core.refusals import Refusal
from core.spreadsheets.faults import quoted
from games.models import Weapon
from games.rules.gear import GearTables
from leagues.models import Entry, Fixture, PointsAdjustment, Round, Season
from leagues.queries.whole_season import Dealing, Played, WholeSeason
from leagues.services.entries import MOST_TEAMS
from teams.models import Equipment, LedgerEntry, Result, Team, tables_for
from teams.queries.replay import ledger_mark
from teams.queries.settlement import transfers
from teams.services.bulk import insert_rows
from teams.services.create import check_name
from teams.services.ledger import new_entry
from teams.services.results import NOTES, add_to_records, save_totals

T = TypeVar("T")
Stage, Status = Season.Stage, Entry.Status
TICK = timedelta(microseconds=1)


def unsound(why: str) -> Refusal:
    return Refusal("bad_workbook", f"This workbook does not hold a sound season: {why}. Nothing was saved.")


def build_season(season: Season, whole: WholeSeason) -> None:
    """`season` already has its settings and its stage."""
    teams = _found_teams(season, whole)
    ledger = _Ledger(season, whole, teams)
    _hand_out_gear(season, whole, teams, ledger.dealt_at)
    entries = _seat(season, whole, teams, ledger.joined)
    fixtures = _draw(season, whole, entries, ledger.results)
    _check_games(season, whole, entries, fixtures)
    _check_rounds(season, fixtures)
    PointsAdjustment.objects.bulk_create(
        PointsAdjustment(entry=_named(entries, each.given_to), hundredths=round(each.points * 100), reason=each.reason)
        for each in whole.adjustments
    )


def _named(rows: Mapping[str, T], label: str) -> T:
    if label not in rows:
        raise unsound(f"{quoted(label)} is not among its entries")
    return rows[label]


def _numbered(rows: Sequence[T], number: int | None, what: str) -> T | None:
    if number and number > len(rows):
        raise unsound(f"it has no {what} number {number}")
    return rows[number - 1] if number else None


def _found_teams(season: Season, whole: WholeSeason) -> dict[str, Team]:
    game = season.league.game
    rosters = [""]
    if season.league.rulebook.armoury:
        rosters = [roster.slug for roster in GearTables.of(tables_for(game, season.circuit)).rosters]
    teams: dict[str, Team] = {}
    for entrant in whole.entrants:
        if entrant.label in teams:
            raise unsound(f"{quoted(entrant.label)} is entered twice")
        if entrant.roster not in rosters:
            detail = f"{entrant.label} plays the roster {quoted(entrant.roster)}, which this site does not have."
            raise Refusal("no_such_roster", f"{detail} Ask an admin to add it. Nothing was saved.")
        teams[entrant.label] = Team(
            name=check_name(entrant.called or entrant.label, None),
            game=game,
            roster=entrant.roster,
            on_paper=True,
            circuit=None if entrant.status == "replaced" else season.circuit,
        )
    Team.objects.bulk_create(teams.values())
    return teams


class _Ledger:
    """Settles the games and dealings afresh, in their order."""

    def __init__(self, season: Season, whole: WholeSeason, teams: dict[str, Team]) -> None:
        self.season, self.teams = season, teams
        self.by_id = {team.pk: team for team in teams.values()}
        self.first_mark = ledger_mark()
        self.results: list[Result] = []
        self.rows: list[LedgerEntry] = []
        self.dealt_at: list[datetime] = []
        # Each team's ledger mark once it has its starting money.
        self.joined: dict[int, int] = {}
        # Corrections tell by the time which gear a team had at a game, so each row must be later than the last.
        self.clock = datetime.min.replace(tzinfo=UTC)
        self.latest = timezone.now() - timedelta(seconds=1)
        for dealing in whole.dealings:
            if not len(self.results) <= dealing.after_game <= len(whole.games):
                raise unsound("its dealings are out of order")
            for game in whole.games[len(self.results) : dealing.after_game]:
                self._settle(game, dealing.date)
            self._deal(dealing)
        for game in whole.games[len(self.results) :]:
            self._settle(game, self.latest)
        self._save()

    def _deal(self, dealing: Dealing) -> None:
        team = _named(self.teams, dealing.account)
        self._post(team, dealing.kind, dealing.amount, dealing.note, None, dealing.date)
        self.dealt_at.append(self.clock)
        self.joined.setdefault(team.pk, self.first_mark + len(self.rows))

    def _settle(self, game: Played, not_after: datetime) -> None:
        blue, red = _named(self.teams, game.blue_side), _named(self.teams, game.red_side)
        result = Result(
            circuit=self.season.circuit,
            blue=blue,
            red=red,
            winner=game.verdict,
            kind=Result.Kind.FORFEIT if game.forfeit else Result.Kind.PAPER,
            blue_kills=game.blue_kills,
            red_kills=game.red_kills,
            moves_money=not game.money_waived,
            void=game.void,
            losers_grant=game.losers_grant,
            purse=game.purse,
            ledger_mark=self.first_mark + len(self.rows),
            played_at=game.date,
        )
        self.results.append(result)
        add_to_records(self.by_id, result, 1)
        for transfer in transfers(result, {blue.pk: blue.money, red.pk: red.money}):
            team, opponent = (blue, red) if transfer.team == blue.pk else (red, blue)
            note = NOTES[transfer.kind].format(opponent)
            self._post(team, transfer.kind.value, transfer.amount, note, result, min(game.date, not_after))

    def _post(self, team: Team, kind: str, amount: int, note: str, result: Result | None, when: datetime) -> None:
        self.clock = max(self.clock + TICK, min(when, self.latest))
        row = new_entry(team, kind, amount, note, result)
        row.created_at = self.clock
        if result is None and kind in LedgerEntry.RULINGS:
            # A replaced team is out of the circuit, but its fines were this league's.
            row.circuit = self.season.circuit
        self.rows.append(row)

    def _save(self) -> None:
        Result.objects.bulk_create(self.results)
        stored = connection.ops.adapt_datetimefield_value
        plain = attrgetter("team_id", "circuit_id", "kind", "amount", "balance", "note")
        rows = [(*plain(row), row.result and row.result.pk, stored(row.created_at)) for row in self.rows]
        # Not `bulk_create`, which would stamp each row with the present time.
        columns = ("team", "circuit", "kind", "amount", "balance", "note", "result", "created_at")
        insert_rows(LedgerEntry(), columns, rows)
        save_totals(self.by_id)


def _hand_out_gear(season: Season, whole: WholeSeason, teams: dict[str, Team], dealt_at: list[datetime]) -> None:
    weapons = dict(Weapon.objects.filter(game=season.league.game).values_list("slug", "pk"))
    before_all = dealt_at[0] if dealt_at else timezone.now()
    stored = connection.ops.adapt_datetimefield_value
    rows = []
    for item in whole.gear:
        if item.weapon not in weapons:
            detail = f"{item.owner} has the weapon {quoted(item.weapon)}, which this site does not have."
            raise Refusal("no_such_weapon", f"{detail} Ask an admin to add it. Nothing was saved.")
        bought = _numbered(dealt_at, item.bought_in, "dealing") or before_all
        returned = _numbered(dealt_at, item.returned_in, "dealing")
        team = _named(teams, item.owner)
        rows.append((team.pk, weapons[item.weapon], item.price_paid, item.returnable, stored(bought), stored(returned)))
    insert_rows(Equipment(), ("team", "weapon", "price_paid", "returnable", "bought_at", "returned_at"), rows)


def _seat(season: Season, whole: WholeSeason, teams: dict[str, Team], joined: dict[int, int]) -> dict[str, Entry]:
    mark = ledger_mark()
    entries = {}
    for entrant in whole.entrants:
        if entrant.status == "replaced":
            continue
        team = teams[entrant.label]
        entry = entries[entrant.label] = Entry(
            season=season,
            team=team,
            status=entrant.status,
            seed=entrant.seed,
            fresh=entrant.founded_for_season,
            champion=entrant.champion and season.finished,
            joined_mark=joined.get(team.pk, mark),
        )
        if season.finished or entrant.status in (Status.WITHDRAWN, Status.ANNULLED):
            entry.left_mark, entry.final_name = mark, team.name
            entry.final_money, entry.final_gear = team.money, entrant.gear_value
    if len(entries) > MOST_TEAMS[Season.Format.OPEN]:
        raise unsound("it has more teams than a season can hold")
    Entry.objects.bulk_create(entries.values())
    former: Any = Entry.former_teams.through
    former.objects.bulk_create(
        former(entry=_named(entries, entrant.replaced_by), team=teams[entrant.label])
        for entrant in whole.entrants
        if entrant.status == "replaced"
    )
    return entries


def _draw(season: Season, whole: WholeSeason, entries: dict[str, Entry], results: list[Result]) -> list[Fixture]:
    rounds = [
        Round(season=season, number=number, name=stage.round, knockout=stage.knockout, deadline=stage.deadline)
        for number, stage in enumerate(whole.rounds, 1)
    ]
    for round in rounds:
        round.deadline_fired = round.overdue
    Round.objects.bulk_create(rounds)
    filled = [pairing.game_number for pairing in whole.pairings if pairing.game_number]
    if len(set(filled)) < len(filled):
        raise unsound("one game fills two fixtures")
    return Fixture.objects.bulk_create(
        Fixture(
            season=season,
            round=_numbered(rounds, pairing.round_number, "round"),
            slot=pairing.slot,
            blue=_named(entries, pairing.blue_side) if pairing.blue_side else None,
            red=_named(entries, pairing.red_side) if pairing.red_side else None,
            bye=pairing.bye,
            called_off=pairing.called_off,
            result=_numbered(results, pairing.game_number, "game"),
        )
        for pairing in whole.pairings
    )


def _check_games(season: Season, whole: WholeSeason, entries: dict[str, Entry], fixtures: list[Fixture]) -> None:
    places = {
        each.label: entries[each.replaced_by or each.label] for each in whole.entrants if each.status == "replaced"
    }
    places |= entries
    for number, game in enumerate(whole.games, 1):
        sides = {places[game.blue_side], places[game.red_side]}
        if not game.void and (len(sides) < 2 or any(entry.status == Status.PENDING for entry in sides)):
            raise unsound(f"game {number} is not between two teams of the table")
    for number, (pairing, fixture) in enumerate(zip(whole.pairings, fixtures, strict=True), 1):
        seated = [entry for entry in (fixture.blue, fixture.red) if entry]
        in_bracket = fixture.round and fixture.round.knockout
        sound = len(set(seated)) == len(seated) and all(entry.status != Status.PENDING for entry in seated)
        if not sound or not (in_bracket or (fixture.blue and (fixture.red or fixture.bye))):
            raise unsound(f"fixture {number} is not between two teams of the table")
        played = _numbered(whole.games, pairing.game_number, "game")
        if played and {places[played.blue_side], places[played.red_side]} != set(seated):
            raise unsound(f"fixture {number} and its game are between different teams")
    playing = Counter(entry.status for entry in entries.values())[Status.ACTIVE]
    if season.stage != Stage.ENTRIES and playing > MOST_TEAMS[season.format]:
        raise unsound("it has more teams than its format holds")


def _check_rounds(season: Season, fixtures: list[Fixture]) -> None:
    slots: dict[int | None, set[int]] = defaultdict(set)
    for fixture in fixtures:
        if not fixture.called_off:
            slots[fixture.round_id].add(fixture.slot)
    bracket = list(season.rounds.filter(knockout=True).values_list("pk", flat=True))
    for left, round in enumerate(reversed(bracket)):
        if len(slots[round]) != 2**left or max(slots[round]) != 2**left - 1:
            raise unsound("its bracket has ties missing")
    if not season.finished and bool(bracket) != (season.stage == Stage.KNOCKOUT):
        raise unsound("its bracket does not fit its stage")
    if season.stage == Stage.ENTRIES and season.rounds.exists():
        raise unsound("it has rounds, though it has not started")
