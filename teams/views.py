"""A team's pages. Anyone may read its sheet, and only whoever manages it may open the rest."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Q
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, signed_in
from accounts.form_errors import refusals_on
from accounts.rate_limits import limit
from accounts.refusals import Refusal
from games.rules.gear import GearTables
from teams import shop
from teams.access import may_manage, require_manager
from teams.forms import LoadoutForm, NameForm, NewTeamForm, PurchaseForm, ReturnForm
from teams.founding import create_team, rename_team
from teams.ledger import dollars
from teams.loadouts import Locker, save_loadout
from teams.models import Team
from teams.shelves import kit_offers, piles, shelves

TEAMS_PER_PAGE = 24
LEDGER_ROWS_PER_PAGE = 15


def team_list(request: HttpRequest) -> HttpResponse:
    teams = Team.objects.none()
    if request.user.is_authenticated:
        kept = Q(on_paper=True, circuit__in=request.user.kept_circuits.all())
        teams = (
            Team.objects.filter(Q(owner=request.user) | kept, computer="")
            .select_related("circuit")
            .defer("circuit__tables")
            .annotate(weapons=Count("equipment", filter=Q(equipment__returned_at=None)))
            .order_by("on_paper", "-pk")
        )
    page = Paginator(teams, TEAMS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "teams/list.html", {"page": page})


@signed_in
def new(request: SignedIn) -> HttpResponse:
    form = NewTeamForm(request.POST or None, game=request.GET.get("game", ""))
    if form.is_valid():
        army = form.armies[form.cleaned_data["army"]]
        with refusals_on(form, "name"):
            limit("create", request.user.pk)
            team = create_team(request.user, form.cleaned_data["name"], army.book.slug, army.roster_slug)
            if army.book.armoury:
                return redirect(reverse("teams:shop", args=[team.pk], query=_way_back(request)))
            return redirect(_way_back(request).get("next", team))
    return render(request, "teams/new.html", {"form": form})


def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    team = _team(pk)
    context: dict[str, Any] = {"team": team, "manages": may_manage(request.user, team)}
    if team.rulebook.armoury:
        tables = team.gear_tables()
        ledger = Paginator(team.ledger.order_by("-pk"), LEDGER_ROWS_PER_PAGE).get_page(request.GET.get("ledger"))
        context |= {"loadout": _loadout_form(team, tables), "piles": piles(team, tables), "ledger": ledger}
    return render(request, "teams/sheet.html", context)


@signed_in
def rename(request: SignedIn, pk: int) -> HttpResponse:
    team = _managed_team(request, pk)
    form = NameForm(request.POST or None, initial={"name": team.name})
    if form.is_valid():
        with refusals_on(form, "name"):
            rename_team(request.user, team, form.cleaned_data["name"])
            return redirect(team)
    return render(request, "teams/rename.html", {"team": team, "form": form})


@never_cache
@signed_in
def shop_front(request: SignedIn, pk: int) -> HttpResponse:
    team = _managed_team(request, pk)
    armoury = shop.armoury_of(team)
    tables = team.gear_tables()
    owned = piles(team, tables)
    context = {
        "team": team,
        "manages": True,
        "piles": owned,
        "shelves": shelves(team, tables, owned),
        "kits": kit_offers(team, tables),
        "refund": sum(item.price_paid for pile in owned for item in pile.items if item.returnable),
        "first_visit": not (team.wins or team.draws or team.losses),
        "losers_grant": (team.circuit or armoury).losers_grant,
        "way_back": _way_back(request).get("next"),
    }
    return render(request, "teams/shop.html", context)


@require_POST
@signed_in
def buy(request: SignedIn, pk: int) -> HttpResponse:
    team = _team(pk)
    order = _read(PurchaseForm(request.POST))
    if order["kit"]:
        bought = f"{len(shop.buy_kit(request.user, team, order['kit'], order['price']))} weapons"
    else:
        bought = str(shop.buy(request.user, team, order["weapon"], order["price"]))
    return _back_to_shop(request, team, f"Bought: {bought}, for {dollars(order['price'])}.")


@require_POST
@signed_in
@transaction.atomic
def give_back(request: SignedIn, pk: int) -> HttpResponse:
    team = _managed_team(request, pk)
    item = _read(ReturnForm(request.POST))["item"]
    chosen = [item] if item is not None else team.owned().filter(returnable=True).values_list("pk", flat=True)
    returned = [shop.give_back(request.user, team, each) for each in chosen]
    what = returned[0] if len(returned) == 1 else f"{len(returned)} weapons"
    return _back_to_shop(request, team, f"Returned: {what}, for {dollars(sum(each.price_paid for each in returned))}.")


@signed_in
def loadout(request: SignedIn, pk: int) -> HttpResponse:
    team = _managed_team(request, pk)
    form = _loadout_form(team, team.gear_tables(), request.POST if request.method == "POST" else None)
    if form.is_valid():
        save_loadout(request.user, team, form.carried)
        messages.success(request, "The loadout is saved for the team’s next match.")
        return redirect(team)
    return render(request, "teams/loadout.html", {"team": team, "manages": True, "loadout": form})


def _team(pk: int) -> Team:
    return get_object_or_404(Team.objects.select_related("owner", "circuit"), pk=pk)


def _managed_team(request: SignedIn, pk: int) -> Team:
    team = _team(pk)
    require_manager(request.user, team)
    return team


def _loadout_form(team: Team, tables: GearTables, data: Any = None) -> LoadoutForm:
    return LoadoutForm(Locker(team, tables, team.circuit.gear_cap if team.circuit else None), data)


def _read(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refusal("malformed", "The shop could not read that order. Reload the page and try again.")
    return form.cleaned_data


def _way_back(request: HttpRequest) -> dict[str, str]:
    """The page that sent the player here, such as an invitation, as a query to pass along."""
    page = request.GET.get("next", "")
    return {"next": page} if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else {}


def _back_to_shop(request: HttpRequest, team: Team, receipt: str) -> HttpResponse:
    messages.success(request, f"{receipt} {team.name} has {dollars(team.money)}.")
    return redirect(reverse("teams:shop", args=[team.pk], query=_way_back(request)))
