"""A campaign's pages: the ladder, a fresh start, and the presses that lead to the board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import SignedIn, require_login
from accounts.services.guests import player_for
from campaigns.access import active_campaigns, current_campaign, find_campaign, find_campaign_game
from campaigns.forms import NewCampaignForm
from campaigns.queries.progress import fresh_ladder, progress_of
from campaigns.services.bouts import grant_after_a_loss, start_bout
from campaigns.services.campaigns import play_on, start_campaign
from core.forms import refusals_on

OTHERS_SHOWN = 10


@require_safe
@never_cache
def ladder(request: HttpRequest, game: str) -> HttpResponse:
    campaign = current_campaign(request.user, find_campaign_game(game).slug)
    return redirect(campaign) if campaign else redirect("campaigns:new", game)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new(request: HttpRequest, game: str) -> HttpResponse:
    book = find_campaign_game(game)
    form = NewCampaignForm(book, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form, "name"):
            campaign = start_campaign(player_for(request), game, **form.cleaned_data)
            if book.armoury:
                return redirect(reverse("teams:shop", args=[campaign.team_id]))
            return redirect(campaign)
    context = {"book": book, "form": form, "progress": fresh_ladder(game), "kept": current_campaign(request.user, game)}
    return render(request, "campaigns/new.html", context)


@require_POST
def play(request: HttpRequest, game: str) -> HttpResponse:
    book = find_campaign_game(game)
    return redirect(play_on(player_for(request), book.slug))


@require_safe
@never_cache
@require_login
def detail(request: SignedIn, pk: int) -> HttpResponse:
    campaign = find_campaign(request.user, pk)
    team = campaign.team
    others = active_campaigns(request.user).filter(team__game=team.game).exclude(pk=pk)[:OTHERS_SHOWN]
    context = {
        "campaign": campaign,
        "team": team,
        "book": team.rulebook,
        "progress": progress_of(campaign),
        "unarmed": bool(team.rulebook.armoury) and not team.owned().exists(),
        "grant": grant_after_a_loss(team),
        "others": [(other, progress_of(other)) for other in others],
    }
    return render(request, "campaigns/detail.html", context)


@require_POST
@require_login
def bout(request: SignedIn, pk: int) -> HttpResponse:
    campaign = find_campaign(request.user, pk)
    return redirect(start_bout(request.user, campaign, request.POST.get("opponent", ""), ready_kit=True))
