"""Results that no online match produced: games on paper and forfeits."""

from datetime import datetime

from accounts.models import User
from core.refusals import Conflict, Refusal
from leagues.maths.games import Game
from leagues.models import Entry, Fixture, Season
from leagues.queries.results import Meetings, check_played_at, reports_of
from leagues.services import rounds
from leagues.services.locking import organising, require_running, reread
from leagues.services.log import because, clean_reason, note, verdict
from teams.models import Result
from teams.services.results import record_result

MOST_KILLS = 9999
WINNER_IF_ABSENT = {"blue": "red", "red": "blue", "both": "neither"}


def record_paper_result(
    user: User,
    season: Season,
    blue: Entry,
    red: Entry,
    winner: str,
    *,
    blue_kills: int = 0,
    red_kills: int = 0,
    played_at: datetime | None = None,
    fixture: Fixture | None = None,
    log: bool = True,
) -> Result:
    """An organiser's entry of a game. Once there are rounds, it fills the pair's earliest unplayed fixture."""
    with organising(user, season):
        result = save_paper_result(season, blue, red, winner, blue_kills, red_kills, played_at, fixture)
        if log:
            note(season, user, f"Entered a paper result: {paper_sentence(season, result)}")
    return result


def forfeit(user: User, fixture: Fixture, absent: str, *, waive: bool = False, reason: str = "") -> Result:
    """`absent` is blue, red or both. It settles like a resignation unless the money is waived."""
    if absent not in WINNER_IF_ABSENT:
        raise Refusal("bad_forfeit", "Say who forfeits: blue, red or both.")
    season = fixture.season
    with organising(user, season):
        require_unplayed(season, fixture)
        result = save_forfeit(season, fixture, absent, waive)
        note(season, user, f"Recorded a forfeit. {forfeit_sentence(result)}{because(clean_reason(reason))}")
    return result


def call_off_fixture(user: User, fixture: Fixture, reason: str = "") -> None:
    """Strike a game from the schedule, with no points or money for either team."""
    season = fixture.season
    with organising(user, season):
        require_unplayed(season, fixture)
        if fixture.round and fixture.round.knockout:
            raise Refusal("needs_winner", "A knockout tie cannot be called off. Record a forfeit instead.")
        rounds.call_off([fixture])
        note(season, user, f"Called off {fixture}.{because(clean_reason(reason))}")


def require_unplayed(season: Season, fixture: Fixture) -> None:
    require_running(season)
    if not reread(fixture).unplayed:
        raise Conflict("not_to_play", f"{fixture} is not waiting to be played.")


def check_score(winner: str, blue_kills: int, red_kills: int) -> None:
    if winner not in ("blue", "red", "draw"):
        raise Refusal("bad_winner", "The winner must be blue, red or draw.")
    if not all(0 <= kills <= MOST_KILLS for kills in (blue_kills, red_kills)):
        raise Refusal("bad_kills", f"Kills must be a whole number from 0 to {MOST_KILLS:,}.")


def check_opponents(season: Season, blue: Entry, red: Entry) -> None:
    require_running(season)
    if blue == red:
        raise Refusal("same_team", f"{blue} cannot play itself.")
    playing = set(season.entrants().filter(pk__in=[blue.pk, red.pk]).values_list("pk", flat=True))
    for entry in (blue, red):
        if entry.pk not in playing:
            raise Refusal("not_playing", f"{entry} is not playing in this season.")


def fixture_for(season: Season, blue: Entry, red: Entry, chosen: Fixture | None = None) -> Fixture | None:
    """The fixture that a paper game between these two would settle, or None if the season needs none."""
    check_opponents(season, blue, red)
    if season.unscheduled and not chosen:
        return None
    waiting = season.fixtures.unplayed().between(blue, red).order_by("round__number", "pk")
    found = list((waiting.filter(pk=chosen.pk) if chosen else waiting).select_related("match"))
    if not found:
        raise Conflict("no_fixture", f"{blue} and {red} have no fixture left to play against each other.")
    fixture = min(found, key=lambda fixture: fixture.live)
    if fixture.live:
        raise Conflict("being_played", f"{fixture} is being played online.")
    return fixture


def save_paper_result(
    season: Season,
    blue: Entry,
    red: Entry,
    winner: str,
    blue_kills: int = 0,
    red_kills: int = 0,
    played_at: datetime | None = None,
    fixture: Fixture | None = None,
) -> Result:
    """For a caller that is already `changing` the season and has checked who is asking."""
    check_score(winner, blue_kills, red_kills)
    check_played_at(played_at)
    if fixture := fixture_for(season, blue, red, fixture):
        rounds.clear(fixture)
    else:
        Meetings(season).add(blue, red, winner)
        # Confirming a report of this very game would pay it again.
        for report in reports_of(season, [Game(blue.pk, red.pk, winner, blue_kills, red_kills)]):
            report.delete()
    # An entry read before the lock was taken may since have gone to a replacement.
    teams = {entry.pk: entry.team for entry in season.entrants().filter(pk__in=[blue.pk, red.pk])}
    result = record_result(
        teams[blue.pk],
        teams[red.pk],
        winner,
        kind=Result.Kind.PAPER,
        circuit=season.circuit,
        blue_kills=blue_kills,
        red_kills=red_kills,
        played_at=played_at,
    )
    if fixture:
        # The colours on the day are the ones that count.
        fixture.blue, fixture.red, fixture.result = blue, red, result
        fixture.save(update_fields=["blue", "red", "result"])
    return result


def save_forfeit(season: Season, fixture: Fixture, absent: str, waive: bool = False) -> Result:
    rounds.clear(fixture)
    blue, red = fixture.sides()
    fixture.result = result = record_result(
        blue.team,
        red.team,
        WINNER_IF_ABSENT[absent],
        kind=Result.Kind.FORFEIT,
        circuit=season.circuit,
        moves_money=not waive,
    )
    fixture.save(update_fields=["result"])
    return result


def paper_sentence(season: Season, result: Result) -> str:
    """What was recorded, with the round that it fills wherever the pair has more than one game."""
    words = verdict(result.blue.name, result.red.name, result.winner, result.blue_kills, result.red_kills)
    round = season.rounds.filter(fixtures__result=result).first()
    if round and season.format == Season.Format.DOUBLE_ROUND_ROBIN:
        return f"{words}. It fills their game in {round}."
    teams = [result.blue_id, result.red_id]
    if report := season.reports.filter(blue__team__in=teams, red__team__in=teams).first():
        return f"{words}. The report by {report.reporter} tells of a different game, so it is still waiting."
    return f"{words}."


def forfeit_sentence(result: Result) -> str:
    if result.winner == Result.Winner.NEITHER:
        return f"{result.blue} and {result.red} both forfeited."
    winner, loser = (result.blue, result.red) if result.winner == "blue" else (result.red, result.blue)
    return f"{loser} forfeited to {winner}{'' if result.moves_money else ', with the money waived'}."
