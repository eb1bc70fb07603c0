"""A team's shop, which only whoever manages the team may open."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.money import dollars
from core.pages import way_back
from core.refusals import Refusal
from teams.access import managed_team
from teams.forms import PurchaseForm, ReturnForm
from teams.models import Team
from teams.queries.shop import armoury_of, kit_offers, piles, shelves
from teams.services import shop


@never_cache
@require_login
def shop_front(request: SignedIn, pk: int) -> HttpResponse:
    team = managed_team(request, pk)
    armoury = armoury_of(team)
    tables = team.gear_tables()
    owned = piles(team, tables)
    context = {
        "team": team,
        "manages": True,
        "piles": owned,
        "shelves": shelves(team, tables, owned),
        "kits": kit_offers(team, tables),
        "refund": sum(item.price_paid for pile in owned for item in pile.to_return),
        "first_visit": not (team.wins or team.draws or team.losses),
        "losers_grant": (team.circuit or armoury).losers_grant,
        "way_back": way_back(request).get("next"),
    }
    return render(request, "teams/shop.html", context)


@require_POST
@require_login
def buy(request: SignedIn, pk: int) -> HttpResponse:
    team = managed_team(request, pk)
    order = _read(PurchaseForm(request.POST))
    if order["kit"]:
        bought = f"{len(shop.buy_kit(request.user, team, order['kit'], order['price']))} weapons"
    else:
        bought = str(shop.buy(request.user, team, order["weapon"], order["price"]))
    return _back_to_shop(request, team, f"Bought: {bought}, for {dollars(order['price'])}.")


@require_POST
@require_login
@transaction.atomic
def give_back(request: SignedIn, pk: int) -> HttpResponse:
    team = managed_team(request, pk)
    item = _read(ReturnForm(request.POST))["item"]
    returnable = (each.pk for pile in piles(team, team.gear_tables()) for each in pile.to_return)
    chosen = [item] if item is not None else sorted(returnable)
    returned = [shop.give_back(request.user, team, each) for each in chosen]
    what = returned[0] if len(returned) == 1 else f"{len(returned)} weapons"
    return _back_to_shop(request, team, f"Returned: {what}, for {dollars(sum(each.price_paid for each in returned))}.")


def _read(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refusal("malformed", "The shop could not read that order. Reload the page and try again.")
    return form.cleaned_data


def _back_to_shop(request: HttpRequest, team: Team, receipt: str) -> HttpResponse:
    messages.success(request, f"{receipt} {team.name} has {dollars(team.money)}.")
    return redirect(reverse("teams:shop", args=[team.pk], query=way_back(request)))
