"""Starting a season, ending it early, and opening the next."""

from datetime import datetime
from random import SystemRandom

from accounts.models import User
from core.refusals import Conflict, Refusal
from games.tables.current import current_tables
from leagues.maths.berger import round_robin
from leagues.maths.bracket import rounds_needed
from leagues.models import Entry, Fixture, League, Season
from leagues.queries.standings import Standings
from leagues.services import knockout, rounds
from leagues.services.deadlines import schedule
from leagues.services.entries import MOST_TEAMS, found_team, seat, set_seeds
from leagues.services.locking import organising, require_running
from leagues.services.log import note
from leagues.services.membership import is_free
from leagues.services.organisers import label_circuits
from leagues.services.progress import finish, pair_swiss_round, set_stage
from leagues.services.settings import MONEY, SEASON_SETTINGS
from teams.models import Circuit
from teams.services.create import check_name
from teams.services.ledger import lock_team

Format, Stage = Season.Format, Season.Stage
CARRYING = {
    "carry": "with last season's teams, their money and their gear",
    "reset": "with last season's teams starting afresh",
    "none": "with no teams yet",
}


def draw_lots(user: User, season: Season) -> None:
    order = list(season.entrants().values_list("pk", flat=True))
    SystemRandom().shuffle(order)
    set_seeds(user, season, order)


def start_season(user: User, season: Season, first_deadline: datetime | None = None) -> None:
    """Draw the fixtures in seed order. Entries still pending stay as reserves."""
    with organising(user, season):
        if season.stage != Stage.ENTRIES:
            raise Conflict("already_started", f"{season} has already started.")
        seeded = list(season.entrants().values_list("pk", flat=True))
        if not 2 <= len(seeded) <= MOST_TEAMS[season.format]:
            raise Refusal("bad_field", f"This format needs from 2 to {MOST_TEAMS[season.format]} teams.")
        season.reports.all().delete()
        if season.format == Format.KNOCKOUT:
            knockout.draw(season, seeded)
        elif season.format == Format.SWISS:
            _draw_swiss(season, len(seeded))
        else:
            _draw_round_robin(season, seeded)
        set_stage(season, Stage.KNOCKOUT if season.format == Format.KNOCKOUT else Stage.TABLE)
        deadline = schedule(season, season.rounds.earliest("number"), first_deadline, and_later=True)
        due = f" The first deadline is {season.league.local_time(deadline)}." if deadline else ""
        note(season, user, f"Started {season} with {len(seeded)} teams.{due}")


def end_stage(user: User, season: Season) -> None:
    """Call off what is unplayed. The table then leads to its play-offs or champion, while a bracket ends with none."""
    with organising(user, season):
        require_running(season)
        unplayed = list(season.fixtures.unplayed())
        left = f", calling off {len(unplayed)} unplayed {'game' if len(unplayed) == 1 else 'games'}" if unplayed else ""
        note(season, user, f"Ended {'the table' if season.stage == Stage.TABLE else season}{left}.")
        if season.stage == Stage.TABLE:
            rounds.call_off(unplayed)
            season.table_closed = True
            season.save(update_fields=["table_closed"])
        else:
            abandon(season)


def abandon(season: Season) -> None:
    """Finish a season as it stands, for a caller that is already `changing` it."""
    for fixture in season.fixtures.unplayed():
        rounds.clear(fixture)
    finish(season)


def open_next_season(user: User, league: League, teams: str = "reset") -> Season:
    """A season with the last one's settings, seeded by its table. `teams` is one of `CARRYING`."""
    if teams not in CARRYING:
        raise Refusal("bad_carry", f"Say what becomes of the teams: {', '.join(CARRYING)}.")
    last = league.season
    with organising(user, last):
        if not last.finished or league.season != last:
            raise Conflict("season_running", f"{league.season} has to end before the next can open.")
        circuit = Circuit.objects.create(
            tables=current_tables(league.game) if last.circuit.tables else None,
            **{key: getattr(last.circuit, key) for key in MONEY},
        )
        season = Season.objects.create(
            league=league,
            number=last.number + 1,
            circuit=circuit,
            stage=Stage.TABLE if last.format == Format.OPEN else Stage.ENTRIES,
            **{key: getattr(last, key) for key in SEASON_SETTINGS},
        )
        label_circuits(league)
        note(season, user, f"Opened {season} {CARRYING[teams]}.")
        standings = Standings(last)
        for line in standings.contenders() if teams != "none" else []:
            entry = standings.entries[line.entry]
            try:
                _bring(season, last, entry, fresh=teams == "reset")
            except Refusal as refusal:
                note(season, None, f"{entry} was not brought along. {refusal.detail}")
    return season


def _bring(season: Season, last: Season, entry: Entry, fresh: bool) -> None:
    team = lock_team(entry.team)
    if team.owner and not team.owner.is_active:
        raise Refusal("account_closed", "Its player has closed their account.")
    if fresh:
        team = found_team(season, team.name, team.roster, owner=team.owner, computer=team.computer, successor=True)
    elif is_free(team, last):
        check_name(team.name, season.circuit, team)
        team.circuit = season.circuit
        team.save(update_fields=["circuit"])
    else:
        raise Refusal("team_busy", "It is in another league or in a staked match.")
    seat(season, team, fresh=fresh)


def _draw_swiss(season: Season, teams: int) -> None:
    most = teams - 1 + teams % 2
    count = season.swiss_rounds or rounds_needed(teams)
    if count > most:
        raise Refusal("too_many_rounds", f"{teams} teams can play {most} Swiss rounds at most without a rematch.")
    first, *_ = rounds.add_rounds(season, [f"Round {number + 1}" for number in range(count)])
    if not pair_swiss_round(season, first):
        raise Refusal("no_pairing", "These teams have already met too often to be paired without a rematch.")


def _draw_round_robin(season: Season, seeded: list[int]) -> None:
    table = round_robin(seeded, cycles=2 if season.format == Format.DOUBLE_ROUND_ROBIN else 1)
    made = rounds.add_rounds(season, [f"Round {number + 1}" for number in range(len(table))])
    for round, pairs in zip(made, table, strict=True):
        rounds.add_fixtures(round, pairs)
    _adopt_earlier_results(season)


def _adopt_earlier_results(season: Season) -> None:
    """Games entered before the draw, as from a club's old spreadsheet, fill their fixtures."""
    places = Standings(season).places
    waiting: dict[frozenset[int | None], list[Fixture]] = {}
    for fixture in season.fixtures.unplayed():
        waiting.setdefault(frozenset((fixture.blue_id, fixture.red_id)), []).append(fixture)
    for result in season.circuit.results.filter(void=False):
        blue, red = places[result.blue_id], places[result.red_id]
        if pair := waiting.get(frozenset((blue, red))):
            fixture = next((fixture for fixture in pair if fixture.blue_id == blue), pair[0])
            pair.remove(fixture)
            season.fixtures.filter(result=result).delete()
            fixture.blue_id, fixture.red_id, fixture.result = blue, red, result
            fixture.save(update_fields=["blue", "red", "result"])
