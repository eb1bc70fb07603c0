"""Opening the next season. Its field is worked out before the lock is taken, and written in a few queries."""

from typing import NamedTuple

from django.db.models import ProtectedError

from accounts.models import User
from core.names import name_key
from core.refusals import Conflict, Refusal
from games.rules.gear import GearTables
from games.tables.current import current_tables
from leagues.access import require_organiser
from leagues.models import Entry, League, Season
from leagues.queries.standings import Standings
from leagues.services.locking import organising
from leagues.services.log import note
from leagues.services.organisers import label_circuits
from leagues.services.restoring import too_late
from leagues.services.settings import MONEY, SEASON_SETTINGS
from teams.models import Circuit, Team, tables_for
from teams.queries.replay import ledger_mark
from teams.services.bulk import insert_rows
from teams.services.create import create_successors

CARRYING = {
    "carry": "with last season's teams, their money and their gear",
    "reset": "with last season's teams starting afresh",
    "none": "with no teams yet",
}
# The log names this many of the teams that stay behind, and counts the rest.
MOST_NAMED = 50


class FinalOrder(NamedTuple):
    """A season's teams as they finished, and then its reserves. It holds until the season's log grows."""

    teams: list[int]
    reserves: list[int]
    last_line: int | None


class Candidate(NamedTuple):
    pk: int
    name: str
    roster: str
    circuit: int | None
    at_stake: bool
    # None for a team with no player.
    player_active: bool | None
    archived: bool
    hidden: bool


def final_order(season: Season) -> FinalOrder:
    last_line, standings = _last_line(season), Standings(season)
    teams = [standings.entries[line.entry].team_id for line in standings.contenders()]
    reserves = season.entries.filter(status=Entry.Status.PENDING).values_list("team", flat=True)
    return FinalOrder(teams, list(reserves), last_line)


def open_next_season(user: User, league: League, teams: str = "reset", order: FinalOrder | None = None) -> Season:
    """A season with the last one's settings, seeded by its table. `teams` is one of `CARRYING`.

    A caller that will hold the lock around this works out the `order` beforehand.
    """
    if teams not in CARRYING:
        raise Refusal("bad_carry", f"Say what becomes of the teams: {', '.join(CARRYING)}.")
    require_organiser(user, league)
    last = league.season
    order = order or final_order(last)
    with organising(user, last):
        if not last.finished or league.season != last:
            raise Conflict("season_running", f"{league.season} has to end before the next can open.")
        circuit = Circuit.objects.create(
            tables=current_tables(league.game) if last.circuit.tables else None,
            own_edits=last.circuit.own_edits,
            **{key: getattr(last.circuit, key) for key in MONEY},
        )
        season = Season.objects.create(
            league=league,
            number=last.number + 1,
            circuit=circuit,
            stage=Season.Stage.TABLE if last.format == Season.Format.OPEN else Season.Stage.ENTRIES,
            **{key: getattr(last, key) for key in SEASON_SETTINGS},
        )
        label_circuits(league)
        note(season, user, f"Opened {season} {CARRYING[teams]}.")
        if teams != "none":
            _bring(season, last, order if order.last_line == _last_line(last) else final_order(last), teams == "reset")
    return season


def close_again(season: Season, last: Season, last_entry: int) -> None:
    """Take back the opening of `season`, for a caller that is `changing` the one before. Later ids are newcomers."""
    if season.circuit.results.exists() or season.circuit.matches.exists():
        raise too_late(f"a game of {season} has been played or set up")
    if newcomer := season.entries.filter(pk__gt=last_entry).first():
        raise too_late(f"{newcomer} has entered {season} since")
    if later := season.acts.filter(taken_back=False).first():
        raise too_late(f"{season} has been changed since. First take back “{later}”")
    members = Team.objects.filter(circuit=season.circuit_id)
    carried = members.filter(pk__in=last.entries.values("team"))
    carried.filter(owner=None).update(circuit=last.circuit_id)
    carried.update(circuit=None)
    # A ledger is never deleted, so the teams that were founded for the season stay, but in nobody's hands.
    members.update(circuit=None, owner=None)
    circuit = season.circuit
    try:
        for rows in (season.log.all(), season.entries.all()):
            rows.delete()
        season.delete()
    except ProtectedError:
        raise too_late(f"{season} has been changed since") from None
    circuit.delete()


def _last_line(season: Season) -> int | None:
    return season.log.values_list("pk", flat=True).first()


def _bring(season: Season, last: Season, order: FinalOrder, fresh: bool) -> None:
    coming = _who_can_come(season, last, [*order.teams, *order.reserves], fresh)
    if fresh:
        teams = create_successors(season.circuit, season.league.game, coming)
    else:
        teams = coming
        Team.objects.filter(pk__in=coming).update(circuit=season.circuit)
    reserves = set(order.reserves)
    rows = [
        (team, seed, "pending" if old in reserves else "active")
        for seed, (old, team) in enumerate(zip(coming, teams, strict=True), 1)
    ]
    insert_rows(Entry(season=season, fresh=fresh, joined_mark=ledger_mark()), ("team", "seed", "status"), rows)


def _who_can_come(season: Season, last: Season, teams: list[int], fresh: bool) -> list[int]:
    """The log says why each of the others cannot."""
    held = Team.objects.select_for_update(no_key=True, of=["self"]).filter(pk__in=last.entries.values("team"))
    rows = held.values_list("pk", "name", "roster", "circuit", "at_stake", "owner__is_active", "archived", "hidden")
    candidates = {row[0]: Candidate(*row) for row in rows}
    rosters = {roster.slug for roster in GearTables.of(tables_for(season.league.game, season.circuit)).rosters}
    coming: dict[str, int] = {}
    left_behind = []
    for team in (candidates[pk] for pk in teams):
        key = name_key(team.name)
        if team.player_active is False:
            why = "Its player has closed their account."
        elif team.hidden:
            why = "It has been hidden or deleted."
        elif team.archived and not fresh:
            why = "Its player has archived it."
        elif not fresh and (team.at_stake or team.circuit not in (None, last.circuit_id)):
            why = "It is in another league or in a staked match."
        elif fresh and team.roster and team.roster not in rosters:
            why = "Its roster is no longer in the game’s tables."
        elif key in coming:
            why = "Another team now has the same name."
        else:
            coming[key] = team.pk
            continue
        left_behind.append(f"{team.name} was not brought along. {why}")
    for sentence in left_behind[:MOST_NAMED]:
        note(season, None, sentence)
    if len(left_behind) > MOST_NAMED:
        note(season, None, f"{len(left_behind) - MOST_NAMED:,} more teams were not brought along.")
    return list(coming.values())
