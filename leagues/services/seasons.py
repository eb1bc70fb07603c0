"""Starting a season, and ending it early."""

from datetime import datetime
from random import Random

from django.utils.crypto import salted_hmac

from accounts.models import User
from core.refusals import Conflict, Refusal
from leagues.maths.berger import round_robin
from leagues.maths.bracket import rounds_needed
from leagues.models import Fixture, Season
from leagues.queries.moments import moment_of
from leagues.queries.results import Meetings
from leagues.queries.standings import Standings
from leagues.services import knockout, rounds
from leagues.services.deadlines import schedule
from leagues.services.entries import MOST_TEAMS, set_seeds
from leagues.services.locking import organising, require_running
from leagues.services.log import note
from leagues.services.next_season import open_next_season
from leagues.services.progress import finish, pair_swiss_round, set_stage
from teams.models import Result

__all__ = ["abandon", "draw_lots", "end_stage", "open_next_season", "start_season"]

Format, Stage = Season.Format, Season.Stage


def draw_lots(user: User, season: Season) -> None:
    """The lots depend on the site's secret and the season's moment, so a preview shows the very ones that are drawn."""
    order = list(season.entrants().values_list("pk", flat=True))
    Random(salted_hmac("lots", f"{season.pk} {moment_of(season)}", algorithm="sha256").digest()).shuffle(order)
    set_seeds(user, season, order)


def start_season(user: User, season: Season, first_deadline: datetime | None = None) -> None:
    """Draw the fixtures in seed order. Entries still pending stay as reserves."""
    with organising(user, season):
        if season.stage != Stage.ENTRIES:
            raise Conflict("already_started", f"{season} has already started.")
        seeded = list(season.entrants().values_list("pk", flat=True))
        if not 2 <= len(seeded) <= MOST_TEAMS[season.format]:
            raise Refusal("bad_field", f"This format needs from 2 to {MOST_TEAMS[season.format]} teams.")
        Meetings(season).check()
        season.reports.all().delete()
        if season.format == Format.KNOCKOUT:
            _draw_knockout(season, seeded)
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
    _adopt(season, list(season.circuit.results.filter(void=False)))


def _draw_knockout(season: Season, seeded: list[int]) -> None:
    knockout.draw(season, seeded)
    earlier = list(season.circuit.results.filter(void=False))
    while earlier:
        # Each tie that is filled may seat the next.
        knockout.reconcile(season)
        left = _adopt(season, earlier)
        if left == earlier:
            advice = "Void it, or change the seeding so that the two meet."
            raise Conflict("not_in_draw", f"{left[0]} has been played, but this draw has no such tie. {advice}")
        earlier = left


def _adopt(season: Season, results: list[Result]) -> list[Result]:
    """Games entered before the draw fill their pair's earliest fixtures. Returns those that found none."""
    standings = Standings(season)
    waiting: dict[frozenset[int | None], list[Fixture]] = {}
    for fixture in season.fixtures.unplayed().exclude(round=None):
        waiting.setdefault(frozenset((fixture.blue_id, fixture.red_id)), []).append(fixture)
    left = []
    for result in results:
        blue, red = standings.places[result.blue_id], standings.places[result.red_id]
        if pair := waiting.get(frozenset((blue, red))):
            fixture = pair.pop(0)
            season.fixtures.filter(result=result).delete()
            fixture.blue_id, fixture.red_id, fixture.result = blue, red, result
            fixture.save(update_fields=["blue", "red", "result"])
        elif standings.entries[blue].active and standings.entries[red].active:
            left.append(result)
    return left
