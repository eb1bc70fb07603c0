"""Claiming a paper team, and the organiser's links and slips."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from accounts.models import User
from accounts.services.guests import player_for
from core.addresses import shared_origin
from core.pages import posted
from core.refusals import Conflict
from events.access import event_of, find_link
from events.queries.claims import obstacle, open_links, paper_entries, place_of
from events.services import claims
from leagues.access import find_in, is_organiser
from leagues.views.frame import desk_frame
from teams.access import owns


@never_cache
def claim(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, because chat programs and cameras open links by themselves."""
    link = find_link(token)
    team = link.team
    if owns(request.user, team):
        messages.info(request, f"{team} is already yours.")
        entry = team.league_entries.order_by("pk").last()
        return redirect((entry and event_of(entry.season.league)) or team)
    entry = place_of(team)
    league = entry.season.league
    event = event_of(league)
    user = request.user if isinstance(request.user, User) else None
    refusal = obstacle(user, link, entry)
    if link.used:
        # Whoever finds a used slip learns nothing of the team or its league.
        return render(request, "refused.html", {"refusal": refusal}, status=Conflict.status)
    needs_account = not event and (user is None or user.is_guest)
    if request.method == "POST" and not (refusal or needs_account):
        claims.claim(player_for(request), token)
        messages.success(request, f"{team} is yours, just as it stood on paper.")
        return redirect(event or team)
    context = {
        "league": league,
        "entry": entry,
        "team": team,
        "gear": team.owned(),
        "to_play": entry.season.fixtures.unplayed().of(entry).count(),
        "refusal": refusal,
        "needs_account": needs_account,
        "organiser": is_organiser(request.user, league),
    }
    return render(request, "events/claim.html", context)


@require_POST
@require_login
def manage_link(request: SignedIn, pk: int, entry: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    found = find_in(frame.season.entries.all(), entry)
    if posted(request, "revoke"):
        claims.revoke_link(request.user, found)
        messages.success(request, f"The link and the slip for {found} no longer work.")
    elif posted(request, "paper"):
        claims.put_back_on_paper(request.user, found)
        messages.success(request, f"{found} is back on paper. Make a claim link to hand it over again.")
    else:
        claims.make_link(request.user, found)
    return redirect("leagues:team", pk, entry)


@never_cache
@require_login
def slips(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    if request.method == "POST":
        claims.make_links(request.user, frame.season)
        return redirect("events:slips", pk)
    origin, links = shared_origin(request), list(open_links(frame.season))
    missing = paper_entries(frame.season).count() - len(links)
    chosen = [link for link in links if str(link.team_id) == request.GET.get("team")]
    printed = [(link.team, origin.url + link.get_absolute_url()) for link in chosen or links]
    return frame.render("events/slips.html", slips=printed, missing=0 if chosen else missing, origin=origin)
