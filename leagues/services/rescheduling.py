"""Making a season's fixtures and title follow a corrected result.

Games already played always stand. What has not begun follows the correction.
"""

from core.refusals import Conflict
from leagues.maths import bracket
from leagues.models import Fixture, Season
from leagues.queries.pairings import swiss_pairs
from leagues.queries.results import Meetings
from leagues.queries.standings import Standings
from leagues.services import knockout, rounds
from leagues.services.log import note
from leagues.services.membership import reopen_entries
from leagues.services.progress import crown, qualifiers, set_stage, title_sentence
from teams.models import Result

Stage = Season.Stage


def follow_correction(season: Season, result: Result, was_void: bool) -> None:
    fixture = season.fixtures.filter(result=result).select_related("round").first()
    in_bracket = bool(fixture and fixture.round and fixture.round.knockout)
    ties = list(season.fixtures.filter(round__knockout=True, called_off=False))
    table_is_history = season.format == Season.Format.KNOCKOUT or rounds.have_begun(ties)
    if was_void and not result.void and not fixture:
        _require_place(season, result)
    if fixture and result.void != was_void:
        if result.void:
            _order_replay(fixture, in_bracket or not (season.table_closed or table_is_history))
        else:
            _reinstate(fixture, in_bracket)
    if season.stage == Stage.KNOCKOUT and not in_bracket and not table_is_history:
        _redraw_if_needed(season, ties)


def follow_points(season: Season) -> None:
    ties = list(season.fixtures.filter(round__knockout=True, called_off=False))
    if season.stage == Stage.KNOCKOUT and not rounds.have_begun(ties):
        _redraw_if_needed(season, ties)
    if season.finished:
        revisit_title(season, played_out=False)


def pair_again(season: Season, result: Result) -> None:
    """Empty the Swiss round that was paired from a table with this result in it, if nobody has begun that round."""
    if season.format != Season.Format.SWISS or season.stage != Stage.TABLE:
        return
    latest = season.rounds.exclude(fixtures=None).last()
    if latest is None or latest.fixtures.filter(result=result).exists() or rounds.is_under_way(latest):
        return
    # Players who have sat down to their game are not moved to another table.
    if latest.fixtures.filter(blue_turned_up=True, red_turned_up=True).exists():
        return
    replay_due = season.fixtures.unplayed().exclude(round=latest).exists()
    paired = list(latest.fixtures.order_by("slot").values_list("blue", "red"))
    if replay_due or paired != swiss_pairs(Standings(season, unpaired=latest.pk), latest):
        rounds.unpair(latest)


def _require_place(season: Season, result: Result) -> None:
    """A void result with no fixture may count again only where nothing has been drawn in its stead."""
    if season.acts.filter(results=result, taken_back=True).exists():
        raise Conflict("taken_back", f"{result} was taken back. Enter it again if it should count.")
    if season.stage == Stage.ENTRIES:
        Meetings(season).check()
    elif season.format != Season.Format.OPEN:
        raise Conflict("redrawn", f"{result} has no place in the draw. Enter it again if it should count.")


def _order_replay(fixture: Fixture, replayable: bool) -> None:
    fixture.called_off = True
    fixture.save(update_fields=["called_off"])
    if fixture.round and replayable and (fixture.round.knockout or all(entry.active for entry in fixture.sides())):
        Fixture.objects.create(
            season=fixture.season, round=fixture.round, slot=fixture.slot, blue=fixture.blue, red=fixture.red
        )


def _reinstate(fixture: Fixture, in_bracket: bool) -> None:
    if fixture.round:
        since = fixture.round.fixtures.filter(slot=fixture.slot, pk__gt=fixture.pk).exclude(result__void=True)
        if rounds.have_begun(since):
            raise Conflict("replayed", f"{fixture} has been played again since. Void that game first.")
        if in_bracket and any({game.blue, game.red} != {fixture.blue, fixture.red} for game in since):
            raise Conflict("redrawn", f"{fixture} is no longer a tie in the bracket, so it cannot count again.")
        rounds.discard(since)
    fixture.called_off = False
    fixture.save(update_fields=["called_off"])


def _redraw_if_needed(season: Season, ties: list[Fixture]) -> None:
    """Play-offs that nobody has begun go back to the table, which draws them again once it is complete."""
    seeded = qualifiers(season)
    drawn = [(tie.blue_id, tie.red_id) for tie in ties if tie.round_id == ties[0].round_id]
    unfinished = season.fixtures.unplayed().filter(round__knockout=False).exists()
    ever_played = season.fixtures.filter(round__knockout=True, result__isnull=False).exists()
    if ever_played:
        rounds.call_off(season.fixtures.unplayed().filter(round__knockout=False))
    elif unfinished or len(seeded) < 2 or drawn != bracket.first_round(seeded):
        rounds.discard(ties)
        season.rounds.filter(knockout=True).delete()
        set_stage(season, Stage.TABLE)


def revisit_title(season: Season, played_out: bool) -> None:
    has_bracket = season.rounds.filter(knockout=True).exists()
    champions = set(season.entries.filter(champion=True))
    unsettled = not knockout.reconcile(season).decided if has_bracket else season.fixtures.unplayed().exists()
    if unsettled and played_out and reopen_entries(season):
        set_stage(season, Stage.KNOCKOUT if has_bracket else Stage.TABLE)
        note(season, None, f"{season} is open again, with a game to be played.")
    elif set(crowned := crown(season)) != champions:
        note(season, None, f"The title of {season} is reconsidered. {title_sentence(crowned)}")
