"""The pages that open a sheet, and the sheet's own page. Its script does the rest, through the API."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import SignedIn, require_login
from accounts.services.guests import player_for
from core.addresses import shared_origin
from core.forms import refusals_on
from core.pages import posted_number
from core.refusals import Forbidden, Missing
from games.forms.options import OptionsForm
from games.queries.art import drawn_art, uploaded_art
from games.queries.options import summarise_options
from games.rules.basics import SIDES
from leagues.access import find_in, find_league
from leagues.models import Season
from leagues.queries.round_boards import options_for
from tabletop.access import find_fixture, find_sheet
from tabletop.forms import SideForm
from tabletop.models import LONGEST_NOTE
from tabletop.queries.payloads import describe
from tabletop.queries.rules import games_with_sheets
from tabletop.queries.sheets import sheet_of, sheets_of
from tabletop.services.challenges import open_challenge_sheet
from tabletop.services.sheets import delete_sheet, open_fixture_sheet, open_sheet

RECENT_SHEETS = 20


def new(request: HttpRequest) -> HttpResponse:
    books = {book.slug: book for book in games_with_sheets()}
    book = books.get(request.GET.get("game") or next(iter(books), ""))
    if book is None:
        raise Missing("no_sheet", "There is no status sheet for such a game.")
    data = request.POST if request.method == "POST" else None
    options = OptionsForm(book.slug, request.user, data)
    sides = {side: SideForm(book, side, data) for side in SIDES}
    if all(form.is_valid() for form in (options, *sides.values())):
        with refusals_on(options):
            chosen = {str(side): form.cleaned_data for side, form in sides.items()}
            return redirect(open_sheet(player_for(request), book.slug, options.options, chosen))
    recent = sheets_of(request.user)[:RECENT_SHEETS] if request.user.is_authenticated else []
    context = {"books": books.values(), "book": book, "options": options, "sides": sides, "recent": recent}
    return render(request, "tabletop/new.html", context)


@require_login
def for_fixture(request: SignedIn, fixture: int) -> HttpResponse:
    found = find_fixture(request.user, fixture)
    if request.method == "POST":
        return redirect(open_fixture_sheet(request.user, found))
    if sheet := sheet_of(found):
        return redirect(sheet)
    league = found.season.league
    terms = summarise_options(league.game, options_for(found.season, found.round))
    context = {"fixture": found, "league": league, "terms": terms}
    return render(request, "tabletop/fixture.html", context)


@require_login
def challenge(request: SignedIn, pk: int) -> HttpResponse:
    league = find_league(request.user, pk)
    season = league.season
    if request.method == "POST":
        opponent = find_in(season.entries.all(), posted_number(request, "opponent"))
        return redirect(open_challenge_sheet(request.user, opponent))
    if season.format != Season.Format.OPEN or not season.unscheduled:
        return redirect(league)
    rivals = season.entrants().filter(team__computer="").exclude(team__owner=request.user)
    return render(request, "tabletop/challenge.html", {"league": league, "rivals": sorted(rivals, key=str)})


@require_safe
@never_cache
def status_sheet(request: HttpRequest, sheet: str) -> HttpResponse:
    try:
        found = find_sheet(request.user, sheet)
    except Forbidden:
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.get_full_path())
    origin, skin = shared_origin(request), static(f"skins/{found.game}/")
    context = {
        "sheet": found,
        "league": found.season.league if found.season else None,
        "longest_note": LONGEST_NOTE,
        "link": origin.url + found.get_absolute_url(),
        "reachable": origin.reachable,
        "skin": skin,
        "page": {
            "sheet": describe(found, request.user),
            "api": reverse("api-status-sheet", args=[found.code]),
            "skin": skin,
            "art": sorted(drawn_art(found.game)),
            "uploads": uploaded_art(found.game),
        },
    }
    return render(request, "tabletop/sheet.html", context)


@require_POST
@require_login
def delete(request: SignedIn) -> HttpResponse:
    sheet = find_sheet(request.user, request.POST.get("sheet", ""))
    delete_sheet(request.user, sheet)
    if sheet.season:
        messages.success(request, f"{sheet} is called off.")
        return redirect(sheet.season.league)
    messages.success(request, "The sheet is deleted.")
    return redirect("tabletop:new")
