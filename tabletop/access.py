"""Who may open a sheet. Whoever may open one may also write on it, because the players often share a phone."""

from django.db.models import QuerySet

from core.refusals import Forbidden, Missing
from games.rules.basics import SIDES, Side
from leagues.access import Visitor, is_organiser, plays_for, visible_leagues
from leagues.models import Entry, Fixture
from tabletop.models import Sheet

NOT_YOURS = "Only its two players or an organiser can open this game's sheet."


def sheets() -> QuerySet[Sheet]:
    related = ("season__league", "season__circuit", "blue", "red")
    of_fixture = ("fixture__blue", "fixture__red", "fixture__result", "fixture__report", "fixture__round")
    return Sheet.objects.select_related(*related, *of_fixture)


def find_sheet(user: Visitor, code: str) -> Sheet:
    """With no league, the address is the key. A league's sheet is for its players and organisers."""
    sheet = sheets().filter(code=code).first() if code.isascii() and code.isalnum() else None
    league = sheet.season.league if sheet and sheet.season else None
    if sheet is None or (league and not league.open_to_all and not visible_leagues(user).filter(pk=league.pk).exists()):
        raise Missing("no_such_sheet", "There is no such sheet, or it is in a private league that you are not in.")
    if league and not (sides_of(user, sheet) or is_organiser(user, league)):
        raise Forbidden("not_your_game", NOT_YOURS)
    return sheet


def lock_sheet(user: Visitor, sheet: Sheet) -> Sheet:
    """The sheet as it stands, which nobody else can change until the transaction ends."""
    list(Sheet.objects.select_for_update(no_key=True).filter(pk=sheet.pk).values("pk"))
    return find_sheet(user, sheet.code)


def find_fixture(user: Visitor, pk: int) -> Fixture:
    fixtures = Fixture.objects.filter(season__league__in=visible_leagues(user))
    fixture = fixtures.select_related("season__league", "blue__team", "red__team").filter(pk=pk).first()
    if fixture is None:
        raise Missing("not_found", "There is no such fixture, or it is in a private league that you are not in.")
    if not (plays_for(user, fixture.blue) or plays_for(user, fixture.red) or is_organiser(user, fixture.season.league)):
        raise Forbidden("not_your_game", NOT_YOURS)
    return fixture


def find_opponent(user: Visitor, pk: int) -> Entry:
    entries = Entry.objects.filter(season__league__in=visible_leagues(user)).select_related("season__league", "team")
    if entry := entries.filter(pk=pk).first():
        return entry
    raise Missing("not_found", "There is no such team, or it is in a private league that you are not in.")


def sides_of(user: Visitor, sheet: Sheet) -> list[Side]:
    """The sides whose team is the user's."""
    teams = {side: sheet.team(side) for side in SIDES}
    return [side for side, team in teams.items() if user.pk and team and team.owner_id == user.pk]
