"""A team's pages. Anyone may read a player's sheet, and only whoever manages it may open the rest."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.access import SignedIn, require_login
from core.forms import refusals_on
from core.pages import way_back
from core.rate_limits import limit
from teams.access import managed_team, may_manage, team_to_show
from teams.forms import NameForm, NewTeamForm, loadout_form
from teams.models import Team
from teams.queries.ledger import ledger_for
from teams.queries.shop import piles
from teams.services.create import create_team, rename_team
from teams.services.loadouts import save_loadout

TEAMS_PER_PAGE = 24
LEDGER_ROWS_PER_PAGE = 15


def team_list(request: HttpRequest) -> HttpResponse:
    teams = Team.objects.none()
    if request.user.is_authenticated:
        kept = Q(on_paper=True, circuit__in=request.user.kept_circuits.all())
        teams = (
            Team.objects.filter(Q(owner=request.user) | kept, computer="", deleted=False)
            .select_related("circuit")
            .defer("circuit__tables")
            .annotate(weapons=Count("equipment", filter=Q(equipment__returned_at=None)))
            .order_by("on_paper", "-pk")
        )
    in_archive = "archived" in request.GET
    page = Paginator(teams.filter(archived=in_archive), TEAMS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "in_archive": in_archive, "archived": teams.filter(archived=True).count()}
    return render(request, "teams/list.html", context)


@require_login
def new(request: SignedIn) -> HttpResponse:
    form = NewTeamForm(request.POST or None, game=request.GET.get("game", ""))
    if form.is_valid():
        army = form.armies[form.cleaned_data["army"]]
        with refusals_on(form, "name"):
            limit("create", request.user.pk)
            team = create_team(request.user, form.cleaned_data["name"], army.book.slug, army.roster_slug)
            if army.book.armoury:
                return redirect(reverse("teams:shop", args=[team.pk], query=way_back(request)))
            return redirect(way_back(request).get("next", team))
    return render(request, "teams/new.html", {"form": form})


def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    team = team_to_show(request.user, pk)
    context: dict[str, Any] = {"team": team, "manages": may_manage(request.user, team)}
    if team.rulebook.armoury:
        tables = team.gear_tables()
        rows = ledger_for(request.user, team, newest_first=True)
        ledger = Paginator(rows, LEDGER_ROWS_PER_PAGE).get_page(request.GET.get("ledger"))
        context |= {"loadout": loadout_form(team, tables), "piles": piles(team, tables), "ledger": ledger}
    return render(request, "teams/sheet.html", context)


@require_login
def rename(request: SignedIn, pk: int) -> HttpResponse:
    team = managed_team(request, pk)
    form = NameForm(request.POST or None, initial={"name": team.name})
    if form.is_valid():
        with refusals_on(form, "name"):
            rename_team(request.user, team, form.cleaned_data["name"])
            return redirect(team)
    return render(request, "teams/rename.html", {"team": team, "form": form})


@require_login
def loadout(request: SignedIn, pk: int) -> HttpResponse:
    team = managed_team(request, pk)
    form = loadout_form(team, team.gear_tables(), request.POST if request.method == "POST" else None)
    if form.is_valid():
        save_loadout(request.user, team, form.carried)
        messages.success(request, "The loadout is saved for the team’s next match.")
        return redirect(team)
    return render(request, "teams/loadout.html", {"team": team, "manages": True, "loadout": form})
