"""Opening, reporting and deleting sheets."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from accounts.models import User
from accounts.queries.site import require_guests_allowed
from core.caps import check_cap
from core.names import clean_name
from core.rate_limits import limit
from core.refusals import Conflict, Forbidden, Refusal
from games.queries.options import require_board_shown, resolve_options
from games.rules.basics import SIDES, Json
from games.rules.gear import GearTables
from games.rules.registry import rulebook
from leagues.access import plays_for
from leagues.models import Fixture, Season
from leagues.services.locking import changing, reread
from leagues.services.reports import report_result
from leagues.services.results import fixture_for, record_paper_result, require_unplayed
from tabletop.access import find_fixture, lock_sheet, sides_of
from tabletop.models import Sheet, Tap
from tabletop.queries.gear import kit_loadout
from tabletop.queries.payloads import outline
from tabletop.queries.rules import Opened, sheet_class
from tabletop.queries.sheets import is_challenge, may_call_off, own_fixture, sheet_of, why_closed
from teams.models import LONGEST_NAME, tables_for


def open_sheet(user: User, game: str, options: Mapping[str, Any], sides: Mapping[str, Json]) -> Sheet:
    """A sheet with no league. Each of `sides` may give a `name` and, in a game with weapons, a `roster` and a `kit`."""
    _require_sheet(game)
    require_guests_allowed(user)
    sheet = Sheet(game=game, owner=user, options=resolve_options(game, options))
    require_board_shown(game, sheet.options)
    for side in SIDES:
        if name := sides.get(side, {}).get("name"):
            setattr(sheet, f"{side}_name", clean_name(name, "A side's name", LONGEST_NAME))
    if armoury := sheet.rulebook.armoury:
        tables = GearTables.of(tables_for(game, None))
        offered = {roster.slug: roster for roster in tables.rosters_on_offer}
        for side, usual in zip(SIDES, [*offered, *offered], strict=False):
            chosen = sides.get(side, {})
            roster = offered.get(chosen.get("roster") or usual)
            if roster is None:
                raise Refusal("no_such_roster", f"The roster must be one of: {', '.join(offered)}.")
            kit = chosen.get("kit") or next((kit.slug for kit in armoury.kits), "none")
            sheet.rosters[side] = roster.slug
            sheet.loadouts[side] = kit_loadout(sheet, roster, kit, tables)
    Opened(sheet).rules.start()
    check_cap("sheets", user.sheets.all())
    limit("create", user.pk)
    sheet.save()
    return sheet


def open_fixture_sheet(user: User, fixture: Fixture) -> Sheet:
    """The fixture's one sheet, made on the first call. It cannot be thrown away for new dice."""
    fixture = find_fixture(user, fixture.pk)
    season = fixture.season
    _require_sheet(season.league.game)
    with changing(season):
        sheet = sheet_of(reread(fixture)) or _new_fixture_sheet(fixture)
        # As with pressing Play, it says nothing for the opponent. The first step of play does that.
        for side, entry in zip(SIDES, fixture.sides(), strict=True):
            if plays_for(user, entry):
                season.fixtures.filter(pk=fixture.pk).update(**{f"{side}_turned_up": True})
    return sheet


def _new_fixture_sheet(fixture: Fixture) -> Sheet:
    season = fixture.season
    require_unplayed(season, fixture)
    blue, red = fixture.sides()
    fixture_for(season, blue, red, fixture)
    if blue.team.computer or red.team.computer:
        raise Refusal("computer_team", "The computer plays only online.")
    return Sheet.objects.create(game=season.league.game, season=season, fixture=fixture, blue=blue.team, red=red.team)


def report_sheet(user: User, sheet: Sheet, seq: int) -> None:
    """A player's report waits for the opponent. An organiser who did not play records the result at once."""
    season = sheet.season
    if season is None:
        raise Refusal("no_league", "This game is in no league, so there is nobody to report it to.")
    # The league is locked first, as everywhere else.
    with changing(season):
        sheet = lock_sheet(user, sheet)
        if closed := why_closed(sheet):
            raise Conflict("closed", closed)
        if sheet.taps.filter(seq__gt=seq, kind__in=[Tap.Kind.PLAY, Tap.Kind.UNDO]).exists():
            raise Conflict("stale", "The sheet has changed on another phone. Check the result, and report it again.")
        if not sheet.winner:
            raise Conflict("not_over", "The game is not over. Finish it on the sheet first.")
        fixture = own_fixture(sheet)
        assert fixture
        entries = {entry.team_id: entry for entry in reread(fixture).sides()}
        save = report_result if sides_of(user, sheet) else record_paper_result
        score: Json = {"blue_kills": sheet.blue_kills, "red_kills": sheet.red_kills, "fixture": fixture}
        save(user, season, entries[sheet.blue_id or 0], entries[sheet.red_id or 0], sheet.winner, **score)


def delete_sheet(user: User, sheet: Sheet) -> None:
    if sheet.season and is_challenge(sheet):
        _call_off(user, sheet.season, sheet)
    elif sheet.owner_id == user.pk:
        sheet.delete()
    else:
        raise Forbidden("not_your_sheet", "Only a sheet with no league can be deleted, and only by whoever opened it.")


def _call_off(user: User, season: Season, sheet: Sheet) -> None:
    """For a challenge to the wrong team. Its fixture goes with the sheet."""
    with changing(season):
        sheet = lock_sheet(user, sheet)
        if not may_call_off(sheet):
            raise Conflict("begun", "This game has begun, so only an organiser can call it off.")
        season.fixtures.filter(sheets=sheet).delete()
        sheet.delete()


def export_sheets(user: User) -> Json:
    notes = Tap.objects.filter(user=user, kind=Tap.Kind.NOTE, struck=False).select_related("sheet")
    return {
        "sheets": [outline(sheet) | {"log": [str(tap) for tap in sheet.taps.all()]} for sheet in user.sheets.all()],
        "notes": [{"sheet": note.sheet.code, "text": str(note), "at": note.created_at} for note in notes],
    }


@transaction.atomic
def forget_sheets(user: User) -> None:
    """For an account that is being deleted. A league's sheet stays, as its result does, without the player's notes."""
    user.sheets.all().delete()
    Tap.objects.filter(user=user, kind=Tap.Kind.NOTE).update(struck=True, events=[], action={})
    Tap.objects.filter(user=user).update(user=None, phone="")


def _require_sheet(game: str) -> None:
    book = rulebook(game)
    if sheet_class(game) is None:
        raise Refusal("no_sheet", f"{book.name} has no status sheet.")
