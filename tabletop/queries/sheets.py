"""Whose a sheet is, and where it stands on its way to being a result. That is all read from its fixture."""

from django.db.models import F, Q, QuerySet

from accounts.models import User
from games.rules.basics import Json
from leagues.access import Visitor, visible_leagues
from leagues.models import Fixture
from tabletop.models import Sheet, Tap
from teams.access import owns
from teams.models import Result, Team


def sheets_of(user: User) -> QuerySet[Sheet]:
    """Those that the user opened with no league, and those of their teams in leagues that they can still see."""
    played = (Q(blue__owner=user) | Q(red__owner=user)) & Q(season__league__in=visible_leagues(user))
    return Sheet.objects.filter(Q(owner=user) | played).select_related("blue", "red", "season__league")


def sheet_of(fixture: Fixture) -> Sheet | None:
    teams = [entry.team_id for entry in (fixture.blue, fixture.red) if entry]
    return fixture.sheets.filter(blue__in=teams, red__in=teams).first()


def own_fixture(sheet: Sheet) -> Fixture | None:
    """The sheet's fixture, unless an organiser has since removed it or given it to other teams."""
    fixture = sheet.fixture
    if fixture is None or fixture.blue is None or fixture.red is None:
        return None
    return fixture if {fixture.blue.team_id, fixture.red.team_id} == {sheet.blue_id, sheet.red_id} else None


def why_closed(sheet: Sheet) -> str | None:
    """Why nothing may be played on the sheet now."""
    if sheet.season is None:
        return None
    fixture = own_fixture(sheet)
    if fixture is None:
        return "The pairings have changed, so this game is no longer to be played."
    if fixture.result:
        return _verdict_on(sheet, fixture.result)
    if not fixture.unplayed or sheet.season.finished:
        return "This game is no longer to be played."
    if fixture.live or fixture.outcome:
        return "This game is being played online."
    if hasattr(fixture, "report"):
        return "This game has been reported. To change the sheet, take the report back first."
    return None


def is_challenge(sheet: Sheet) -> bool:
    """Whether its players chose to play it, in an open season."""
    fixture = own_fixture(sheet)
    return fixture is not None and fixture.round_id is None


def may_call_off(sheet: Sheet) -> bool:
    """Even an undone step counts as play, or a player could throw away dice that they had seen."""
    if not is_challenge(sheet) or why_closed(sheet) or (sheet.fixture and sheet.fixture.match_id):
        return False
    return not sheet.taps.filter(kind=Tap.Kind.PLAY).exists()


def counted_sheets(team: Team) -> QuerySet[Sheet]:
    """The team's sheets whose league result stands, and says what the sheet says."""
    return _agreeing(Sheet.objects.filter(Q(blue=team) | Q(red=team)))


def tallies_at_the_table(team: Team, visitor: Visitor) -> list[list[Json]]:
    """What the team's counters did in each game that counts, less those of leagues that the visitor cannot see."""
    sheets = counted_sheets(team).order_by("pk")
    if not owns(visitor, team):
        sheets = sheets.filter(season__league__in=visible_leagues(visitor))
    return [
        [piece for piece in pieces if piece["side"] == ("blue" if blue == team.pk else "red")]
        for blue, pieces in sheets.values_list("blue", "pieces")
    ]


def _agreeing(sheets: QuerySet[Sheet]) -> QuerySet[Sheet]:
    fields = ("blue", "red", "winner", "blue_kills", "red_kills")
    same = {f"fixture__result__{field}": F(field) for field in fields}
    return sheets.filter(fixture__result__void=False, fixture__result__kind=Result.Kind.PAPER, **same)


def _verdict_on(sheet: Sheet, result: Result) -> str:
    if result.void:
        return "An organiser has voided this game, so it no longer counts."
    if _agreeing(Sheet.objects.filter(pk=sheet.pk)).exists():
        return "The result is confirmed, and counts in the league and in both teams' career totals."
    return "The league's result for this game differs from this sheet, so the sheet adds nothing to career totals."
